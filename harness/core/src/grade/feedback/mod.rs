//! What each student is told of their grade.
//!
//! It has no name but the student's own, so no team, path, note, flag or override's reason. Of the
//! graded matches it has only counts: the advice and the match to watch are from the public seed.

mod folder;
mod shown;

use std::sync::Arc;

use rayon::prelude::*;
use tank_games::{Replay, Seed};

use super::grader::{ENTRIES_AT_ONCE, Grader};
use super::{Grade, GradeReport, Status, explain};
use crate::bots::Format;
use crate::class::{Class, Entry, Person, PersonId};
use crate::contest::{PRACTICE_SEED, hundredths};
use crate::error::Result;
use crate::matches::{Cause, Judgement, MatchSetup};
use crate::progress::Progress;
use crate::text::{counted, printable};
pub use folder::{check_folder, save};
pub use shown::ShownGrade;

const COMMENT_START: &str = "Automatic feedback:";
const COMMENT_END: &str = "(End of automatic feedback.)";
const HEADING: &str = "Feedback for ";
const GRADED_MATCHES: &str = "The graded matches, of";
const OWN_BOT: &str = "your bot";

#[derive(Clone)]
pub struct Feedback {
    /// The student's, or else the entry's.
    pub name: String,
    pub(crate) person: Option<PersonId>,
    /// Where Moodle looks for it in a zip. The members of a group share one.
    pub(crate) moodle_folder: Option<String>,
    /// The sentence that gives the grade.
    points: String,
    possible: f64,
    /// What led to it, in a sentence or two.
    summary: Vec<String>,
    details: Vec<String>,
    practice: Option<Arc<Practice>>,
}

pub(super) struct Practice {
    judgement: Judgement,
    /// One that was lost, or else drawn.
    replay: Option<Replay>,
    format: Format,
}

/// Where a comment has the part that the harness wrote.
pub(crate) fn own_part(comment: &str) -> Option<std::ops::Range<usize>> {
    let start = comment.find(COMMENT_START)?;
    Some(start..start + comment[start..].find(COMMENT_END)? + COMMENT_END.len())
}

/// The reason for an entry without a bot lists its files, which may be named for a teammate.
fn without_file_names(grade: &Grade) -> Grade {
    let mut grade = grade.clone();
    for task in grade.challenges.iter_mut().chain([&mut grade.lab]) {
        task.reason =
            Some("your team handed in no .wasm file, and no script that imports a game".into());
    }
    grade
}

/// `entries` are those of the grades, here and below.
pub(super) fn practise_all(
    grader: &Grader<'_>,
    entries: &[&Entry],
    grades: &[Grade],
    progress: &dyn Progress,
) -> Result<Vec<Option<Arc<Practice>>>> {
    let places = Vec::from_iter(0..entries.len());
    let practise_one =
        |&at: &usize| Ok(practise(grader, entries[at], &grades[at], progress)?.map(Arc::new));
    let practise_some = |some: &[usize]| {
        grader.arena.in_parallel(|| some.par_iter().map(practise_one).collect::<Vec<_>>())
    };
    let total = u64::from(grader.practice_matches()) * grades.len() as u64;
    progress.step(total, "matches for feedback", || {
        places.chunks(ENTRIES_AT_ONCE).flat_map(practise_some).collect()
    })
}

