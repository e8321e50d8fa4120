//! Gradescope's `results.json`, which students read.
//!
//! Of the graded matches it holds only counts. Their seeds would let a student fit a bot to them or
//! test guesses at the master seed, and a fault's message could carry what the bot saw. So messages
//! and commands come from a few more matches on the public seed.

use std::path::Path;

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::{Grade, Status, SubmissionReport, TaskResult, explain};
use crate::bots::Rejection;
use crate::text::{counted, first_few, printable};

/// For a failure whose cause is for the instructor alone.
pub fn not_graded() -> Value {
    without_score("the autograder did not finish", "Please tell your instructor.")
}

/// For a bot whose verdict was still open at the time limit.
pub fn out_of_time(seconds: u32) -> Value {
    without_score(
        &format!("its matches did not finish within {}", counted(seconds, "second", "seconds")),
        "Look for an endless loop, or do less work in a tick; `harness check` shows the fuel that your bot uses. \
        Then submit again, or ask your instructor to grade it without a time limit.",
    )
}

/// Gradescope needs a score for the whole or for each test, so the tests are worth 0 of 0. One is
/// hidden, since the student is then shown no total.
fn without_score(cause: &str, fix: &str) -> Value {
    let output =
        format!("This submission was not graded, because {cause}. That is not a zero. {fix}");
    json!({
        "output": output,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [
            {"name": "NOT GRADED: this is not a zero", "score": 0, "max_score": 0, "status": "failed", "output": output, "output_format": "text", "visibility": "visible"},
            {"name": "Grade this submission by hand", "score": 0, "max_score": 0, "visibility": "hidden"},
        ],
        "extra_data": {"not_graded": cause},
    })
}

fn without_points(grade: &Grade) -> Value {
    if grade.needs_decision {
        let files = Vec::from_iter([&grade.file].into_iter().chain(&grade.rival_files));
        let cause =
            format!("it holds several bots that earn different points ({})", first_few(&files));
        return without_score(
            &printable(&cause),
            "Hand in one bot: submit again, with only the file that should count.",
        );
    }
    let Some(Rejection::Unopened(reason)) = grade
        .tasks()
        .find(|task| task.status == Status::NotGraded)
        .and_then(|task| task.rejection.as_ref())
    else {
        return not_graded();
    };
    let cause = format!("{} could not be opened: {reason}", grade.file);
    without_score(&printable(&cause), "Submit it again, or tell your instructor.")
}

/// `advice` tells of the practice matches, in the front end's words.
pub fn results(submission: &SubmissionReport, advice: Vec<String>) -> Value {
    let SubmissionReport { report, likeness, .. } = submission;
    let grade = &report.grades[0];
    let Some(score) = grade.points else { return without_points(grade) };
    let admission = match &grade.lab.reason {
        None => format!("{} may play.", grade.file),
        Some(reason) if grade.file == grade.name => reason.clone(),
        Some(reason) => format!("{}: {reason}", grade.file),
    };
    let admission: Vec<String> = std::iter::once(&admission)
        .chain(grade.notes.iter().map(|note| &note.text))
        .map(|line| printable(line).into())
        .collect();
    let is_admitted = grade.sha256.is_some();
    let mut tests = vec![test("be admitted", report.admitted_points, is_admitted, &admission)];
    tests.push(task_test(&grade.lab, advice));
    tests.extend(grade.challenges.iter().map(|task| task_test(task, Vec::new())));
    let (status, goal) = (grade.lab.status.word().to_uppercase(), &grade.lab.goal);
    let summary = format!("{status}: {goal} ({})", explain::brief(&grade.lab));
    let wins = if report.game.is_solo() { "Kills" } else { "Wins" };
    let mut results = json!({
        "score": score,
        "output": format!("{summary}\n{score} of {} points.", report.points_possible),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    // The wins of a series that was cut short cannot be ranked against those of whole ones.
    if grade.lab.judgement.unplayed == 0 {
        results["leaderboard"] = json!([{"name": wins, "value": grade.lab.judgement.wins}]);
    }
    // Not a hidden test: that hides the student's total, and so tells them of the flag.
    if let Some(likeness) = likeness {
        results["extra_data"] = json!({"flag": likeness});
    }
    results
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

fn task_test(task: &TaskResult, advice: Vec<String>) -> Value {
    let lines = match task.reason {
        Some(_) => vec![format!("Not played: {}", explain::brief(task))],
        None => {
            [explain::result(&task.judgement), explain::causes(&task.judgement), advice].concat()
        }
    };
    test(&task.goal, task.worth, task.judgement.passed, &lines)
}

/// Whether this file may be written over.
pub fn is_results(path: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Results {
        score: Option<f64>,
        tests: Option<Vec<IgnoredAny>>,
        stdout_visibility: Option<String>,
        #[serde(flatten)]
        others: std::collections::BTreeMap<String, IgnoredAny>,
    }
    const OTHER_KEYS: [&str; 8] = [
        "output",
        "output_format",
        "test_output_format",
        "test_name_format",
        "visibility",
        "execution_time",
        "extra_data",
        "leaderboard",
    ];
    let Ok(results) = serde_json::from_str::<Results>(&crate::files::start_of(path)) else {
        return false;
    };
    (results.score.is_some() || results.tests.is_some() || results.stdout_visibility.is_some())
        && results.others.keys().all(|key| OTHER_KEYS.contains(&key.as_str()))
}
