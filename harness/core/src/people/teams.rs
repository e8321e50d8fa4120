//! The teams file. Every cell that could be a member is used or reported.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::columns::{Columns, Field, Slot};
use super::members::{Member, Reader};
use super::{Directory, spelling};
use crate::error::{Context, Result, bail, ensure};
use crate::progress::Progress;
use crate::sheet::{Row, Sheet, title_key};
use crate::text::{composed, counted, first_few};

const NO_HEADER: &str =
    "it has no header; start it with the line `team,member`, and put one member on each row";

pub(crate) struct Team {
    pub name: String,
    pub members: Vec<Member>,
}

pub(crate) struct TeamsFile {
    sheet: Sheet,
    header: usize,
    columns: Columns,
}

impl TeamsFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let is_named = |rows: &[Row]| Columns::of(&rows[0]).is_some_and(|it| it.team.is_some());
        let (sheet, header) = match Sheet::read(path, &is_named)? {
            (_, None) => Sheet::read(path, &|rows| Columns::of(&rows[0]).is_some())?,
            read => read,
        };
        let found = header.and_then(|at| Some((at, Columns::of(&sheet.rows[at])?)));
        let (header, columns) = found.context(NO_HEADER)?;
        Ok(TeamsFile { sheet, header, columns })
    }

    /// Without a header that is repeated, or a row that sums up.
    fn rows(&self) -> impl Iterator<Item = &Row> {
        let header = &self.sheet.rows[self.header];
        let is_sum =
            |row: &Row| ["total", "totals", "grandtotal"].contains(&&*title_key(self.team_of(row)));
        self.sheet.rows[self.header + 1..]
            .iter()
            .filter(move |row| !row.values().eq(header.values()) && !is_sum(row))
    }

    fn team_of<'a>(&self, row: &'a Row) -> &'a str {
        self.columns.team.map_or("", |column| row.get(column))
    }

    /// Each row's team with its other cells, as they are written.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        self.rows().map(|row| {
            let others = (0..row.width()).filter(|&at| Some(at) != self.columns.team);
            (self.team_of(row), others.map(|at| row.get(at)))
        })
    }

    pub(crate) fn teams(
        &self,
        directory: &Directory,
        is_whole_class: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<Team>> {
        let is_known = |cell: &str| !directory.find(cell).is_empty();
        let header = &self.sheet.rows[self.header];
        ensure!(
            !header.values().any(|it| is_known(it)
                && it.contains(char::is_numeric)
                && self.columns.team.is_none()),
            "{NO_HEADER}"
        );
        let ids = self
            .columns
            .slots
            .iter()
            .flatten()
            .filter(|(field, _)| matches!(field, Field::Id | Field::SystemId));
        let id_columns = ids.filter(|&&(field, at)| {
            field == Field::SystemId && !is_whole_class
                || self.rows().any(|row| is_known(row.get(at)))
        });
        let reader = Reader {
            directory,
            is_whole_class,
            id_columns: id_columns.map(|&(_, at)| at).collect(),
        };

        let (mut teams, mut carried) = (Teams::default(), Vec::new());
        let mut above: Option<(String, &Row)> = None;
        let is_written_once = self.is_written_once();
        // A course system lists the students who are in no group too.
        let is_export = header.find(&["canvasuserid"]).is_some()
            || (self.columns.has_system_ids && !is_written_once);
        for row in self.rows() {
            let line = row.line;
            let members = self.members(&reader, row).with_context(|| format!("line {line}"))?;
            let name = match (composed(self.team_of(row)), &above) {
                _ if self.columns.team.is_none() => unnamed(&members),
                (name, _) if !name.is_empty() => name,
                _ if members.is_empty() || is_export => continue,
                (_, Some((name, last))) if is_written_once && last.next_line() == line => {
                    carried.push(line.to_string());
                    name.clone()
                }
                _ => bail!(
                    "line {line}: {} has no team, and that of the row above cannot be meant for sure; write it on this row, or delete the row",
                    members[0].written
                ),
            };
            members.into_iter().try_for_each(|member| teams.add(&name, member))?;
            above = Some((name, row));
        }
        ensure!(!teams.list.is_empty(), "it lists no team with a member");
        self.check_other_cells(&reader, &teams, progress)?;
        if !carried.is_empty() {
            let (rows, lines) =
                (counted(carried.len(), "row has", "rows have"), first_few(&carried));
            progress.note(
                format!(
                    "In the teams file, {rows} an empty team cell, read as the team above: line {lines}."
                )
                .into(),
            );
        }
        Ok(teams.list)
    }

    /// Whether an empty team cell can only mean "as above": no team is named twice, and a row is one member.
    fn is_written_once(&self) -> bool {
        let mut seen = HashSet::new();
        let mut names = self.rows().map(|row| self.team_of(row)).filter(|name| !name.is_empty());
        self.columns.slots.len() == 1 && names.all(|name| seen.insert(spelling(name)))
    }

    fn members(&self, reader: &Reader<'_>, row: &Row) -> Result<Vec<Member>> {
        let untitled = self.further_members(row).map(|column| Slot::from([(Field::Name, column)]));
        let slots = self.columns.slots.iter().cloned().chain(untitled);
        Ok(slots
            .map(|slot| reader.members(row, &slot))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Where the last title is a member's, more members may follow it.
    fn further_members(&self, row: &Row) -> std::ops::Range<usize> {
        let header = &self.sheet.rows[self.header];
        let last = (0..header.width()).rfind(|&at| !header.get(at).is_empty()).unwrap_or(0);
        let goes_on = self.columns.slots.iter().flatten().any(|&(_, at)| at == last);
        last + 1..if goes_on { row.width() } else { 0 }
    }

    /// A student in a column that was not understood would be dropped.
    fn check_other_cells(
        &self,
        reader: &Reader<'_>,
        teams: &Teams,
        progress: &dyn Progress,
    ) -> Result<()> {
        let header = &self.sheet.rows[self.header];
        let mut unread = std::collections::BTreeSet::new();
        let mut team = None;
        for row in self.rows() {
            let own = self.members(reader, row)?.into_iter().next();
            team = own
                .and_then(|member| teams.places.get(&key(&member)))
                .map(|&(team, _)| team)
                .or(team);
            let further = self.further_members(row);
            let is_other = |at: &usize| {
                header.get(*at).is_empty() && !further.contains(at)
                    || self.columns.unknown.contains(at)
            };
            for at in (0..row.width()).filter(|&at| !row.get(at).is_empty()).filter(is_other) {
                let column = match header.get(at) {
                    "" => format!("number {}", at + 1),
                    title => format!("{title:?}"),
                };
                // A first column without a title counts the rows.
                let texts = if at == 0 && header.get(0).is_empty() && row.get(0).len() < 4 {
                    Vec::new()
                } else {
                    reader.split(row.get(at)).unwrap_or_default()
                };
                for text in texts {
                    let found = reader.directory.find(&text);
                    let is_in = |person: &usize| {
                        teams.places.get(&Key::Known(*person)).map(|it| it.0) == team
                    };
                    ensure!(
                        found.is_empty() || found.iter().any(is_in),
                        "line {}: {text} is a student, but the column {column} is not read; if it holds members, call it \"member\", and otherwise delete it",
                        row.line
                    );
                }
                unread.insert((at, column));
            }
        }
        if !unread.is_empty() && !self.columns.has_system_ids {
            let titles = Vec::from_iter(unread.into_iter().map(|(_, title)| title));
            progress.warn(format!(
                "these columns of the teams file are not read: {}; if one holds members, call it \"member\"",
                first_few(&titles)
            ).into());
        }
        Ok(())
    }
}

/// The same whichever member wrote the row.
fn unnamed(members: &[Member]) -> String {
    let mut names = Vec::from_iter(members.iter().map(|member| member.written.as_str()));
    names.sort();
    names.dedup();
    names.join(" & ")
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Known(usize),
    Written(String),
}

fn key(member: &Member) -> Key {
    member.person.map_or_else(|| Key::Written(spelling(&member.written)), Key::Known)
}

#[derive(Default)]
struct Teams {
    list: Vec<Team>,
    numbers: HashMap<String, usize>,
    /// Each member's team, and the line that says so.
    places: HashMap<Key, (usize, usize)>,
}

impl Teams {
    fn add(&mut self, name: &str, member: Member) -> Result<()> {
        let number = *self.numbers.entry(spelling(name)).or_insert_with(|| {
            self.list.push(Team { name: name.into(), members: Vec::new() });
            self.list.len() - 1
        });
        match self.places.insert(key(&member), (number, member.line)) {
            None => self.list[number].members.push(member),
            Some((other, other_line)) => ensure!(
                other == number,
                "{} is in both {} (line {other_line}) and {name} (line {}); keep one, or write ids if they are two students",
                member.written,
                self.list[other].name,
                member.line
            ),
        }
        Ok(())
    }
}
