//! A tutorial of the manual as steps, each with a check that plays the student's code.
//!
//! Comments in the page mark what is only for a `terminal`, what is only for the `workbench`, and
//! each `check`. A step is all that lies between two checks.

use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Sandbox};
use tank_games::tank::{FIELD_HEIGHT, FIELD_WIDTH, Preset};
use tank_games::{Fault, Game, Language, Play, Replay, Rules, Seed, TankRules};

use super::sparring::{play_some, points_of};
use super::{BOT_NAME, Lab};
use crate::bots::{self, BotFile, Format, Rejection};
use crate::contest::PRACTICE_SEED;
use crate::error::{Context, Error, Result};
use crate::languages;
use crate::matches::Series;
use crate::text::grouped;

/// A move is 4 pixels, and a student may stop a little short.
const CENTRE_PIXELS: f64 = 12.0;

pub struct Lesson {
    pub title: String,
    pub markdown: String,
    pub check: Check,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    #[serde(default)]
    opponent: String,
    matches: u32,
    /// Of the matches, those in which it must reach the goal. It must never fault.
    #[serde(default)]
    percent: u32,
    #[serde(default)]
    goal: Goal,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    #[default]
    Win,
    Centre,
}

/// How far a check has come. Its caller gives this back, until it has a verdict.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Count {
    pub played: u32,
    pub reached: u32,
}

pub struct Checked {
    pub count: Count,
    /// `None` while more matches are needed.
    pub is_done: Option<bool>,
    pub fault: Option<Fault>,
}

/// Its checks hold under its own rules, whatever the lab has changed.
pub(super) struct Tutorial {
    arena: Arena,
    lessons: Vec<Lesson>,
}

impl Tutorial {
    pub(super) fn new(
        sandbox: &Sandbox,
        game: Game,
        lab: &Rules,
        language: Language,
    ) -> Result<Self> {
        let has_beacons = bots::has_beacons(game, lab);
        let preset = if has_beacons { Preset::Beacons } else { Preset::Classic };
        let rules = Rules {
            tank: TankRules { stuck_ticks: TankRules::SUGGESTED_STUCK_TICKS, ..preset.rules() },
            python_fuel_factor: preset.python_fuel_factor(),
            memory_mib: lab.memory_mib,
            ..Rules::default()
        };
        let page = languages::reader(language).tutorial(game, has_beacons);
        Ok(Tutorial { arena: Arena::new(sandbox, rules)?, lessons: lessons_in(page)? })
    }
}

fn lessons_in(page: &str) -> Result<Vec<Lesson>> {
    let (mut lessons, mut title, mut markdown) = (Vec::new(), "", String::new());
    let mut is_for_terminal = false;
    for line in page.lines().skip_while(|line| !line.starts_with("## ")) {
        let check = line.strip_prefix("<!-- check: ").and_then(|rest| rest.strip_suffix(" -->"));
        match (line, check, line.strip_prefix("## ")) {
            ("<!-- terminal -->" | "<!-- /terminal -->", ..) => {
                is_for_terminal = !line.contains('/')
            }
            _ if is_for_terminal => {}
            ("<!-- workbench" | "-->", ..) => {}
            (_, Some(keys), _) => {
                let check = keys
                    .parse::<toml::Value>()
                    .and_then(toml::Value::try_into)
                    .map_err(|error| Error::invalid(error.to_string()))?;
                lessons.push(Lesson {
                    title: title.into(),
                    markdown: std::mem::take(&mut markdown),
                    check,
                });
            }
            (.., Some(heading)) => {
                // The page's numbers count steps that the workbench leaves out.
                title = heading.split_once(". ").map_or(heading, |(_, words)| words);
                markdown += &format!("## {title}\n");
            }
            _ => markdown += &format!("{line}\n"),
        }
    }
    Ok(lessons)
}

impl Check {
    pub fn matches(&self) -> u32 {
        self.matches
    }

    fn needed(&self) -> u32 {
        (self.matches * self.percent).div_ceil(100)
    }

    /// What the bot must do, such as "win 15 of 20 matches against random".
    pub fn in_words(&self) -> String {
        let [needed, all] = [self.needed(), self.matches].map(grouped);
        let matches = match &*self.opponent {
            "" => format!("{all} hunts"),
            name => format!("{all} matches against {name}"),
        };
        match self.goal {
            _ if self.percent == 0 => format!("play {matches} without a crash"),
            Goal::Win => format!("win {needed} of {matches}"),
            Goal::Centre => format!("reach the middle of the field in {needed} of {matches}"),
        }
    }

    /// It is a failure as soon as that is certain. A pass needs every match, since any could crash.
    fn verdict(&self, Count { played, reached }: Count) -> Option<bool> {
        let left = self.matches.saturating_sub(played);
        if reached.saturating_add(left) < self.needed() {
            Some(false)
        } else {
            (left == 0).then_some(true)
        }
    }
}

fn reaches_centre(replay: &Replay, seat: usize) -> bool {
    let Play::Tank(record) = &replay.play else { return false };
    let is_near = |frame: &tank_games::tank::Frame| {
        frame.tanks[seat].pose().distance_to(FIELD_WIDTH / 2, FIELD_HEIGHT / 2) <= CENTRE_PIXELS
    };
    record.frames(replay).iter().any(is_near)
}

impl Lab {
    pub fn lessons(&self) -> &[Lesson] {
        &self.tutorial.lessons
    }

    /// Plays some more matches of a lesson's check. Lessons count from 0.
    pub fn check_lesson(
        &self,
        lesson: usize,
        script: Vec<u8>,
        mut count: Count,
    ) -> Result<Result<Checked, Rejection>> {
        let (arena, game) = (&self.tutorial.arena, self.game);
        let check = &self.lessons().get(lesson).context("there is no such lesson")?.check;
        let file = BotFile { format: Format::Script(self.language()), bytes: script };
        let bot = match bots::load_for(arena, BOT_NAME, file, Some(game)) {
            Ok(bot) => bot,
            Err(rejection) => return Ok(Err(rejection)),
        };
        let (opponent, seed) =
            (bots::opponent(arena, game, &check.opponent)?, &Seed::new(PRACTICE_SEED));
        let (series, mut fault) =
            (Series { game, seed, bot: &bot, opponent: opponent.as_ref() }, None);
        play_some(arena, series, count.played, check.matches, |played| {
            let (seat, record) =
                (played.setup.seat, || series.nth(played.number, arena.rules()).record(arena));
            if played.outcome.fault_of(seat).is_some() {
                fault = record()?.outcome.fault_of(seat).cloned();
                return Ok(true);
            }
            let has_reached = match check.goal {
                Goal::Win => points_of(&played, series) == 1.0,
                Goal::Centre => reaches_centre(&record()?, seat),
            };
            count = Count {
                played: count.played + 1,
                reached: count.reached.saturating_add(has_reached.into()),
            };
            Ok(check.verdict(count).is_some())
        })?;
        let is_done = if fault.is_some() { Some(false) } else { check.verdict(count) };
        Ok(Ok(Checked { count, is_done, fault }))
    }
}
