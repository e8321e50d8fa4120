//! A grade in words, for the terminal and for Gradescope. Every line is safe to print.

use tank_games::Game;

use super::{Grade, GradeReport, Status, TaskResult};
use crate::matches::{CauseCount, Hunting, Judgement, MatchSetup, WinRate};
use crate::text::{counted, grouped, percent, printable};

/// What happened, in numbers: nothing here comes from the seed or the bot's own text.
pub fn result(judgement: &Judgement) -> Vec<String> {
    let mut lines = counts(judgement);
    if judgement.unplayed > 0 {
        lines.push(format!(
            "The verdict was clear by then, so {} left out.",
            counted(judgement.unplayed, "more match was", "more matches were")
        ));
    }
    lines
}

fn counts(judgement: &Judgement) -> Vec<String> {
    let Judgement { matches, wins, draws, losses, wins_needed, .. } = *judgement;
    let (needed, of_all) = (grouped(wins_needed), of_all(judgement));
    if let Some(hunting) = &judgement.hunting {
        return hunting_result(hunting, &(needed + &of_all), judgement.unplayed == 0);
    }
    let mut lines = Vec::new();
    if let Some(WinRate { win_rate, win_rate_low, win_rate_high }) = judgement.rate {
        let [rate, low, high] = [win_rate, win_rate_low, win_rate_high].map(percent);
        let of = counted(matches, "match", "matches");
        lines
            .push(format!("Won {} of {of}: {rate} (95% interval {low} to {high}).", grouped(wins)));
        let (draws, losses) = (grouped(draws), grouped(losses));
        let mark = judgement
            .score_needed
            .map(|score| format!("{score} wins{of_all}, with a draw as half"));
        let mark = mark.unwrap_or(format!("{needed} wins{of_all}"));
        lines.push(format!("Drew {draws} and lost {losses}. Passing takes {mark}."));
    }
    if judgement.overruns > 0 {
        lines.push(format!(
            "Ran out of fuel in {}. Each such overrun puts off the bot's next actions, so do less work in a tick.",
            counted(judgement.overruns, "tick", "ticks")
        ));
    }
    lines
}

/// Goes after a pass mark, which is for all the matches even if some were left out.
fn of_all(judgement: &Judgement) -> String {
    match judgement.unplayed {
        0 => String::new(),
        unplayed => format!(" of {}", grouped(judgement.matches + unplayed)),
    }
}

fn hunting_result(hunting: &Hunting, needed: &str, is_whole: bool) -> Vec<String> {
    let Hunting { hunts, kills, shots, perfect_kills, perfect_shots } = *hunting;
    let gap = if kills < perfect_kills {
        format!("This is {} short of it.", counted(perfect_kills - kills, "kill", "kills"))
    } else if shots > perfect_shots {
        format!("This is {} more.", counted(shots - perfect_shots, "shot", "shots"))
    } else {
        "This is perfect.".into()
    };
    let [hunts, kills, best_kills] = [hunts, kills, perfect_kills].map(grouped);
    let [shots, best_shots] = [shots, perfect_shots].map(|shots| counted(shots, "shot", "shots"));
    let mut lines = vec![format!(
        "Killed the snark in {kills} of {hunts} cells, with {shots}. Passing takes {needed}."
    )];
    lines.extend(
        is_whole.then(|| format!("Perfect play kills {best_kills} with {best_shots}. {gap}")),
    );
    lines
}

/// The task on one line.
pub fn brief(task: &TaskResult) -> String {
    let Judgement { wins, matches, wins_needed, .. } = task.judgement;
    let verb = if task.judgement.hunting.is_some() { "killed" } else { "won" };
    let [wins, matches, needed] = [wins, matches, wins_needed].map(grouped);
    let of_all = of_all(&task.judgement);
    let played = || match task.judgement.score_needed {
        None => format!("{verb} {wins} of {matches}, needs {needed}{of_all}"),
        Some(needed) => {
            let draws = grouped(task.judgement.draws);
            format!(
                "won {wins} and drew {draws} of {matches}, needs {needed}{of_all} with a draw as half"
            )
        }
    };
    task.reason.as_deref().map_or_else(played, |reason| printable(reason).into())
}

/// What each line of the rubric earned, and what lateness took off.
pub fn points(report: &GradeReport, grade: &Grade) -> Vec<String> {
    let line = |earned: f64, most: f64, what: &str| {
        format!("  {earned:>5} of {most:<5} {}", printable(what))
    };
    let admitted = if grade.sha256.is_some() { report.admitted_points } else { 0.0 };
    let mut lines = vec![
        line(admitted, report.admitted_points, "be admitted"),
        line(grade.lab.earned(), grade.lab.worth, &grade.lab.goal),
    ];
    for task in &grade.challenges {
        // That reason names files, which may be named for a teammate.
        let how =
            if task.status == Status::Undecided { task.status.word().into() } else { brief(task) };
        lines.push(line(task.earned(), task.worth, &format!("{} ({how})", task.goal)));
    }
    lines.extend(
        grade
            .adjustments
            .late_penalty
            .map(|penalty| format!("  {:>5}          for being late", -penalty)),
    );
    lines
}

pub fn extra_credit(grade: &Grade) -> Option<String> {
    let rank = grade.rank.map_or("not ranked".into(), |rank| format!("rank {rank}"));
    grade.extra_credit.map(|extra| format!("Extra credit: {extra} ({rank})"))
}

/// How many matches went which way.
pub fn causes(judgement: &Judgement) -> Vec<String> {
    judgement.causes.iter().map(heading).collect()
}

pub fn heading(same: &CauseCount) -> String {
    let means = same.score_sums.map(|sums| {
        let [own, other] = sums.map(|sum| (sum as f64 / f64::from(same.count)).round() as i64);
        format!(", by {own} to {other} on average")
    });
    format!("{} {}{}", grouped(same.count), same.cause.label(), means.unwrap_or_default())
}

/// What was seen of the bot takes the place of a guess from how it lost, but not of what the rules
/// say about faults and scores.
pub fn hint(judgement: &Judgement, same: &CauseCount) -> &'static str {
    let is_guess = same.fault.is_none() && same.score_sums.is_none();
    if judgement.passed || (is_guess && !judgement.advice.is_empty()) { "" } else { same.advice }
}

/// The causes, each with commands from `watch`, which is given a match and its number. Failing earns advice.
pub fn advice(
    judgement: &Judgement,
    game: Game,
    watch: impl Fn(&MatchSetup, u32) -> String,
) -> Vec<String> {
    let mut lines = judgement.advice.clone();

    if !lines.is_empty() {
        lines.push(String::new());
    }
    for same in &judgement.causes {
        let advice = hint(judgement, same);
        lines.push(format!("{}. {advice}", heading(same)).trim_end().into());
        if let Some(fault) = &same.fault {
            let when = match fault.tick {
                0 => "before play".into(),
                tick => format!("at {} {tick}", game.tick_noun()),
            };
            lines.push(format!("  The first, {when}: {}", printable(&fault.message)));
        }
        let shown = if judgement.passed { 1 } else { same.examples.len() };
        let examples = same.setups.iter().zip(&same.examples).take(shown);
        lines.extend(examples.map(|(setup, &number)| format!("  {}", watch(setup, number))));
    }
    lines
}
