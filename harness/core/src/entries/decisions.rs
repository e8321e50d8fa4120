//! Gives each row of an overrides sheet to the one entry that it is about.

use std::collections::BTreeMap;
use std::path::Path;

use tank_games::Rules;

use super::files::{Candidate, Files};
use super::{Class, Entry};
use crate::bots::Source;
use crate::bots::script::Role;
use crate::contest::{Contest, hundredths};
use crate::error::{Context, Result, bail, ensure};
use crate::people::overrides::{self, Override};
use crate::progress::Progress;
use crate::text::{composed, first_few};

/// What the instructor has decided for an entry.
#[derive(Clone, Default)]
pub(crate) struct Decision {
    pub has_file: bool,
    pub points: Option<SetPoints>,
    /// For single members of a team, by their numbers in the class's directory.
    pub member_points: BTreeMap<usize, SetPoints>,
    /// The reason for which its lateness does not count.
    pub excuse: Option<String>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct SetPoints {
    /// The entry's or the member's.
    pub name: String,
    pub points: f64,
    pub reason: String,
}

impl Decision {
    pub(crate) fn is_excused(&self) -> bool {
        self.excuse.is_some()
    }

    pub(crate) fn sets_points(&self) -> bool {
        self.points.is_some() || !self.member_points.is_empty()
    }
}

/// An entry, and the one among its several people who was named.
type Subject = (usize, Option<usize>);

impl Class {
    /// `possible` is the rubric's total. A tournament may be given no rubric, so it has no such limit.
    pub(crate) fn decide(
        &mut self,
        contest: &Contest,
        possible: f64,
        progress: &dyn Progress,
    ) -> Result<()> {
        let Some(sheet) = &contest.overrides else { return Ok(()) };
        let mut apply_all = || -> Result<()> {
            for row in overrides::read(sheet, progress)? {
                let folder = sheet.parent().unwrap_or(Path::new(""));
                self.apply(&row, folder, &contest.rules, possible)
                    .with_context(|| format!("line {}", row.line))?;
            }
            Ok(())
        };
        apply_all().with_context(|| format!("cannot use the overrides {}", sheet.display()))?;
        self.entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(())
    }

    fn apply(&mut self, row: &Override, folder: &Path, rules: &Rules, possible: f64) -> Result<()> {
        let (at, member) = self.subject(&row.who)?;
        let (entry, reason) = (&mut self.entries[at], row.reason.clone());
        let name = member.map_or(entry.name.clone(), |it| self.directory.people[it].to_string());
        ensure!(
            member.is_none() || (row.file.is_none() && !row.is_excused),
            "{name} shares the bot of {0}, so its file and its lateness are decided for all; name {0}",
            entry.name
        );
        let twice = |what| format!("an earlier row sets {what} of {name} too; keep one");
        if let Some(file) = &row.file {
            ensure!(
                !std::mem::replace(&mut entry.decision.has_file, true),
                "{}",
                twice("the file")
            );
            entry.put_first(entry.named_file(file, folder)?, rules);
            entry.notes.push(format!("{file} counts, by an override: {reason}").into());
        }
        if row.is_excused {
            entry.decision.excuse = Some(reason.clone());
        }
        if let Some(points) = row.points.map(hundredths) {
            ensure!(
                (0.0..=possible).contains(&points),
                "the rubric has {possible} points, and this sets {points}; write them out of {possible}, whatever the gradebook's maximum is"
            );
            let set = SetPoints { name: name.clone(), points, reason };
            let earlier = match member {
                Some(member) => entry.decision.member_points.insert(member, set),
                None => entry.decision.points.replace(set),
            };
            ensure!(earlier.is_none(), "{}", twice("the points"));
        }
        Ok(())
    }

    /// Cells such as a name, an id and a team must agree.
    fn subject(&mut self, cells: &[String]) -> Result<Subject> {
        let (at, mut member) = self.subject_of(&cells[0])?;
        for cell in &cells[1..] {
            let (other_at, other) = self.subject_of(cell)?;
            ensure!(
                other_at == at && member.zip(other).is_none_or(|(a, b)| a == b),
                "{} and {cell} are not the same student or team; correct one",
                cells[0]
            );
            member = member.or(other);
        }
        Ok((at, member))
    }