/// One for each enrolled person, and for each entry that is nobody's.
pub(super) fn write_all(class: &Class, entries: &[&Entry], report: &GradeReport) -> Vec<Feedback> {
    let GradeReport { grades, practices, .. } = report;
    let write = |name: String, at: usize, person: Option<PersonId>| {
        let own = person.map(|person| grades[at].for_member(person));
        let (grade, entry) = (own.as_ref().unwrap_or(&grades[at]), entries[at]);
        let bare = (entry.is_shared() && !entry.files().any(|file| file.may_be_bot))
            .then(|| without_file_names(grade));
        Feedback::new(name, person, report, bare.as_ref().unwrap_or(grade), practices[at].clone())
    };

    let enrolled = || class.people.iter().filter(|person| person.is_enrolled);
    let of_person = |person: &Person| match report.people.get(&person.id) {
        Some(&at) => write(person.to_string(), at, Some(person.id)),
        None => Feedback::of_absence(person),
    };
    let mut all = Vec::from_iter(enrolled().map(of_person));
    let is_left = |&(at, _): &(usize, &Grade)| {
        let is_students =
            |&id: &PersonId| class.person(id).is_enrolled && entries[at].counts_for(id);
        !entries[at].members.iter().any(is_students)
            && (entries[at].counts() || enrolled().next().is_none())
    };
    for (at, grade) in grades.iter().enumerate().filter(is_left) {
        all.push(write(grade.name.clone(), at, None));
        let members = grade.adjustments.member_overrides.iter();
        all.extend(members.map(|(&person, set)| write(set.name.clone(), at, Some(person))));
    }
    all
}

fn practise(
    grader: &Grader<'_>,
    entry: &Entry,
    grade: &Grade,
    progress: &dyn Progress,
) -> Result<Option<Practice>> {
    let has_played = matches!(grade.lab.status, Status::Passed | Status::Failed);
    let Some(bot) =
        has_played.then(|| entry.choose(grader.arena, grader.game()).bot).transpose()?
    else {
        progress.advance(grader.practice_matches().into());
        return Ok(None);
    };
    let judgement = grader.practise(&bot, grade.lab.judgement.passed, progress)?;
    let is_draw = |cause| matches!(cause, Cause::BothShot | Cause::OutOfTime | Cause::EqualScores);
    let record = |number| -> Result<Replay> {
        let seed = Seed::new(PRACTICE_SEED);
        let game = grader.tasks.lab.pass_mark.series(&bot, &seed).nth(number, grader.arena.rules());
        let mut replay = game.examine(grader.arena)?;
        replay.bots[game.setup.seat].name = OWN_BOT.into();
        Ok(replay)
    };
    let shown = judgement.causes.iter().min_by_key(|same| is_draw(same.cause));
    let replay = shown.map(|same| record(same.examples[0])).transpose()?;
    Ok(Some(Practice { judgement, replay, format: Format::of(bot.id()) }))
}

impl Feedback {
    fn of_absence(person: &Person) -> Self {
        let points = "No submission of yours was found, so no grade was given. If you handed one in, tell your instructor.".into();
        Feedback {
            name: person.to_string(),
            person: Some(person.id),
            moodle_folder: None,
            points,
            possible: 0.0,
            summary: Vec::new(),
            details: Vec::new(),
            practice: None,
        }
    }

    pub(crate) fn tell_of_reopening(&mut self) {
        self.points = "Your attempt was reopened, and you have not handed in again. So no new grade was given.".into();
    }

