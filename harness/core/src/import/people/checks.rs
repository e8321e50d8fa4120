//! What a teams file says outside the cells that were read, which could show that they were misread.

use std::collections::{BTreeSet, HashMap};

use super::members::Reader;
use super::{Team, TeamsFile};
use crate::error::{Result, bail, ensure};
use crate::message::message;
use crate::progress::Progress;
use crate::sheet::{Row, numbers, title_key};
use crate::text::first_few;

/// A row, with the number of the team that it added members to.
type Read<'a> = (&'a Row, Option<usize>);

impl TeamsFile {
    /// Team numbers may start again in each section, and two teams may choose one name.
    pub(super) fn check_one_team_a_name(
        &self,
        rows: &[Read<'_>],
        teams: &[Team],
        progress: &dyn Progress,
    ) -> Result<()> {
        let is_section = |&&at: &&usize| title_key(self.titles().get(at)).contains("section");
        let sections = self.columns.unrelated.iter().filter(is_section);
        let mut mixed = BTreeSet::new();
        // One member from another section is ordinary.
        for (&column, least_rows) in
            self.columns.other_teams.iter().map(|at| (at, 1)).chain(sections.map(|at| (at, 2)))
        {
            let mut seen: HashMap<usize, HashMap<&str, Vec<usize>>> = HashMap::new();
            for (row, team) in rows.iter().filter(|(row, _)| !row.get(column).is_empty()) {
                let Some(team) = *team else { continue };
                let (values, value) = (seen.entry(team).or_default(), row.get(column));
                values.entry(value).or_default().push(row.line);
                mixed.extend((values.len() > 1).then_some(&teams[team].name));
                let other = values
                    .iter()
                    .filter(|(other, lines)| **other != value && lines.len() >= least_rows)
                    .min();
                if let Some((other, lines)) = other.filter(|_| values[value].len() >= least_rows) {
                    bail!(
                        "{} may be two teams, since {:?} is {other} on line {}, and {value} on line {}; give each team a name of its own, or delete that column",
                        teams[team].name,
                        self.titles().get(column),
                        lines[0],
                        row.line
                    );
                }
            }
        }
        if !mixed.is_empty() {
            let names = first_few(&Vec::from_iter(mixed));
            progress.warn(message!("these teams have members of several sections: {names}; if each section numbers its own teams, give each a name of its own"));
        }
        Ok(())
    }

    /// A student in a cell that was not read would be dropped.
    pub(super) fn check_unread_cells(
        &self,
        reader: &Reader<'_>,
        rows: &[Read<'_>],
        team_of: &dyn Fn(usize) -> Option<usize>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let outsider = |cell: &str, is_placed: &dyn Fn(Option<usize>) -> bool| {
            reader.split(cell).unwrap_or_default().into_iter().find(|text| {
                let found = reader.directory.find(text);
                !found.is_empty() && !found.into_iter().any(|person| is_placed(team_of(person)))
            })
        };
        for row in &self.sheet.rows[..self.header] {
            // One cell alone is a title.
            let cells = Vec::from_iter(row.values().filter(|cell| !cell.is_empty()));
            if cells.len() > 1
                && let Some(text) =
                    cells.iter().find_map(|cell| outsider(cell, &|team| team.is_some()))
            {
                bail!(
                    "line {}: {text} is a student, but stands above the header; move that row down, or delete it",
                    row.line
                );
            }
        }
        let (titles, mut unread) = (self.titles(), BTreeSet::new());
        for &(row, team) in rows {
            let further = self.further_members(row);
            for (at, cell) in row.values().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                let is_unknown = self.columns.unknown.contains(&at)
                    || (titles.get(at).is_empty() && !further.contains(&at));
                // A first column without a title counts the rows.
                let holds_counts =
                    self.columns.unrelated.contains(&at) || (at == 0 && titles.get(0).is_empty());
                let is_count = holds_counts
                    && (numbers::id(cell).is_some() || !cell.contains(char::is_alphabetic));
                if is_count || !(is_unknown || holds_counts) {
                    continue;
                }
                let column = match titles.get(at) {
                    "" => format!("the column number {}", at + 1),
                    title => format!("the column {title:?}"),
                };
                let outsider = outsider(cell, &|own| own.is_some() && own == team);
                ensure!(
                    outsider.is_none() || (team.is_none() && self.columns.has_system_ids),
                    "line {}: {} is a student, but {column} is not read; if it holds members, call it \"member\", and otherwise delete it",
                    row.line,
                    outsider.unwrap_or_default()
                );
                unread.extend((is_unknown && !self.columns.has_system_ids).then_some((at, column)));
            }
        }
        let sheets = self.sheet.others.iter().map(|name| format!("the sheet {name:?}"));
        let unread = Vec::from_iter(unread.into_iter().map(|(_, column)| column).chain(sheets));
        if !unread.is_empty() {
            let unread = first_few(&unread);
            progress.warn(message!("in the teams file, these are not read: {unread}; members count only under a title such as \"member\""));
        }
        Ok(())
    }
}