    /// A student of the gradebook who handed nothing in gets an entry here.
    fn subject_of(&mut self, cell: &str) -> Result<Subject> {
        let people = self.directory.find(cell);
        let credits = |entry: &Entry, person| entry.owner.people.contains(&person);
        if let [person] = people[..]
            && !self.entries.iter().any(|entry| credits(entry, person) || entry.name == cell)
        {
            let mut entry =
                Entry { name: self.directory.people[person].to_string(), ..Entry::default() };
            entry.owner.people.push(person);
            self.entries.push(entry);
            return Ok((self.entries.len() - 1, None));
        }
        let entry = self.find(cell)?;
        let at = self.entries.element_offset(entry).expect("it is one of them");
        match people[..] {
            [person] if entry.name == composed(cell) && !credits(entry, person) => bail!(
                "{cell} could be that entry or the student {}; write the student's id, or rename the entry",
                self.directory.people[person]
            ),
            _ if entry.name == composed(cell) || !entry.is_shared() => Ok((at, None)),
            [person] => Ok((at, Some(person))),
            _ => bail!(
                "{cell} is in {}, and cannot be told from its other members; name the team, or give the gradebook",
                entry.name
            ),
        }
    }
}

impl Entry {
    /// Only bots for other games stay beside it, since a challenge may need one.
    fn put_first(&mut self, mut chosen: Candidate, rules: &Rules) {
        chosen.late = self.is_late(&chosen);
        let own = chosen.games(rules);
        let is_for_other_game = |other: &Candidate| {
            let games = other.games(rules);
            !own.is_empty() && !games.is_empty() && games.iter().all(|game| !own.contains(game))
        };
        let mut first = Files::default();
        first.late = chosen.late;
        first.add(chosen);
        let others = self.files.iter().filter_map(|files| files.only(is_for_other_game));
        self.files = [first].into_iter().chain(others).collect();
    }

    /// `file` is one that was handed in or, if it starts with a dot or at the root, one on disk.
    fn named_file(&self, file: &str, folder: &Path) -> Result<Candidate> {
        if file.starts_with("./") || file.starts_with("../") || Path::new(file).is_absolute() {
            let source = Source::File(folder.join(file));
            // It stands for their bots, so a teammate's report or helper does not count.
            let bots = self.candidates().filter(|it| it.role() != Role::Helper);
            let late = bots.map(|it| it.late).max();
            let late = late.unwrap_or_else(|| self.files.iter().any(|files| files.late));
            return Ok(Candidate { late, ..Candidate::of_bot(file.into(), source.read(None)?) });
        }
        let wanted = composed(file);
        let ends_so = |path: &str| {
            path.strip_suffix(&wanted).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        let fitting = |fits: &dyn Fn(&Candidate) -> bool| {
            Vec::from_iter(self.candidates().filter(|it| fits(it)))
        };
        let tries = [
            fitting(&|it| it.file == wanted),
            fitting(&|it| it.own_path == wanted),
            fitting(&|it| ends_so(&it.file) || ends_so(&it.own_path)),
        ];
        let paths =
            |files: &[&Candidate]| first_few(&Vec::from_iter(files.iter().map(|it| &it.file)));
        match &tries.into_iter().find(|files| !files.is_empty()).unwrap_or_default()[..] {
            [only] => Ok((*only).clone()),
            [] => {
                let own = Some(paths(&fitting(&|_| true))).filter(|it| !it.is_empty());
                let own = own.map(|own| format!("choose from {own}, or ")).unwrap_or_default();
                bail!(
                    "{} handed in no bot {file}; {own}start with ./ to name a file beside this sheet",
                    self.name
                )
            }
            several => bail!("{file} could be several files; write one of {}", paths(several)),
        }
    }
}
