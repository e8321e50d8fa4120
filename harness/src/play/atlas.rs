//! Memory Atlas for two people at one keyboard, or for one against a bot.

use std::collections::HashMap;

use tank_arena::AtlasMatch;
use tank_core::text::printable;
use tank_games::Ending;
use tank_games::atlas::{Action, Answer, Referee, Status, key};

use super::atlas_text::{instructions, list, objection, scores, wrong_recital};
use super::recital::{Heard, Recital};
use super::{Console, Stop};

struct AtlasDialogue {
    console: Console,
    game: AtlasMatch,
    /// By seat.
    names: [String; 2],
    instructions: String,
    /// By turn, from 1: the wrong name in a recital, as it was typed.
    mistakes: HashMap<usize, String>,
}

/// Plays `game` to its end, or until the people leave. `names` are by seat.
pub(crate) fn play(
    console: Console,
    game: AtlasMatch,
    names: [&str; 2],
    max_places: u32,
) -> anyhow::Result<()> {
    let instructions = instructions(game.referee().dictionary(), max_places);
    let names = names.map(|name| printable(name).into_owned());
    let mut dialogue =
        AtlasDialogue { console, game, names, instructions, mistakes: HashMap::new() };
    Stop::errors_only(dialogue.run())?;
    dialogue.sum_up()
}

impl AtlasDialogue {
    fn referee(&self) -> &Referee {
        self.game.referee()
    }

    fn run(&mut self) -> Result<(), Stop> {
        if self.console.is_terminal() {
            self.console.clear()?;
        }
        self.console.say(format_args!("MEMORY ATLAS\n{}\n", self.instructions))?;
        while self.referee().result().is_none() {
            let seat = self.referee().standing().to_play;
            if self.game.is_bot(seat) {
                self.game.play_bot()?;
            } else {
                let answer = match self.ask_answer(seat) {
                    Ok(answer) => answer,
                    Err(Stop::Declared) => Answer::Declare,
                    Err(stop) => return Err(stop),
                };
                self.game.play_person(&answer);
                self.console.clear()?;
            }
            if self.referee().result().is_none() {
                self.report_turn(seat)?;
            }
        }
        Ok(())
    }

    fn ask_answer(&mut self, seat: usize) -> Result<Answer, Stop> {
        self.show_news(seat)?;
        let keys = Vec::from_iter(self.referee().sequence().map(|place| place.key.clone()));
        let (count, mut recital) = (keys.len(), Recital::new(keys));
        self.console.say(format_args!("{}, recite the sequence.", self.names[seat]))?;
        let place = loop {
            let line = self.ask(&format!("Place {} of {count}:", recital.position()))?;
            match recital.hear(&line) {
                Heard::Unfinished => {}
                Heard::Wrong(typed) => {
                    self.mistakes.insert(self.referee().turns_taken() as usize + 1, typed);
                    break String::new();
                }
                Heard::Complete(rest) => break self.ask_place(rest)?,
            }
        };
        Ok(Answer::Add { recital: recital.text(), place })
    }

    /// Shows what a bot would be told, and on a terminal hides it again once it has been read.
    fn show_news(&mut self, seat: usize) -> Result<(), Stop> {
        let referee = self.referee();
        let new = referee.new_places(seat).lines().count();
        let known = referee.sequence().len() - new;
        if new > 0 {
            let lead = if known == 0 { "The sequence so far:" } else { "New in the sequence:" };
            self.console.say(list(lead, self.game.referee().sequence().skip(known)))?;
        }
        if self.console.is_terminal() {
            self.ask(&format!("{}, press Enter to hide this and recite.", self.names[seat]))?;
            self.console.clear()?;
            self.console.say(scores(&self.names, self.game.referee().standing()))?;
        }
        Ok(())
    }

