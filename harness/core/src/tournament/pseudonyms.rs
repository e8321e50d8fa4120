//! Names that stand in for the entrants' own.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tank_games::{BotId, Seed};

use super::Run;
use crate::error::{Context, Result, ensure};
use crate::sheet::{self, Row, Sheet, SheetFile};
use crate::text::spreadsheet_cell;

/// In the run folder, beside `site/`: who has which pseudonym.
const KEY_FILE: &str = "pseudonyms.csv";
const KEY_HEADER: [&str; 2] = ["pseudonym", "name"];

#[rustfmt::skip]
const ADJECTIVES: [&str; 32] = [
    "agile", "arctic", "azure", "bold", "brisk", "bronze", "calm", "cobalt", "copper", "cosmic",
    "crimson", "daring", "eager", "golden", "indigo", "keen", "lively", "lunar", "mellow", "mighty",
    "nimble", "noble", "polar", "quiet", "rapid", "silver", "solar", "steady", "swift", "velvet",
    "vivid", "witty",
];
#[rustfmt::skip]
const ANIMALS: [&str; 32] = [
    "badger", "beaver", "bison", "condor", "coyote", "dingo", "dolphin", "falcon", "ferret", "gecko",
    "heron", "ibex", "jackal", "jaguar", "kestrel", "koala", "lemur", "llama", "lynx", "marmot",
    "narwhal", "ocelot", "osprey", "otter", "panda", "puffin", "quokka", "raven", "tapir", "toucan",
    "walrus", "wombat",
];
/// A pseudonym ends in one of this many two-digit numbers; after a clash, in the next free one.
const NUMBERS: u64 = 90;

struct KeyLine {
    pseudonym: String,
    /// The name, as a spreadsheet's cell.
    cell: String,
}

/// A pseudonym for each ranked bot, such as `swift-otter-42`, all different. An entry keeps the one
/// that the run's key gives it, whatever it hands in later.
pub(crate) struct Pseudonyms {
    /// By bot.
    pub names: Vec<String>,
    /// Those who are not ranked now. Their pseudonyms wait for them.
    absent: Vec<KeyLine>,
}

impl Pseudonyms {
    pub(crate) fn key_path(run: &Run) -> PathBuf {
        run.path().join(KEY_FILE)
    }

    pub(crate) fn of(run: &Run) -> Result<Self> {
        let path = Self::key_path(run);
        let key = read_key(&path).with_context(|| {
            format!("cannot use {} (fix it, or delete it to get new pseudonyms)", path.display())
        })?;
        Ok(Self::assign(run.seed(), run.bots(), key))
    }

    pub(crate) fn given(run: &Run, names: &HashMap<String, String>) -> Result<Self> {
        let name = |BotId { name, .. }: &BotId| {
            names.get(name).cloned().with_context(|| format!("{name} has no public name"))
        };
        let names = run.bots().iter().map(name).collect::<Result<_>>()?;
        Ok(Pseudonyms { names, absent: Vec::new() })
    }

    fn assign(seed: &Seed, bots: &[BotId], key: Vec<KeyLine>) -> Self {
        let cells = Vec::from_iter(bots.iter().map(|bot| spreadsheet_cell(&bot.name)));
        let mut by_cell: HashMap<&str, Vec<usize>> = HashMap::new();
        for (bot, cell) in cells.iter().enumerate() {
            by_cell.entry(cell.trim()).or_default().push(bot);
        }
        let mut taken: HashSet<String> = bots.iter().map(|bot| bot.name.clone()).collect();
        let (mut kept, mut absent) = (vec![None; bots.len()], Vec::new());
        for line in key {
            // A real name goes first, since commands take both.
            let is_free = !taken.contains(&line.pseudonym);
            match by_cell.get(line.cell.trim()).map(Vec::as_slice) {
                Some(&[bot]) if is_free && kept[bot].is_none() => {
                    taken.insert(line.pseudonym.clone());
                    kept[bot] = Some(line.pseudonym);
                }
                None if is_free => {
                    taken.insert(line.pseudonym.clone());
                    absent.push(line);
                }
                // Two names that a cell spells alike must not swap their pseudonyms.
                _ => {}
            }
        }
        // The file's hash goes in, so that a class list and a guessed seed do not give a name away.
        let secret = |bot: &BotId| Sha256::digest(format!("{seed}\0{}\0{}", bot.name, bot.sha256));
        let mut secrets: Vec<_> = bots.iter().map(secret).zip(0..).collect();
        secrets.sort();
        let mut names = vec![String::new(); bots.len()];
        for (secret, bot) in secrets {
            names[bot] = kept[bot].take().unwrap_or_else(|| first_free(&secret, &mut taken));
        }
        Pseudonyms { names, absent }
    }

