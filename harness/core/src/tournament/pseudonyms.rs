//! Names that stand in for the entrants' own.

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use tank_games::{BotId, Seed};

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

/// A pseudonym for each bot, such as `swift-otter-42`, all different.
///
/// Each comes from its own bot alone unless two clash, so a late entry leaves the others as they
/// are. The file's hash goes into it, so that a class list and a guessed seed do not give it away.
pub(crate) fn pseudonyms(seed: &Seed, bots: &[BotId]) -> Vec<String> {
    let secret = |bot: &BotId| Sha256::digest(format!("{seed}\0{}\0{}", bot.name, bot.sha256));
    let mut secrets: Vec<_> = bots.iter().map(secret).zip(0..).collect();
    secrets.sort();
    let mut taken: HashSet<String> = bots.iter().map(|bot| bot.name.clone()).collect();
    let mut chosen = vec![String::new(); bots.len()];
    for (secret, index) in secrets {
        let adjective = ADJECTIVES[usize::from(secret[0]) % ADJECTIVES.len()];
        let animal = ANIMALS[usize::from(secret[1]) % ANIMALS.len()];
        let first = 10 + u64::from(u16::from_be_bytes([secret[2], secret[3]])) % NUMBERS;
        let mut names = (first..).map(|number| format!("{adjective}-{animal}-{number}"));
        chosen[index] = names.find(|name| taken.insert(name.clone())).expect("numbers never end");
    }
    chosen
}

/// The name of the ranked bot that has this pseudonym.
pub(crate) fn real_name(seed: &Seed, bots: &[BotId], pseudonym: &str) -> Option<String> {
    let index = pseudonyms(seed, bots).iter().position(|name| name == pseudonym)?;
    Some(bots[index].name.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(size: usize) -> Vec<BotId> {
        (0..size)
            .map(|n| BotId { name: format!("team-{n}"), sha256: "00".into(), runtime: None })
            .collect()
    }

    #[test]
    fn pseudonyms_differ_and_do_not_depend_on_the_order_of_the_bots() {
        let (seed, mut bots) = (Seed::new("7"), class(3_000));
        let names = pseudonyms(&seed, &bots);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), bots.len());
        bots.reverse();
        assert!(pseudonyms(&seed, &bots).iter().rev().eq(&names));
        assert_eq!(real_name(&seed, &bots, &names[17]).as_deref(), Some("team-17"));
        assert_eq!(real_name(&seed, &bots, "team-17"), None);
    }

    #[test]
    fn a_late_entry_leaves_the_others_alone() {
        let seed = Seed::new("7");
        assert_eq!(pseudonyms(&seed, &class(21))[..20], pseudonyms(&seed, &class(20)));
    }
}