    /// Asks until it has a place that can be added. `typed` came on the recital's last line.
    fn ask_place(&mut self, mut typed: String) -> Result<String, Stop> {
        let letter = self.referee().last_place().last_letter().to_ascii_uppercase();
        if self.referee().legal_places().next().is_none() {
            let advice = format_args!("No unused place starts with {letter}, so type declare.");
            self.console.say(advice)?;
        }
        let prompt = format!("Your new place, starting with {letter}:");
        if typed.is_empty() || self.run_command(&typed)? {
            typed = self.ask(&prompt)?;
        }
        while let Err(failure) = self.referee().check_place(&typed) {
            self.console.say(objection(self.game.referee(), &failure))?;
            typed = self.ask(&prompt)?;
        }
        Ok(typed)
    }

    fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        loop {
            let line = self.console.ask(prompt)?;
            if !self.run_command(&line)? {
                return Ok(line);
            }
        }
    }

    /// Carries out a line that is a command, and says whether it was one.
    fn run_command(&mut self, line: &str) -> Result<bool, Stop> {
        let word = if line == "?" { "help".into() } else { key(line) };
        // An instructor's list may hold a place called Help; then the command is /help.
        let is_place = self.referee().dictionary().get(&word).is_some();
        if is_place && !line.starts_with(['/', '?']) {
            return Ok(false);
        }
        match word.as_str() {
            "declare" => return Err(Stop::Declared),
            "quit" | "exit" => return Err(Stop::Left),
            "help" | "instructions" => self.console.say(&self.instructions)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What went wrong stays unsaid, since it would give away a part of the sequence.
    fn report_turn(&mut self, seat: usize) -> Result<(), Stop> {
        let referee = self.game.referee();
        let (name, standing) = (&self.names[seat], referee.standing());
        let fails = if self.game.is_bot(seat) { "fails the turn" } else { "recites wrongly" };
        let news = match referee.record().actions.last() {
            Some(Action::Add { place, points }) => {
                format!("{name} adds {} for {points}.", printable(&place.name))
            }
            Some(Action::Fail(_)) if standing.statuses[seat] == Status::LockedOut => {
                let other = &self.names[1 - seat];
                format!("{name} {fails}, and is locked out until {other} declares.")
            }
            Some(Action::Fail(_)) => format!("{name} {fails}, which declares."),
            Some(Action::Declare) => format!("{name} declares."),
            None => return Ok(()),
        };
        Ok(self.console.say(format_args!("{news}\n{}", scores(&self.names, standing)))?)
    }

    /// On the screen that stays after the game.
    fn sum_up(&mut self) -> anyhow::Result<()> {
        self.console.restore()?;
        let referee = self.game.referee();
        let mut lines = vec![list("The sequence:", referee.sequence())];
        let turns = referee.record().turns();
        for (number, turn) in (1..).zip(&turns) {
            let name = &self.names[turn.seat];
            if let Some(reason) = &turn.reason {
                let action = &referee.record().actions[number - 1];
                let typed = self.mistakes.get(&number);
                let typed = typed.and_then(|typed| wrong_recital(referee, action, typed));
                let reason = typed.as_ref().unwrap_or(reason);
                lines.push(format!("Turn {number}: {name} failed: {reason}."));
            } else if number == turns.len() && referee.result().is_some() {
                lines.push(match turn.name.map(printable) {
                    Some(place) => {
                        format!("Turn {number}: {name} added {place} for {}.", turn.points)
                    }
                    None => format!("Turn {number}: {name} declared."),
                });
            }
        }
        for fault in self.game.faults() {
            let (name, message) = (&self.names[fault.seat], printable(&fault.message));
            lines.push(format!("{name} faulted: {message}"));
        }
        lines.push(scores(&self.names, referee.standing()));
        if let Some((_, Ending::PlaceLimit)) = referee.result() {
            lines.push("The sequence is as long as it may be.".into());
        }
        lines.push(match referee.result() {
            Some((Some(seat), _)) => format!("{} wins.", self.names[seat]),
            Some((None, _)) => "It is a draw.".into(),
            None => "The game was left unfinished.".into(),
        });
        Ok(self.console.say(lines.join("\n"))?)
    }
}
