//! Gradescope's `results.json`, which students read.
//!
//! Of the graded matches it holds only counts. Their seeds would let a student fit a bot to them or
//! test guesses at the master seed, and a fault's message could carry what the bot saw. So messages
//! and commands come from a few more matches on the public seed.

use serde_json::{Value, json};
use tank_arena::Bot;
use tank_games::{Game, Rules, Seed};

use crate::grade::{Attempt, DEFAULT_SEED, Grade, Grader, Standard, Status, Task, account, judge};
use crate::text::printable;

const PRACTICE_MATCHES: u32 = 100;
const NOT_GRADED: &str = "This submission was not graded, because the autograder did not finish. \
    That is not a zero. Please tell your instructor.";

/// Has no score, so that Gradescope shows a failure of the autograder and not a zero.
pub fn not_graded() -> Value {
    json!({"output": NOT_GRADED, "output_format": "text", "visibility": "visible",
        "stdout_visibility": "hidden", "tests": []})
}

/// `likeness` is a flag, which only the instructor sees.
pub fn results(
    grader: &Grader<'_>,
    grade: &Grade,
    bot: Option<&Bot>,
    likeness: Option<&str>,
) -> Value {
    let Some(score) = grade.points else { return not_graded() };
    let admission = match &grade.lab.reason {
        None => format!("{} may play.", grade.file),
        Some(reason) if grade.file == grade.name => reason.clone(),
        Some(reason) => format!("{}: {reason}", grade.file),
    };
    let admission: Vec<String> = std::iter::once(&admission)
        .chain(&grade.notes)
        .map(|line| printable(line).into())
        .collect();
    let mut tests = vec![test("be admitted", grader.admitted_points, bot.is_some(), &admission)];
    let advice =
        bot.filter(|_| grade.lab.status == Status::Failed).map(|bot| practice(grader, bot));
    tests.push(task_test(&grader.lab, &grade.lab, advice.unwrap_or_default()));
    let challenges = grader.challenges.iter().zip(&grade.challenges);
    tests.extend(challenges.map(|(task, attempt)| task_test(task, attempt, Vec::new())));
    if let Some(likeness) = likeness {
        let mut flag = test("flagged for a look", 0.0, true, &[likeness.into()]);
        flag["visibility"] = "hidden".into();
        tests.push(flag);
    }
    let (status, goal) = (grade.lab.status.word().to_uppercase(), &grade.lab.goal);
    let summary = format!("{status}: {goal} ({})", account::brief(&grade.lab));
    let wins = if grader.game() == Game::Snark { "Kills" } else { "Wins" };
    json!({
        "score": score,
        "output": format!("{summary}\n{score} of {} points.", grader.possible),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
        "leaderboard": [{"name": wins, "value": grade.lab.judgement.wins}],
    })
}

fn test(goal: &str, points: f64, passed: bool, lines: &[String]) -> Value {
    json!({
        "name": goal[..1].to_uppercase() + &goal[1..],
        "score": if passed { points } else { 0.0 },
        "max_score": points,
        "status": if passed { "passed" } else { "failed" },
        "output": lines.join("\n"),
        "output_format": "text",
        "visibility": "visible",
    })
}

fn task_test(task: &Task, attempt: &Attempt, advice: Vec<String>) -> Value {
    let lines = match attempt.reason {
        Some(_) => vec![format!("Not played: {}", account::brief(attempt))],
        None => [account::result(&attempt.judgement), account::causes(&attempt.judgement), advice]
            .concat(),
    };
    test(&attempt.goal, task.points, attempt.judgement.passed, &lines)
}

fn practice(grader: &Grader<'_>, bot: &Bot) -> Vec<String> {
    let (lab, rules, seed) = (&grader.lab.standard, grader.arena.rules(), Seed::new(DEFAULT_SEED));
    let matches = if lab.game == Game::Snark { lab.matches } else { PRACTICE_MATCHES };
    let standard = Standard { matches, percent: 100.0, ..lab.clone() };
    let judged = judge(grader.arena, &standard, bot, &seed, || {});
    let Some(judgement) = judged.ok().filter(|judged| !judged.passed) else { return Vec::new() };
    let series = standard.series(bot, &seed);
    let watch = |number| account::match_command(&series.nth(number, rules), ".", "");
    let mut lines = vec![
        String::new(),
        format!(
            "The graded matches are secret. Here are {matches} for practice; give the commands in your bot's project."
        ),
    ];
    if *rules != Rules::default() {
        lines.push("This course has rules of its own, so add --contest and its rules file.".into());
    }
    lines.extend(account::advice(&judgement, lab.game, watch));
    lines
}
