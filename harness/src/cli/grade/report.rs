//! A class's grades on a terminal.

use tank_core::grade::{Grade, GradeReport, Note, Status};
use tank_core::text::{counted, grouped, printable};

use super::{Plan, copies};
use crate::cli::output;

pub(crate) fn class(plan: &Plan<'_>, report: &GradeReport) -> String {
    let GradeReport { grades, flags, .. } = report;
    let count = |status: Status| {
        let count = grades.iter().filter(|grade| grade.lab.status == status).count();
        (count > 0).then(|| format!("{} {}", grouped(count as u64), status.word()))
    };
    let counts =
        [Status::Passed, Status::Failed, Status::Refused, Status::NotGraded, Status::Undecided]
            .map(count);

    let mut lines = vec![table(grades), String::new()];
    lines.push(format!(
        "{}: {}. To pass, {}: {} of {}. Points are out of {}.",
        counted(grades.len(), "entry", "entries"),
        Vec::from_iter(counts.into_iter().flatten()).join(", "),
        grades[0].lab.goal,
        grouped(report.wins_needed),
        grouped(report.matches),
        report.points_possible,
    ));
    let (undecided, others): (Vec<&Grade>, _) =
        grades.iter().partition(|grade| grade.needs_decision);
    let sections: [(&str, Vec<String>); 3] = [
        ("Reasons and notes", remarks(&others)),
        (
            "Needing a decision; of several bots, points are given only if each earns the same",
            remarks(&undecided),
        ),
        ("For a person to look at; no grade was changed", copies::flags(plan, report.game, flags)),
    ];
    for (title, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
        lines.push(format!("\n{}", output::styled(output::STRONG, title)));
        lines.extend(items.iter().map(|item| format!("  {}", printable(item))));
    }
    lines.join("\n")
}

fn remarks(grades: &[&Grade]) -> Vec<String> {
    let reasons = grades.iter().filter_map(|grade| {
        let why = Some(grade.why_not_graded()).filter(|why| !why.is_empty());
        Some(format!("{}: {}", grade.name, why.or(grade.lab.reason.as_deref())?))
    });
    let notes =
        grades.iter().flat_map(|grade| grade.notes.iter().map(|note| (grade.name.as_str(), note)));
    reasons.chain(Note::lines(notes)).collect()
}

fn table(grades: &[Grade]) -> String {
    type Cell = fn(&Grade) -> Option<String>;
    fn played(grade: &Grade, count: u32) -> Option<String> {
        (grade.lab.judgement.rate.is_some()).then(|| grouped(count))
    }
    let columns: [(&str, Cell); 13] = [
        ("Name", |grade| Some(grade.name.clone())),
        ("Result", |grade| Some(grade.lab.status.word().into())),
        ("Won", |grade| played(grade, grade.lab.judgement.wins)),
        ("Drawn", |grade| played(grade, grade.lab.judgement.draws)),
        ("Lost", |grade| played(grade, grade.lab.judgement.losses)),
        ("Win rate", |grade| Some(tank_core::text::percent(grade.lab.judgement.rate?.win_rate))),
        ("Kills", |grade| Some(grouped(grade.lab.judgement.hunting?.kills))),
        ("Shots", |grade| Some(grouped(grade.lab.judgement.hunting?.shots))),
        ("Challenges", |grade| {
            let passed = grade.challenges.iter().filter(|attempt| attempt.judgement.passed).count();
            (!grade.challenges.is_empty())
                .then(|| format!("{passed} of {}", grade.challenges.len()))
        }),
        ("Points", |grade| Some(grade.points?.to_string())),
        ("Rank", |grade| Some(grade.rank?.to_string())),
        ("Extra", |grade| Some(grade.extra_credit?.to_string())),
        ("Late", |grade| match grade.adjustments.late_penalty {
            Some(penalty) => Some(format!("late, -{penalty}")),
            None if grade.adjustments.late_excused => Some("excused".into()),
            None => grade.late.then(|| "late".into()),
        }),
    ];
    let is_used = |(_, cell): &(&str, Cell)| grades.iter().any(|grade| cell(grade).is_some());
    let (titles, cells): (Vec<&str>, Vec<Cell>) = columns.into_iter().filter(is_used).unzip();
    let row = |grade| cells.iter().map(|cell| cell(grade).unwrap_or_default()).collect();
    output::table(&titles, &["Name", "Result", "Late"], grades.iter().map(row))
}
