//! A person hunts the snark.

use tank_games::snark::{Cell, Hint, Hunt, Record};
use tank_games::{Ending, Seed, SnarkRules};

use super::{Console, Stop};

const GIVE_UP: i64 = -1;

struct SnarkDialogue<'a> {
    console: Console,
    rules: &'a SnarkRules,
    reveal: bool,
    kills: u64,
    escapes: u64,
}

/// Plays hunts until the person has had enough. `reveal` shows the snark on the grid.
pub(crate) fn play(
    console: Console,
    rules: &SnarkRules,
    seed: &Seed,
    reveal: bool,
) -> anyhow::Result<()> {
    let mut dialogue = SnarkDialogue { console, rules, reveal, kills: 0, escapes: 0 };
    Stop::errors_only(dialogue.run(seed))?;
    Ok(dialogue.console.say(format_args!("\nFinal score: {}.", dialogue.score()))?)
}

impl SnarkDialogue<'_> {
    fn score(&self) -> String {
        format!("hunter {}, snark {}", self.kills, self.escapes)
    }

    fn run(&mut self, seed: &Seed) -> Result<(), Stop> {
        self.console.say("SNARK HUNT")?;
        self.console.say(instructions(self.rules))?;
        for game in 1.. {
            // The first game is the one that `harness match` plays with this seed.
            let seed = if game == 1 { seed.clone() } else { seed.series(game) };
            self.console.say(format_args!("\nGame {game}"))?;
            self.hunt(Cell::of_seed(&seed, self.rules.grid_size))?;
            self.console.say(format_args!("Score: {}.", self.score()))?;
            if !self.wants_another()? {
                break;
            }
        }
        Ok(())
    }

    fn hunt(&mut self, snark: Cell) -> Result<(), Stop> {
        let mut hunt = Hunt::new(self.rules, snark);
        self.console.say(grid(hunt.record(), self.reveal))?;
        let ending = loop {
            if let Some((_, ending)) = hunt.result() {
                break ending;
            }
            self.console.say(format_args!("Shots left: {}", hunt.shots_left()))?;
            let (x, y) = self.ask_target()?;
            let Some(hint) = hunt.shoot(x, y)? else { continue };
            self.console.say(grid(hunt.record(), self.reveal))?;
            if hint != Hint::Hit {
                let way = hint.in_words();
                self.console.say(format_args!("Miss. The snark is {way} of ({x}, {y})."))?;
            }
        };
        let (points, news) = match ending {
            Ending::Kill => (&mut self.kills, "Hit! You killed the snark at"),
            Ending::OutOfShots => (&mut self.escapes, "No shots left. The snark wins; it was at"),
            _ => (&mut self.escapes, "You gave up. The snark wins; it was at"),
        };
        *points += 1;
        Ok(self.console.say(format_args!("{news} {snark}."))?)
    }

    /// Asks until it has a cell on the grid, or a -1.
    fn ask_target(&mut self) -> Result<(i64, i64), Stop> {
        let last = i64::from(self.rules.grid_size) - 1;
        let is_off_grid = |number: &i64| !(0..=last).contains(number);
        let mut given_x = None;
        loop {
            let line = self.ask(if given_x.is_some() { "And y:" } else { "Your shot (x y):" })?;
            let complaint = match (numbers(&line).as_deref(), given_x) {
                (Some([GIVE_UP] | [GIVE_UP, _] | [_, GIVE_UP]), _) => {
                    return Ok((GIVE_UP, GIVE_UP));
                }
                (Some(typed @ ([_] | [_, _])), _) if typed.iter().any(is_off_grid) => {
                    "That is off the grid."
                }
                (Some(&[x, y]), _) | (Some(&[y]), Some(x)) => return Ok((x, y)),
                (Some(&[x]), None) => {
                    given_x = Some(x);
                    continue;
                }
                (Some([]), _) => continue,
                _ => "That is not a cell.",
            };
            let wanted = if given_x.is_some() { "y, a whole number" } else { "two whole numbers" };
            let advice = format_args!("Type {wanted} from 0 to {last}, or -1 to give up.");
            self.console.say(format_args!("{complaint} {advice}"))?;
        }
    }

    fn wants_another(&mut self) -> Result<bool, Stop> {
        loop {
            match self.ask("Play again? (y/n)")?.as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => self.console.say("Type y or n.")?,
            }
        }
    }

    /// The answer in lower case. `help` and `quit` work at every prompt.
    fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        loop {
            let line = self.console.ask(prompt)?.to_lowercase();
            match line.as_str() {
                "?" | "help" => self.console.say(instructions(self.rules))?,
                "q" | "quit" | "exit" => return Err(Stop::Left),
                _ => return Ok(line),
            }
        }
    }
}

/// The whole numbers on a line; `None` if it holds anything but those, brackets and separators.
fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(|c: char| c.is_whitespace() || ",;()[]".contains(c))
        .filter(|word| !word.is_empty())
        .map(|word| word.replace('−', "-").parse().ok())
        .collect()
}

fn instructions(&SnarkRules { grid_size, shots, .. }: &SnarkRules) -> String {
    let last = grid_size - 1;
    let shots = if shots == 1 { "one shot".into() } else { format!("{shots} shots") };
    format!(
        "A snark hides in one cell of a {grid_size} by {grid_size} swamp. You have {shots} to hit it.\n\
         Type a cell as x and y: (0, 0) is the bottom left and ({last}, {last}) the top right.\n\
         After a miss you learn which way the snark lies; north is up.\n\
         On the grid, * is a miss and X a hit.\n\
         Type -1 to give up a game, help to read this again, or quit to leave."
    )
}

fn grid(record: &Record, reveal: bool) -> String {
    let size = record.grid_size;
    let width = (size - 1).to_string().len();
    let mark = |cell: Cell| match (record.targets.contains(&cell), cell == record.snark) {
        (true, true) => 'X',
        (true, false) => '*',
        (false, true) if reveal => 'S',
        (false, _) => '.',
    };
    let mut text = String::from("\n");
    for y in (0..size).rev() {
        let row: String = (0..size).map(|x| format!(" {:>width$}", mark(Cell { x, y }))).collect();
        text += &format!("  {y:>width$} |{row}\n");
    }
    let axis: String = (0..size).map(|x| format!(" {x:>width$}")).collect();
    text + &format!("  {0:width$} +{1}\n  {0:width$}  {axis}\n", "", "-".repeat(axis.len()))
}
