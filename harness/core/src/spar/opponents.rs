//! Whom a bot spars against.

use std::path::PathBuf;

use tank_arena::{Arena, Bot};
use tank_games::Game;

use crate::bots::{self, Format, Source};
use crate::class::Entrants;
use crate::contest::Contest;
use crate::error::{Result, ensure};
use crate::import;
use crate::progress::Progress;

pub enum Opponents {
    One(Source),
    /// A folder or a zip, whose bots are named as in a tournament.
    All(PathBuf),
}

impl Opponents {
    pub(super) fn source(&self) -> Option<&Source> {
        if let Opponents::One(source) = self { Some(source) } else { None }
    }
}

/// `named` are the bots of each [`Opponents::One`]. Only there is `bot` itself an opponent.
pub(super) fn load(
    arena: &Arena,
    game: Game,
    bot: &Bot,
    wanted: &[Opponents],
    named: Vec<Bot>,
    progress: &dyn Progress,
) -> Result<Vec<(Bot, Option<Source>)>> {
    let is_other = |other: &Bot| other.id().sha256 != bot.id().sha256;
    let (mut named, mut all) = (named.into_iter(), Vec::new());
    if wanted.is_empty() {
        for example in bots::examples(game, arena.rules()) {
            let loaded = Some(bots::load_builtin(arena, game, example.name)?).filter(is_other);
            all.extend(loaded.map(|other| (other, Some(Source::Builtin(example.name)))));
        }
    }
    for opponents in wanted {
        let path = match opponents {
            Opponents::All(path) => path,
            Opponents::One(source) => {
                all.extend(named.next().map(|other| (other, Some(source.clone()))));
                continue;
            }
        };
        let class = import::class(path, &Contest::default(), None, progress)?;
        let field = Entrants::load(
            arena,
            &class.entries,
            &Contest { game: Some(game), has_chosen_rules: true, ..Contest::default() },
            progress,
        )?;
        field.skipped.iter().for_each(|skipped| progress.warn(skipped.line().into()));
        let source =
            |file: String| Some(path.join(file)).filter(|path| path.is_file()).map(Source::File);
        let found = field.bots.into_iter().zip(field.files.into_iter().map(source));
        let before = all.len();
        all.extend(found.filter(|(other, _)| is_other(other)));
        ensure!(
            all.len() > before,
            "{} holds no other {game} bot; give a folder of {} files",
            path.display(),
            Format::endings()
        );
    }
    Ok(all)
}
