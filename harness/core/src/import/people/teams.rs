//! The teams file. Every cell that could be a member is used or reported.

use std::collections::{HashMap, HashSet};

use super::columns::{Columns, Detail, Slot};
use super::members::{Member, Reader, is_placeholder};
use super::{Directory, spelling};
use crate::error::{Context, Result, bail, ensure};
use crate::message::message;
use crate::progress::Progress;
use crate::sheet::{Row, Sheet, SheetFile, title_key};
use crate::text::{composed, counted, first_few};

const NO_HEADER: &str =
    "it has no header; start it with the line `team,member`, and put one member on each row";

const DITTO: [&str; 6] = ["\"", "''", "〃", "^", "ditto", "same"];

fn is_sum(cell: &str) -> bool {
    ["total", "totals", "grandtotal"].contains(&&*title_key(cell))
}

pub(crate) struct Team {
    pub name: String,
    pub members: Vec<Member>,
}

pub(crate) struct TeamsFile {
    pub(super) sheet: Sheet,
    pub(super) header: usize,
    pub(super) columns: Columns,
    /// Whether it introduces people, so that nothing known helps to read it.
    is_roster: bool,
}

impl TeamsFile {
    pub(crate) fn read(file: &SheetFile) -> Result<Self> {
        let is_named =
            |rows: &[Row]| Columns::of(&rows[0]).is_some_and(|columns| columns.team.is_some());
        let (sheet, header) = match Sheet::read(&file.bytes, &is_named)? {
            (_, None) => Sheet::read(&file.bytes, &|rows| Columns::of(&rows[0]).is_some())?,
            read => read,
        };
        let found = header.and_then(|at| Some((at, Columns::of(&sheet.rows[at])?)));
        let (header, columns) = found.context(NO_HEADER)?;
        Ok(TeamsFile { sheet, header, columns, is_roster: false })
    }

    /// Whether it only lists people.
    pub(crate) fn has_no_teams(&self) -> bool {
        self.columns.team.is_none() && self.columns.slots.len() == 1
    }

    pub(crate) fn read_as_roster(file: &SheetFile) -> Result<Self> {
        Ok(TeamsFile { is_roster: true, ..Self::read(file)? })
    }

    /// Without a header that is repeated, or a row that sums up.
    fn rows(&self) -> impl Iterator<Item = &Row> {
        let header = &self.sheet.rows[self.header];
        self.sheet.rows[self.header + 1..]
            .iter()
            .filter(move |row| !row.values().eq(header.values()) && !is_sum(self.team_of(row)))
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
        ensure!(
            !self.columns.is_team_twice,
            "two columns are the team's; put all the teams in one table, one under another"
        );
        let reader = self.reader(directory, is_whole_class)?;
        let (mut teams, mut carried, mut rows) = (Teams::default(), Vec::new(), Vec::new());
        let mut above: Option<(String, &Row)> = None;
        let is_written_once = self.is_written_once();
        // A course system lists the students who are in no group too.
        let is_participants = ["firstname", "emailaddress", "groups"]
            .iter()
            .all(|title| self.titles().find(&[title]).is_some());
        let groups = HashSet::<&str>::from_iter(self.rows().map(|row| self.team_of(row)));
        let is_export = is_participants
            || self.titles().find(&["canvasuserid"]).is_some()
            || (self.columns.has_system_ids && !is_written_once);
        for row in self.rows() {
            let (line, cell) = (row.line, self.team_of(row));
            let members = self.members(&reader, row).with_context(|| format!("line {line}"))?;
            let is_named = !cell.is_empty() && !DITTO.contains(&cell);
            let name = match &above {
                // Moodle lists all of a student's groups in one cell, and then counts them to none.
                _ if is_participants
                    && cell.contains(", ")
                    && cell.split(", ").any(|part| groups.contains(part)) =>
                {
                    progress.warn(format!("line {line} of the teams file has several groups, so that student is in no team; to change that, keep one").into());
                    rows.push((row, None));
                    continue;
                }
                _ if is_named && !is_placeholder(cell) => composed(cell),
                _ if is_named
                    && self.columns.other_teams.iter().any(|&at| !is_placeholder(row.get(at))) =>
                {
                    bail!("line {line}: {cell} is no team's name; write one, or delete that column")
                }
                _ if self.columns.team.is_none() || (is_named && members.len() > 1) => {
                    teams.name_for(&members)
                }
                _ if members.is_empty() || is_named || is_export => {
                    above = None;
                    rows.push((row, None));
                    continue;
                }
                Some((name, last))
                    if (is_written_once || !cell.is_empty()) && last.next_line() == line =>
                {
                    carried.push(line.to_string());
                    name.clone()
                }
                _ => bail!(
                    "line {line}: {} has no team, and that of the row above cannot be meant for sure; write it on this row, or delete the row",
                    members[0].written
                ),
            };
            rows.push((row, teams.add(&name, members)?));
            above = Some((name, row));
        }
        ensure!(!teams.list.is_empty(), "it lists no team with a member");
        if !is_export {
            self.check_one_team_a_name(&rows, &teams.list, progress)?;
        }
        self.check_unread_cells(
            &reader,
            &rows,
            &|person| Some(teams.places.get(&person)?.0),
            progress,
        )?;
        if !carried.is_empty() {
            let (rows, lines) =
                (counted(carried.len(), "row has", "rows have"), first_few(&carried));
            progress.note(message!("In the teams file, {rows} an empty team cell, read as the team above: line {lines}."));
        }
        Ok(teams.list)
    }

