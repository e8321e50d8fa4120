//! A lab's contest file: written when the lab is made, and checked at each start.

use std::path::Path;

use tank_core::contest::{self, Contest, PRACTICE_SEED};
use tank_core::lab::lines_against_preset;
use tank_games::TankRules;

use super::Folder;
use crate::error::{Result, invalid};
use crate::store::{Db, FIRST_LAB, LabId};

/// `shown` is what to call the file.
fn check_keys(contest: &Contest, shown: &str) -> Result<()> {
    if contest.seed.as_ref().is_some_and(|seed| seed.as_str() == PRACTICE_SEED) {
        return Err(invalid!(
            "the seed in {shown} is the public one, which students practise on; give a secret one. \
            A new lab draws its own if you take that line out"
        ));
    }
    if contest.teams.is_some() || contest.overrides.is_some() {
        return Err(invalid!(
            "a server would not use the teams or overrides that {shown} names; take those lines out, \
            and upload the sheets on its People and Grades pages"
        ));
    }
    Ok(())
}

/// A contest as a lab takes it. It may have no seed yet.
pub(crate) fn for_server(mut wanted: Contest) -> Result<Contest> {
    check_keys(&wanted, "the contest file")?;
    // Students can read an example's seed, so the lab has one of its own.
    wanted.seed.take_if(|seed| contest::seeds::is_printed(seed));
    if wanted.tank_keys.stuck_ticks.is_none() {
        wanted.rules.tank.stuck_ticks = TankRules::SUGGESTED_STUCK_TICKS;
    }
    Ok(wanted)
}

/// For a stored file, which spells out its rules, after somebody has changed it.
pub(crate) fn check_edit(contest: &Contest, path: &Path, shown: &str) -> Result<()> {
    check_keys(contest, shown)?;
    let held = lines_against_preset(contest, path)?;
    if !held.is_empty() {
        return Err(invalid!(
            "{shown} would mix its preset with other rules, since these lines hold against it: {}. \
            Take those lines out, or take the preset out and write each rule",
            held.join(", ")
        ));
    }
    Ok(())
}

/// Refuses a contest that does not fit what its lab has stored.
pub(crate) fn check_contest(db: &Db<'_>, contest: &Contest, shown: &str) -> Result<()> {
    let (game, seed) = (contest.game.unwrap_or_default().name(), contest.seed.as_ref());
    if db.labs()?.iter().any(|lab| seed.is_some_and(|seed| seed.as_str() == lab.ladder_seed)) {
        return Err(invalid!(
            "the seed in {shown} is the ladder's, which students see; give a secret one"
        ));
    }
    match db.settings()?.game {
        Some(earlier) if earlier != game && db.has_any_work()? => Err(invalid!(
            "{shown} says that the game is {game}, but students have written bots for {earlier}; \
            put game = \"{earlier}\" back, and make a new lab for {game}"
        )),
        _ => Ok(()),
    }
}

impl Folder {
    /// `given` becomes the first lab's contest at the first start, and must agree with it later.
    pub(crate) fn start_with(&self, given: Option<Contest>) -> Result<Contest> {
        let path = self.contest_file(FIRST_LAB);
        let (shown, is_given) = (path.display(), given.is_some());
        let mut wanted = for_server(given.unwrap_or_default())?;
        if !path.exists() && !self.database().exists() {
            wanted.seed = Some(wanted.seed.map_or_else(contest::fresh_seed, Ok)?);
            self.write_contest(FIRST_LAB, &wanted.self_contained(true)?)?;
        }
        let kept = self.contest(FIRST_LAB)?;
        wanted.seed = wanted.seed.or(kept.seed.clone());
        wanted.keep_fuel_factor_of(&kept.rules);
        if is_given && wanted.self_contained(true)? != kept.self_contained(true)? {
            return Err(invalid!(
                "the contest file differs from this lab's own, {shown}. To go on with this course, give no contest \
                file; change a lab on its Settings page, or add one on the Labs page"
            ));
        }
        Ok(kept)
    }

    pub(crate) fn contest(&self, lab: LabId) -> Result<Contest> {
        let path = self.contest_file(lab);
        let shown = path.display().to_string();
        if !path.exists() {
            return Err(invalid!(
                "{shown} is missing, and held the rules and the seed; restore it from a backup"
            ));
        }
        let kept = Contest::read(&path)?;
        if kept.seed.is_none() {
            return Err(invalid!("{shown} has lost its seed; put that line back"));
        }
        check_edit(&kept, &path, &shown).map(|()| kept)
    }

    /// The contest file comes last, since it says that the rest is there.
    pub(crate) fn write_contest(&self, lab: LabId, files: &[(String, Vec<u8>)]) -> Result<()> {
        files.iter().try_for_each(|(name, bytes)| self.write(&self.of_lab(lab).join(name), bytes))
    }
}
