//! What a run was told, so that a later command which leaves it out changes no result.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tank_arena::sha256_hex;

use super::folder::{self, Folder, KEPT, MANIFEST_FILE};
use super::{Roster, Run};
use crate::class::Class;
use crate::contest::{Contest, Late, covers};
use crate::error::{Context, Result, ensure};
use crate::files::{is_run_folder, is_same_file};
use crate::message::message;
use crate::sheet::SheetFile;

const SETTINGS: &str = "settings.json";
const VERSION: u32 = 1;
const CONTEST: &str = "contest";

/// Besides what `run.json` and the roster hold.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Kept {
    version: u32,
    qualify: bool,
    disqualified: Vec<String>,
    late: Late,
    /// Whether its contest file had a rubric, without which extra credit would be the default's.
    has_own_rubric: bool,
    /// Whether its entries come from a course system or from sheets, and so are named for people.
    names_people: bool,
    /// What the instructor chose for the site.
    pub pseudonyms: Option<bool>,
    /// By name, where each sheet, and the class's contest file, were last read from.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sources: BTreeMap<String, PathBuf>,
    /// The sheets, and the bots that the overrides name on the disk, by their names in the run.
    #[serde(skip)]
    files: BTreeMap<String, Vec<u8>>,
}

/// A run's copy of a bot that its overrides name on the disk. `folder` is that of the overrides.
pub(crate) fn kept_file(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(copy_name(name))).filter(|file| file.is_file())
}

fn copy_name(name: &str) -> String {
    let extension = Path::new(name).extension().unwrap_or_default().display();
    format!("{}.{extension}", sha256_hex(name.as_bytes()))
}

impl Kept {
    /// The defaults, if there is no run yet. An older run tells what it can.
    pub fn of_run(run: &Path) -> Result<Self> {
        let path = run.join(KEPT).join(SETTINGS);
        if !path.is_file() {
            let roster = folder::last_roster(run);
            let disqualified = roster.iter().flat_map(|roster| &roster.disqualified);
            return Ok(Kept {
                disqualified: disqualified.map(|bot| bot.name.clone()).collect(),
                qualify: roster.is_some_and(|roster| roster.qualify),
                pseudonyms: run.join("pseudonyms.csv").is_file().then_some(true),
                ..Kept::default()
            });
        }
        let shown = path.display();
        let kept: Kept = serde_json::from_str(&MANIFEST_FILE.read_text(&path)?)
            .with_context(|| format!("{shown} is damaged; copy the folder again"))?;
        ensure!(kept.version <= VERSION, "{shown} is from a newer harness; install that one");
        Ok(kept)
    }

    /// Fills in the sheets and the decisions that `contest` and `gradebook` leave out.
    pub fn recall(&self, run: &Path, contest: &mut Contest, gradebook: &mut Option<PathBuf>) {
        for (name, given) in [
            ("teams", &mut contest.teams),
            ("overrides", &mut contest.overrides),
            ("gradebook", gradebook),
        ] {
            *given = given.take().or(Some(run.join(KEPT).join(name)).filter(|copy| copy.is_file()));
        }
        if !contest.is_written("late") {
            contest.late = self.late;
        }
    }

    /// A class remembers the sheets that it was last given, perhaps for another run. This run takes
    /// one without being told only if it has none of that kind, or if this is its own, edited or not.
    pub fn check_sheet(&self, run: &Path, name: &str, of_class: &Path) -> Result<()> {
        let copy = run.join(KEPT).join(name);
        let is_own = |source: &PathBuf| is_same_file(source, of_class);
        if !copy.is_file() || self.sources.get(name).is_some_and(is_own) {
            return Ok(());
        }
        let (shown, other, own) = (run.display(), of_class.display(), copy.display());
        let flag = if name == "teams" { message!([TeamsFile]) } else { message!([OverridesFile]) };
        ensure!(
            SheetFile::read(&copy)?.bytes == SheetFile::read(of_class)?.bytes,
            conflict: "{shown} was played with other {name} than its class was last given. To say which are meant, give " [..flag] " with {other}, or with the run's own copy, {own}"
        );
        Ok(())
    }

    /// Whether the run was last played by this contest file of its class's, which it then follows.
    pub fn follows(&self, contest_file: &Path) -> bool {
        self.sources.get(CONTEST).is_some_and(|own| is_same_file(own, contest_file))
    }

    pub fn follow(&mut self, contest_file: Option<&Path>) -> Result<()> {
        self.sources.remove(CONTEST);
        let path = contest_file.map(std::path::absolute).transpose()?;
        self.sources.extend(path.map(|path| (CONTEST.into(), path)));
        Ok(())
    }

    /// Those who pass by the file as it is now must be those who were let in.
    pub fn check_pass_marks(&self, run: &Run, contest_file: &Path) -> Result<()> {
        if run.roster().qualify && self.follows(contest_file) {
            let (shown, file) = (run.path().display(), contest_file.display());
            ensure!(
                Contest::read(contest_file)?.grading == run.roster().grading,
                conflict: "the pass marks in {file} have changed since {shown} was played; play the tournament again, and give " [Output] " a new folder"
            );
        }
        Ok(())
    }