    pub(super) fn titles(&self) -> &Row {
        &self.sheet.rows[self.header]
    }

    fn reader<'a>(&self, directory: &'a Directory, is_whole_class: bool) -> Result<Reader<'a>> {
        let is_known = |cell: &str| !directory.find(cell).is_empty();
        let is_student = |title: &str| is_known(title) && title.contains(char::is_numeric);
        ensure!(
            self.columns.team.is_some() || !self.titles().values().any(is_student),
            "{NO_HEADER}"
        );
        let holds_known_ids = |&&(field, at): &&(Detail, usize)| match field {
            Detail::SystemId if !is_whole_class => true,
            Detail::Id | Detail::SystemId => self.rows().any(|row| is_known(row.get(at))),
            _ => false,
        };
        let ids = self.columns.slots.iter().flatten().filter(holds_known_ids);
        Ok(Reader {
            directory,
            is_whole_class,
            is_roster: self.is_roster,
            id_columns: ids.map(|&(_, at)| at).collect(),
        })
    }

    /// Whether an empty team cell can only mean "as above": no team is named twice, and a row is one member.
    fn is_written_once(&self) -> bool {
        let mut seen = HashSet::new();
        let mut names = self.rows().map(|row| self.team_of(row)).filter(|name| !name.is_empty());
        self.columns.slots.len() == 1 && names.all(|name| seen.insert(spelling(name)))
    }

    fn members(&self, reader: &Reader<'_>, row: &Row) -> Result<Vec<Member>> {
        let untitled = self.further_members(row).map(|column| Slot::from([(Detail::Name, column)]));
        let slots = self.columns.slots.iter().cloned().chain(untitled);
        Ok(slots
            .map(|slot| reader.members(row, &slot))
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    /// Where the last title is a member's, more members may follow it.
    pub(super) fn further_members(&self, row: &Row) -> std::ops::Range<usize> {
        let header = &self.sheet.rows[self.header];
        let last = (0..header.width()).rfind(|&at| !header.get(at).is_empty()).unwrap_or(0);
        let goes_on = self.columns.slots.iter().flatten().any(|&(_, at)| at == last);
        last + 1..if goes_on { row.width() } else { 0 }
    }
}

#[derive(Default)]
struct Teams {
    list: Vec<Team>,
    numbers: HashMap<String, usize>,
    /// Each known member's team, and the line that says so.
    places: HashMap<usize, (usize, usize)>,
}

impl Teams {
    /// For a team without one. Each of its members may have written a row.
    fn name_for(&self, members: &[Member]) -> String {
        let teams = members
            .iter()
            .filter_map(|member| member.person)
            .map(|person| self.places.get(&person).map(|place| place.0));
        if let [Some(team)] = Vec::from_iter(HashSet::<_>::from_iter(teams))[..] {
            return self.list[team].name.clone();
        }
        let mut names = Vec::from_iter(members.iter().map(|member| member.written.as_str()));
        names.sort();
        names.dedup();
        names.join(" & ")
    }

    /// Adds one row's members, and gives their team's number if it has any.
    fn add(&mut self, name: &str, members: Vec<Member>) -> Result<Option<usize>> {
        let Some(line) = members.first().map(|member| member.line) else { return Ok(None) };
        let number = *self.numbers.entry(spelling(name)).or_insert_with(|| {
            self.list.push(Team { name: name.into(), members: Vec::new() });
            self.list.len() - 1
        });
        if let [first, second, ..] = &self.list[number].members[..] {
            let is_same = |a: &Member, b: &Member| {
                a.person.map_or(a.written == b.written, |_| a.person == b.person)
            };
            let is_new = |member| !self.list[number].members.iter().any(|own| is_same(own, member));
            let is_several = members.iter().any(|other| !is_same(other, &members[0]));
            ensure!(
                first.line != second.line || !is_several || !members.iter().all(is_new),
                "lines {} and {line} each list a whole team called {name}; rename one, or put the members on one row",
                first.line
            );
        }
        for member in members {
            match member.person.and_then(|person| self.places.insert(person, (number, line))) {
                None => self.list[number].members.push(member),
                Some((other, other_line)) => ensure!(
                    other == number,
                    "{} is in both {} (line {other_line}) and {name} (line {line}); keep one, or write ids if they are two students",
                    member.written,
                    self.list[other].name
                ),
            }
        }
        Ok(Some(number))
    }
}
