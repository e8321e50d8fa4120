//! The share of a tournament's matches that one machine plays.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tank_games::BotId;

use super::Roster;
use super::schedule::Place;

const MAX_SHARDS: u32 = 100_000;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Deals each pairing's seeds round the shards, so that a slow bot slows them all alike. Where
    /// the deal starts depends on the two names alone, so a late entry moves nobody else's matches.
    pub(super) fn owns(self, roster: &Roster) -> impl Fn(Place) -> bool + use<> {
        let start = |bot: &BotId| {
            Sha256::digest(&bot.name)[..4].iter().fold(0, |head, &byte| head << 8 | u64::from(byte))
        };
        let starts: Vec<u64> = roster.bots.iter().map(start).collect();
        move |Place { a, b, number }| {
            let turn = starts[a] + b.map_or(0, |b| starts[b]) + u64::from(number / 2);
            turn % u64::from(self.count) + 1 == u64::from(self.index)
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        match parse() {
            None => Err("write which shard of how many, such as 1/4".into()),
            Some(Shard { count, .. }) if !(1..=MAX_SHARDS).contains(&count) => {
                Err(format!("there can be from 1 to {MAX_SHARDS} shards"))
            }
            Some(Shard { index, count }) if !(1..=count).contains(&index) => {
                Err(format!("shards count from 1, so give 1/{count} to {count}/{count}"))
            }
            Some(shard) => Ok(shard),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
