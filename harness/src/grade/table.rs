//! Grades as a spreadsheet.

use anyhow::Result;

use super::{Flag, Grade};
use crate::text::spreadsheet_cell;

const HEADER: [&str; 18] = [
    "name",
    "passed",
    "status",
    "points",
    "extra_credit",
    "rank",
    "late",
    "matches",
    "wins",
    "draws",
    "losses",
    "challenges_passed",
    "reason",
    "notes",
    "flags",
    "file",
    "sha256",
    "appeal",
];

/// `appeal` gives the command that repeats a row.
pub fn csv(grades: &[Grade], flags: &[Flag], appeal: impl Fn(&Grade) -> String) -> Result<Vec<u8>> {
    fn or_empty(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let mut file = csv::Writer::from_writer(Vec::new());
    file.write_record(HEADER)?;
    for grade in grades {
        let played = &grade.lab.judgement;
        let passed = grade.challenges.iter().filter(|attempt| attempt.judgement.passed);
        let own_flags = flags.iter().filter(|flag| flag.names.contains(&grade.name));
        let cells: [String; HEADER.len()] = [
            grade.name.clone(),
            played.passed.to_string(),
            grade.lab.status.word().into(),
            or_empty(grade.points),
            or_empty(grade.extra_credit),
            or_empty(grade.rank),
            grade.late.to_string(),
            played.matches.to_string(),
            played.wins.to_string(),
            played.draws.to_string(),
            played.losses.to_string(),
            passed.map(|attempt| attempt.goal.as_str()).collect::<Vec<_>>().join(", "),
            or_empty(grade.lab.reason.as_ref()),
            grade.notes.join(". "),
            own_flags.map(|flag| flag.reason.as_str()).collect::<Vec<_>>().join(", "),
            grade.file.clone(),
            or_empty(grade.sha256.as_ref()),
            appeal(grade),
        ];
        file.write_record(cells.map(|cell| spreadsheet_cell(&cell)))?;
    }
    Ok(file.into_inner()?)
}