    /// The key's file, with the ranked bots in this order.
    pub(crate) fn key(&self, run: &Run, order: impl Iterator<Item = usize>) -> Result<Vec<u8>> {
        let ranked = order.map(|bot| (&self.names[bot], spreadsheet_cell(&run.bots()[bot].name)));
        let absent = self.absent.iter().map(|line| (&line.pseudonym, line.cell.clone()));
        let lines = ranked.chain(absent).map(|(pseudonym, cell)| [pseudonym.clone(), cell]);
        sheet::write(&KEY_HEADER, lines)
    }
}

/// A name of the same kind, which follows from `secret`.
pub fn made_up_name(secret: &[u8]) -> String {
    first_free(&Sha256::digest(secret), &mut HashSet::new())
}

fn first_free(secret: &[u8], taken: &mut HashSet<String>) -> String {
    let adjective = ADJECTIVES[usize::from(secret[0]) % ADJECTIVES.len()];
    let animal = ANIMALS[usize::from(secret[1]) % ANIMALS.len()];
    let first = 10 + u64::from(u16::from_be_bytes([secret[2], secret[3]])) % NUMBERS;
    let mut names = (first..).map(|number| format!("{adjective}-{animal}-{number}"));
    names.find(|name| taken.insert(name.clone())).expect("numbers never end")
}

/// It may have been sorted and saved again in a spreadsheet.
fn read_key(path: &Path) -> Result<Vec<KeyLine>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let is_header = |rows: &[Row]| [rows[0].get(0), rows[0].get(1)] == KEY_HEADER;
    let (sheet, header) = Sheet::read(&SheetFile::read(path)?.bytes, &is_header)?;
    let header = header.context("it lacks the header pseudonym,name")?;
    let mut seen = HashSet::new();
    let key_line = |row: &Row| {
        let (line, pseudonym, cell) = (row.line, row.get(0), row.get(1));
        ensure!(!pseudonym.is_empty() && !cell.is_empty(), "line {line} has an empty cell");
        ensure!(seen.insert(pseudonym.to_owned()), "line {line} repeats {pseudonym:?}");
        Ok(KeyLine { pseudonym: pseudonym.into(), cell: cell.into() })
    };
    sheet.rows[header + 1..].iter().map(key_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bot(name: &str) -> BotId {
        BotId { name: name.into(), sha256: "00".into(), runtime: None }
    }

    fn class(size: usize) -> Vec<BotId> {
        (0..size).map(|n| bot(&format!("team-{n}"))).collect()
    }

    fn pseudonyms(bots: &[BotId], key: &[(&str, &str)]) -> Vec<String> {
        let line = |&(pseudonym, cell): &(&str, &str)| KeyLine {
            pseudonym: pseudonym.into(),
            cell: cell.into(),
        };
        Pseudonyms::assign(&Seed::new("7"), bots, key.iter().map(line).collect()).names
    }

    #[test]
    fn pseudonyms_differ_and_do_not_depend_on_the_order_of_the_bots() {
        let mut bots = class(3_000);
        let names = pseudonyms(&bots, &[]);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), bots.len());
        bots.reverse();
        assert!(pseudonyms(&bots, &[]).iter().rev().eq(&names));
    }

    #[test]
    fn a_late_entry_leaves_the_others_alone() {
        assert_eq!(pseudonyms(&class(21), &[])[..20], pseudonyms(&class(20), &[]));
    }

    /// Sites that were published have these.
    #[test]
    fn a_first_pseudonym_is_that_of_earlier_releases() {
        assert_eq!(pseudonyms(&class(2), &[]), ["solar-llama-13", "keen-jaguar-70"]);
    }

    #[test]
    fn a_newcomer_takes_no_pseudonym_that_is_given_out() {
        let wanted = &pseudonyms(&class(2), &[])[1];
        let names = pseudonyms(&class(2), &[(wanted, "team-0")]);
        assert!(names[0] == *wanted && names[1] != *wanted);
        assert_ne!(pseudonyms(&class(2), &[(wanted, "withdrawn")])[1], *wanted);
        assert_ne!(pseudonyms(&class(2), &[("team-1", "team-0")])[0], "team-1");
    }

    #[test]
    fn names_that_a_cell_spells_alike_do_not_swap() {
        let bots = [bot("'=a"), bot("=a")];
        let names = pseudonyms(&bots, &[]);
        assert_eq!(pseudonyms(&bots, &[(&names[1], "'=a"), (&names[0], "'=a")]), names);
    }
}