    /// Fills in the rules that `contest` leaves out. Flags can then change them.
    pub fn recall_rules(run: &Path, contest: &mut Contest) -> Result<()> {
        if !is_run_folder(run) {
            return Ok(());
        }
        let stored = folder::read_manifest(run)?.rules;
        contest.keep_fuel_factor_of(&stored);
        if !contest.is_written("rules") {
            contest.rules = stored;
        }
        contest.has_chosen_rules = true;
        if let Some(roster) = folder::last_roster(run).filter(|_| !contest.is_written("grading")) {
            contest.grading = roster.grading;
        }
        Ok(())
    }

    /// A contest file that asks for less than the run has may only mean that a flag was forgotten.
    /// `file` has only the values that no flag replaces.
    pub fn check_no_less(&self, run: &Path, file: &Contest, has_qualify_flag: bool) -> Result<()> {
        let Some(Roster { matches, matches_each, finals, .. }) = folder::last_roster(run) else {
            return Ok(());
        };
        let shown = run.display();
        let is_less = |given: Option<u32>, held: Option<u32>| given.is_some() && given < held;
        let (finalists, most) = finals.map(|plan| (plan.finalists, plan.max_matches)).unzip();
        for (has_less, setting) in [
            (matches_each.is_none() && is_less(file.matches, Some(matches)), message!([Matches])),
            (
                file.sampling().is_some_and(|each| matches_each.is_none_or(|held| each < held)),
                message!([MatchesEach] " or " [Matches]),
            ),
            (is_less(file.finals, finalists), message!([Finals])),
            (is_less(file.finals_matches, most), message!([FinalsMatches])),
            (
                self.qualify && !has_qualify_flag && file.is_written("qualify") && !file.qualify,
                message!([Qualify] " or " [NoQualify]),
            ),
        ] {
            ensure!(!has_less, conflict: "the contest file asks for less than {shown} was played with; to say which is meant, give " [..setting]);
        }
        Ok(())
    }

    pub fn qualifies(&self) -> bool {
        self.qualify
    }

    /// For a command that takes its ranks from the run.
    pub fn check_contest(&self, run: &Run, contest: &Contest) -> Result<()> {
        let (shown, game) = (run.path().display(), run.game());
        let has_other_rules = contest.game.is_none_or(|own| own == game)
            && game.own_rules(&contest.rules) != *run.rules();
        if contest.written.is_empty() {
            ensure!(!self.has_own_rubric, conflict: "{shown} was played with its own rubric; give that contest file to " [ContestFile]);
            let rules = run.path().join("rules.toml");
            ensure!(
                !has_other_rules || contest.has_chosen_rules,
                conflict: "{shown} was played with its own rules; give its contest file, or else " [ContestFile = rules.display()]
            );
        }
        Ok(())
    }

    /// Unless `contest` has a list of its own, puts in those of the run's that are still entered.
    pub fn recall_disqualified(&mut self, class: &Class, contest: &mut Contest) {
        if contest.is_written("disqualified") {
            return self.disqualified.clone_from(&contest.disqualified);
        }
        let is_entered =
            |listed: &&String| class.entries.iter().any(|entry| covers(listed, &entry.name));
        contest.disqualified = self.disqualified.iter().filter(is_entered).cloned().collect();
    }

    /// Takes note of all else that this command was told.
    pub fn remember(
        &mut self,
        class: &Class,
        contest: &Contest,
        gradebook: Option<&Path>,
    ) -> Result<()> {
        (self.qualify, self.late) = (contest.qualify, contest.late);
        self.has_own_rubric |= contest.rubric != Default::default();
        self.names_people |= class.entries.iter().any(|entry| !entry.is_loose);
        for (name, path) in [
            ("teams", contest.teams.as_deref()),
            ("overrides", contest.overrides.as_deref()),
            ("gradebook", gradebook),
        ] {
            let Some(path) = path else { continue };
            self.files.insert(name.into(), SheetFile::read(path)?.bytes);
            if !path.parent().and_then(Path::parent).is_some_and(is_run_folder) {
                self.sources.insert(name.into(), std::path::absolute(path)?);
            }
        }
        for entry in &class.entries {
            let is_handed_in = |name: &str| {
                entry
                    .attempts
                    .iter()
                    .flat_map(|attempt| &attempt.files)
                    .any(|file| file.name == name)
            };
            let named = entry.decision.file.iter().flat_map(|attempt| &attempt.files);
            for file in named.filter(|file| !is_handed_in(&file.name)) {
                self.files.insert(copy_name(&file.name), (file.read)()?.bytes);
            }
        }
        Ok(())
    }

    /// That of a shard with its files, for the run that it is merged into.
    pub(super) fn of_shard(shard: &Path) -> Result<Self> {
        let mut kept = Self::of_run(shard)?;
        for path in
            folder::files_in(shard, KEPT)?.into_iter().filter(|path| !path.ends_with(SETTINGS))
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            kept.files.insert(name, MANIFEST_FILE.read(&path)?);
        }
        Ok(kept)
    }

    /// Whether the site hides the entries' names.
    pub fn hides_names(&self) -> bool {
        self.pseudonyms.unwrap_or(self.names_people)
    }

    pub(super) fn save(&self, folder: &Folder) -> Result<()> {
        self.files
            .iter()
            .try_for_each(|(name, bytes)| folder.write(&format!("{KEPT}/{name}"), bytes))?;
        let json = serde_json::to_string_pretty(&Kept { version: VERSION, ..self.clone() })? + "\n";
        folder.write(&format!("{KEPT}/{SETTINGS}"), json.as_bytes())
    }
}
