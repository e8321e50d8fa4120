//! The folder's contest file: written at the first start, and checked at each.

use tank_core::contest::{self, Contest, PRACTICE_SEED};
use tank_core::lab::{Lab, lines_against_preset};
use tank_games::TankRules;

use super::Folder;
use crate::error::{Result, invalid};
use crate::store::Db;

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

impl Folder {
    /// The folder's own. `given` becomes that at the first start, and must agree with it later.
    pub(crate) fn contest(&self, given: Option<Contest>) -> Result<Contest> {
        let path = self.contest_file();
        let shown = path.display().to_string();
        let is_given = given.is_some();
        let mut wanted = given.unwrap_or_default();
        check_keys(&wanted, "the contest file")?;
        // Students can read an example's seed, so the lab has one of its own.
        wanted.seed.take_if(|seed| contest::seeds::is_printed(seed));
        if wanted.tank_keys.stuck_ticks.is_none() {
            wanted.rules.tank.stuck_ticks = TankRules::SUGGESTED_STUCK_TICKS;
        }
        if !path.exists() {
            if self.database().exists() {
                return Err(invalid!(
                    "{shown} is missing, and held the rules and the seed; restore it from a backup"
                ));
            }
            wanted.seed = Some(wanted.seed.map_or_else(contest::fresh_seed, Ok)?);
            // The contest file comes last, since it says that the rest is there.
            for (name, bytes) in wanted.self_contained(true)? {
                self.write(&self.root.join(name), &bytes)?;
            }
        }
        let kept = Contest::read(&path)?;
        if kept.seed.is_none() {
            return Err(invalid!("{shown} has lost its seed; put that line back"));
        }
        check_keys(&kept, &shown)?;
        let held = lines_against_preset(&kept, &path)?;
        if !held.is_empty() {
            return Err(invalid!(
                "{shown} would mix its preset with other rules, since these lines hold against it: {}. \
                Take those lines out, or take the preset out and write each rule",
                held.join(", ")
            ));
        }
        wanted.seed = wanted.seed.or(kept.seed.clone());
        wanted.keep_fuel_factor_of(&kept.rules);
        if is_given && wanted.self_contained(true)? != kept.self_contained(true)? {
            return Err(invalid!(
                "the contest file differs from this lab's own, {shown}. To go on with this lab, give no contest \
                file; to change it, edit its own; for another lab, give a new folder"
            ));
        }
        Ok(kept)
    }

    /// Refuses a contest file that does not fit what is stored, and notes its game.
    pub(crate) fn check_contest(&self, db: &Db<'_>, lab: &Lab) -> Result<()> {
        let (settings, game, path) = (db.settings()?, lab.game().name(), self.contest_file());
        let shown = path.display();
        if lab.contest().seed.as_ref().is_some_and(|seed| seed.as_str() == settings.ladder_seed) {
            return Err(invalid!(
                "the seed in {shown} is the ladder's, which students see; give a secret one"
            ));
        }
        match settings.game {
            Some(earlier) if earlier == game => Ok(()),
            Some(earlier) if db.has_any_work()? => Err(invalid!(
                "{shown} says that the game is {game}, but students have written bots for {earlier}; \
                put game = \"{earlier}\" back, and give {game} a new folder"
            )),
            _ => db.change_settings(|settings| settings.game = Some(game.into())),
        }
    }
}
