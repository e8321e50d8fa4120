//! Gradescope's `results.json`, which students read.
//!
//! Of the graded matches it holds only counts. Their seeds would let a student fit a bot to them or
//! test guesses at the master seed, and a fault's message could carry what the bot saw. So messages
//! and commands come from a few more matches on the public seed.

use serde_json::{Value, json};

use super::{SubmissionReport, TaskResult, explain};
use crate::text::printable;

const NOT_GRADED: &str = "This submission was not graded, because the autograder did not finish. \
    That is not a zero. Please tell your instructor.";

/// Has no score, so that Gradescope shows a failure of the autograder and not a zero.
pub fn not_graded() -> Value {
    json!({"output": NOT_GRADED, "output_format": "text", "visibility": "visible",
        "stdout_visibility": "hidden", "tests": []})
}

/// `advice` tells of the practice matches, in the front end's words.
pub fn results(submission: &SubmissionReport, advice: Vec<String>) -> Value {
    let SubmissionReport { report, likeness, .. } = submission;
    let grade = &report.grades[0];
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
    let is_admitted = grade.sha256.is_some();
    let mut tests = vec![test("be admitted", report.admitted_points, is_admitted, &admission)];
    tests.push(task_test(&grade.lab, advice));
    tests.extend(grade.challenges.iter().map(|task| task_test(task, Vec::new())));
    if let Some(likeness) = likeness {
        let mut flag = test("flagged for a look", 0.0, true, &[likeness.into()]);
        flag["visibility"] = "hidden".into();
        tests.push(flag);
    }
    let (status, goal) = (grade.lab.status.word().to_uppercase(), &grade.lab.goal);
    let summary = format!("{status}: {goal} ({})", explain::brief(&grade.lab));
    let wins = if report.game.is_solo() { "Kills" } else { "Wins" };
    json!({
        "score": score,
        "output": format!("{summary}\n{score} of {} points.", report.points_possible),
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

fn task_test(task: &TaskResult, advice: Vec<String>) -> Value {
    let lines = match task.reason {
        Some(_) => vec![format!("Not played: {}", explain::brief(task))],
        None => {
            [explain::result(&task.judgement), explain::causes(&task.judgement), advice].concat()
        }
    };
    test(&task.goal, task.worth, task.judgement.passed, &lines)
}