    fn new(
        name: String,
        person: Option<PersonId>,
        report: &GradeReport,
        grade: &Grade,
        practice: Option<Arc<Practice>>,
    ) -> Self {
        let (lab, adjustments) = (&grade.lab, &grade.adjustments);
        let (possible, mut summary) = (report.points_possible, Vec::new());
        let points = match grade.points {
            Some(points) => format!("You have {points} of {possible} points."),
            None => {
                "You have no grade yet. That is not a zero: your instructor will see to it.".into()
            }
        };
        if adjustments.set_points.is_some() {
            summary.push("Your instructor set these points.".into());
        } else if let Some(penalty) = adjustments.late_penalty {
            summary.push(format!(
                "It was late, which took off {}% of the full points.",
                hundredths(100.0 * penalty / possible)
            ));
        }
        summary.push(match lab.status {
            Status::Passed => format!("Your bot can {}: it {}.", lab.goal, explain::brief(lab)),
            Status::Failed => {
                format!("Your bot cannot yet {}: it {}.", lab.goal, explain::brief(lab))
            }
            Status::Refused => format!("Your submission could not play: {}.", explain::brief(lab)),
            Status::NotGraded => {
                "Your submission could not be graded. Your instructor has the reason.".into()
            }
            Status::Undecided if grade.rival_files.is_empty() => {
                "Your instructor must look at your submission.".into()
            }
            Status::Undecided => {
                "You handed in several bots, and it is not clear which counts.".into()
            }
        });
        let mut details = Vec::new();
        if grade.tasks().all(|task| !task.has_no_result()) {
            details.push("\nBy the rubric:".into());
            details.extend(explain::points(report, grade));
        }
        details.extend(explain::extra_credit(grade).filter(|_| !grade.needs_decision));
        if let Some(sha256) = grade.sha256.as_ref().filter(|_| lab.judgement.matches > 0) {
            details.push(format!("\n{GRADED_MATCHES} the file with the SHA-256 {sha256}:"));
            let lines = [explain::result(&lab.judgement), explain::causes(&lab.judgement)].concat();
            details.extend(lines.iter().map(|line| format!("  {line}")));
        }
        Feedback { name, person, moodle_folder: None, points, possible, summary, details, practice }
    }

    /// Given the points of the student's cell and its maximum, or `None` if the cell stays as it is.
    pub(crate) fn follow_gradebook(&mut self, cell: Option<(f64, Option<f64>)>) {
        match cell {
            None => self.points = "Your instructor gave your grade: see the gradebook.".into(),
            Some((points, Some(maximum))) if maximum != self.possible => {
                self.points = format!("You have {points} of {maximum} points.");
                self.details.insert(
                    0,
                    format!("That is scaled from the {} points of the rubric.", self.possible),
                );
            }
            Some(_) => {}
        }
    }

    /// For a whole group, whose members may have other points and must not learn each other's.
    fn for_group(&self) -> Self {
        let (name, points) = ("your group".into(), "See the gradebook for your own grade.".into());
        let summary = Vec::from_iter(self.summary.last().cloned());
        let details = self
            .details
            .iter()
            .skip_while(|line| !line.contains(GRADED_MATCHES))
            .cloned()
            .collect();
        Feedback { name, points, summary, details, ..self.clone() }
    }

    /// One line, for Moodle, which takes it as HTML.
    pub(crate) fn comment(&self) -> String {
        let advice = self.practice.iter().flat_map(|practice| {
            let guess = practice
                .judgement
                .causes
                .first()
                .filter(|_| !practice.judgement.passed)
                .map(|same| same.advice);
            practice.judgement.advice.first().map(String::as_str).or(guess)
        });
        let parts = [COMMENT_START]
            .into_iter()
            .chain([&self.points].into_iter().chain(&self.summary).map(String::as_str))
            .chain(advice)
            .chain([COMMENT_END]);
        Vec::from_iter(parts)
            .join(" ")
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
    }

    /// `page` names the file that shows its match.
    fn text(&self, report: &GradeReport, page: &str, watch: Watch<'_>) -> String {
        let mut lines = vec![format!("{HEADING}{}\n", printable(&self.name))];
        lines.extend([&self.points].into_iter().chain(&self.summary).chain(&self.details).cloned());
        if let Some(practice) = self.practice.as_ref().filter(|practice| practice.replay.is_some())
        {
            lines.push(format!(
                "\nThe graded matches are secret, so your bot played {} that you can repeat. To watch one that it did not win, open {page} in a browser.\n",
                counted(practice.judgement.matches, "more", "more")
            ));
            lines.extend(explain::advice(&practice.judgement, report.game, |setup, _| {
                watch(setup, practice.format)
            }));
        }
        lines.join("\n") + "\n"
    }
}

/// Gives the command with which a student plays a match of their own bot.
pub type Watch<'a> = &'a dyn Fn(&MatchSetup, Format) -> String;
