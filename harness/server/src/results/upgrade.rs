//! Keeps current the results that earlier formats of the folder stored. Format 1 made their fingerprints from a
//! printout of the contest, which is written out here as it was then.

use serde::Deserialize;
use tank_arena::sha256_hex;
use tank_core::contest::{Contest, Opponent};
use tank_core::text::spreadsheet_cell;
use tank_core::tournament::Run;

use super::summary::{Final, Grading, Summary};
use super::the_final;
use crate::class::Rows;
use crate::error::Result;
use crate::labs::OpenLab;

pub(crate) fn upgrade(lab: &OpenLab) -> Result<()> {
    #[derive(Deserialize)]
    struct Grades {
        grades: Vec<Ranked>,
    }
    #[derive(Deserialize)]
    struct Ranked {
        rank: Option<usize>,
    }
    lab.store.write(|db| {
        let rows = Rows::read(db)?;
        let [of_grading, of_final] = old_fingerprints(lab.core.contest(), &rows);
        if let Some(mut old) = Summary::<Final>::read(db, &of_final)?.filter(|old| old.version == 0)
        {
            old.fingerprint =
                if old.stale { old.fingerprint } else { rows.final_fingerprint(lab)? };
            Summary { version: 1, ..old }.save(db)?;
        }
        if let Some(mut old) =
            Summary::<Grading>::read(db, &of_grading)?.filter(|old| old.version == 0)
        {
            old.fingerprint =
                if old.stale { old.fingerprint } else { rows.grading_fingerprint(lab)? };
            let Grades { grades } =
                serde_json::from_slice(&db.document("grades.json")?.unwrap_or_default())?;
            for (row, Ranked { rank }) in old.own.grades.iter_mut().zip(grades) {
                (row.team, row.rank) = (db.team_named(&row.name)?.map(|team| team.id), rank);
            }
            Summary { version: 1, ..old }.save(db)?;
        }
        // Until format 4, only the final's run folder had its ranks.
        let last = Summary::<Final>::read(db, &rows.final_fingerprint(lab)?)?;
        if let Some(mut old) = last.filter(|old| !old.stale && old.own.entrants.is_none())
            && let Ok(run) = Run::open(&lab.app.folder.final_run(lab.id))
        {
            (old.own.entrants, old.own.luck) =
                (Some(the_final::entrants(lab, &rows, &run)), the_final::luck(lab, &run));
            Summary { fingerprint: the_final::fingerprint(lab, &rows), ..old }.save(db)?;
        }
        Ok(())
    })
}

fn old_fingerprints(contest: &Contest, rows: &Rows) -> [String; 2] {
    let (mut bots, mut teams) = (String::new(), String::from("team,member\n"));
    let cell = |text: &str| match text.contains([',', '"']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.into(),
    };
    for (team, members, version) in rows.bots() {
        bots += &format!("{}/{}/{}\n", team.name, version.file.sha256, version.late);
        teams.extend(
            members
                .iter()
                .map(|one| format!("{},{}\n", cell(&team.name), cell(&spreadsheet_cell(&one.key)))),
        );
    }
    let (bots, printout) = (sha256_hex(bots.as_bytes()), printout(contest));
    let [gradebook, overrides] =
        [&rows.gradebook, &rows.overrides].map(|sheet| sheet.as_deref().unwrap_or_default());
    let parts = [bots.as_bytes(), teams.as_bytes(), gradebook, overrides, printout.as_bytes()];
    let overrides = rows.overrides.as_ref().filter(|_| !contest.late.ranked);
    [parts.map(sha256_hex).concat(), format!("{bots}{printout}{overrides:?}")]
        .map(|text| sha256_hex(text.as_bytes()))
}

/// `Name { a: 1, b: 2 }`, with only the fields that are listed. A field may bring its own text.
macro_rules! fields {
    (@text $of:expr, $field:ident) => { format!("{:?}", $of.$field) };
    (@text $of:expr, $field:ident = $text:expr) => { $text };
    ($name:ident of $of:expr; $($field:ident $(= $text:expr)?),+) => {{
        let fields = [$(format!("{}: {}", stringify!($field), fields!(@text $of, $field $(= $text)?))),+];
        format!("{} {{ {} }}", stringify!($name), fields.join(", "))
    }};
}

#[rustfmt::skip]
fn printout(contest: &Contest) -> String {
    let Contest { rules, grading, rubric, late, tank_keys, .. } = contest;
    let challenges = rubric.challenges.iter().map(|challenge| {
        let opponent = match &challenge.opponent {
            Some(Opponent::Builtin(name)) => format!("Some(Builtin({name:?}))"),
            Some(Opponent::File(path)) => format!("Some(File({path:?}))"),
            None => "None".into(),
        };
        fields!(Challenge of challenge; points, game, opponent = opponent, percent, matches, draws)
    });
    let challenges = format!("[{}]", Vec::from_iter(challenges).join(", "));
    let rules = fields!(Rules of rules; memory_mib, python_fuel_factor,
        tank = fields!(TankRules of rules.tank; max_ticks, fuel, slow_percent, glance_percent, stuck_ticks,
            walls, beacons, beacon_ticks, beacon_min, hit_score, reload_ticks, start_guns),
        snark = fields!(SnarkRules of rules.snark; grid_size, shots, fuel),
        atlas = fields!(AtlasRules of rules.atlas; max_places, fuel, dictionary));
    fields!(Contest of contest; version, game, seed, entries, teams, overrides, matches, finals,
        finals_matches, qualify, disqualified, rules = rules,
        grading = fields!(Grading of grading; tank_matches, tank_win_percent, snark_kill_percent,
            atlas_matches, atlas_win_percent),
        rubric = fields!(Rubric of rubric; admitted, passed, extra_credit, challenges = challenges),
        late = fields!(Late of late; penalty_percent, penalty_points, ranked),
        tank_keys = fields!(TankKeys of tank_keys; preset, max_ticks, fuel, slow_percent, glance_percent,
            stuck_ticks, walls, beacons, beacon_ticks, beacon_min, hit_score, reload_ticks, start_guns))
}
