//! Results that outlast one grading, so that another plays only what has changed.

use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::{ENGINE_VERSION, Seed};

use crate::error::Result;
use crate::matches::{Count, Judgement, PassMark};
use crate::progress::Progress;

/// That of the stored text. Raising it only makes the matches be played again.
const VERSION: u32 = 1;

/// It may forget anything at any time.
pub trait KeptResults: Sync {
    fn get(&self, key: &str) -> Option<String>;
    fn put(&self, key: &str, text: &str);
}

/// [`PassMark::judge`], unless the same matches have been played before.
pub(super) fn judge(
    kept: Option<&dyn KeptResults>,
    mark: &PassMark,
    (arena, seed): (&Arena, &Seed),
    bot: &Bot,
    progress: &dyn Progress,
) -> Result<Judgement> {
    let Some(kept) = kept else { return mark.judge(arena, bot, seed, progress) };
    let (rules, opponent) = (arena.rules(), mark.opponent.as_ref().map(Bot::id));
    let causes =
        (VERSION, ENGINE_VERSION, mark.game, rules, seed, bot.id(), opponent, mark.matches);
    let key = sha256_hex(&serde_json::to_vec(&causes)?);
    let stored = kept.get(&key).and_then(|text| serde_json::from_str(&text).ok());
    if let Some(count) = stored.map(|stored| Count::restore(stored, mark.series(bot, seed), rules))
    {
        progress.advance(mark.matches.into());
        return Ok(mark.judgement(&count, rules));
    }
    let count = mark.count(arena, bot, seed, progress)?;
    if count.tally.matches() == mark.matches {
        kept.put(&key, &serde_json::to_string(&count.to_stored())?);
    }
    Ok(mark.judgement(&count, rules))
}
