//! The teams file: a team and one or more of its members on each row.

use std::path::Path;

use crate::error::{Result, bail, ensure};

use super::{Person, spelling};
use crate::sheet::{Row, Sheet, numbers, title_key};
use crate::text::composed;

const TEAM_TITLES: [&str; 6] = ["team", "teamname", "groupname", "group", "teams", "groups"];
const ID_TITLES: [&str; 7] =
    ["canvasuserid", "identifier", "participantid", "id", "userid", "studentid", "memberid"];
/// A title may go on, as in `Member 2`.
const MEMBER_TITLES: [&str; 5] = ["member", "student", "name", "fullname", "entry"];

pub(crate) struct Team {
    pub name: String,
    /// Each with the line that names them.
    pub members: Vec<(usize, Person)>,
}

struct Columns {
    team: usize,
    members: Vec<usize>,
    are_ids: bool,
}

impl Columns {
    fn of(header: &Row) -> Option<Self> {
        let team = header.find(&TEAM_TITLES)?;
        if let Some(id) = header.find(&ID_TITLES) {
            return Some(Columns { team, members: vec![id], are_ids: true });
        }
        let is_member = |&column: &usize| {
            let key = title_key(header.get(column));
            MEMBER_TITLES.contains(&key.trim_end_matches(|c: char| c.is_ascii_digit() || c == 's'))
        };
        let members: Vec<usize> = (0..header.width()).filter(is_member).collect();
        (!members.is_empty()).then_some(Columns { team, members, are_ids: false })
    }

    fn members_of(&self, row: &Row, header: &Row) -> Vec<Person> {
        // Further members may follow the last titled column.
        let titled = header.values().collect::<Vec<_>>().iter().rposition(|cell| !cell.is_empty());
        let goes_on = self.members.last().copied() == titled;
        let untitled = (titled.unwrap_or(0) + 1..row.width()).filter(|_| goes_on);
        let cells = self.members.iter().copied().chain(untitled).map(|column| row.get(column));
        cells.flat_map(split_members).map(|member| self.person(member)).collect()
    }

    fn person(&self, member: &str) -> Person {
        let mut person = Person::written(member);
        if self.are_ids && person.id.is_none() {
            person.id = numbers::participant(member);
        }
        person
    }
}

/// A cell may list several: ids with anything between them, or names with semicolons.
fn split_members(cell: &str) -> Vec<&str> {
    let is_id_list = numbers::id(cell).is_none() && !cell.contains(char::is_alphabetic);
    let is_between = |c: char| c == ';' || c == '\n' || (is_id_list && [',', ' '].contains(&c));
    cell.split(is_between).map(str::trim).filter(|member| !member.is_empty()).collect()
}

pub(crate) fn read_teams(path: &Path) -> Result<Vec<Team>> {
    let (sheet, header) = Sheet::read(path, |rows| Columns::of(&rows[0]).is_some())?;
    let Some((at, columns)) = header.and_then(|at| Some((at, Columns::of(&sheet.rows[at])?)))
    else {
        bail!(
            "it has no header; start it with the line `team,member`, and put one member on each row"
        );
    };
    let mut teams: Vec<Team> = Vec::new();
    let mut seen: std::collections::HashMap<String, (usize, usize)> = Default::default();
    let header = &sheet.rows[at];
    for row in sheet.rows[at + 1..].iter().filter(|row| !row.values().eq(header.values())) {
        let (name, line) = (composed(row.get(columns.team)), row.line);
        let members = columns.members_of(row, header);
        // Course systems list a student who is in no group with that cell empty.
        if members.is_empty() || (name.is_empty() && header.width() > 2 && columns.are_ids) {
            continue;
        }
        ensure!(
            !name.is_empty(),
            "line {line}: {} has no team; fill it in on every row",
            members[0]
        );
        let known = teams.iter().position(|team| spelling(&team.name) == spelling(&name));
        let number = known.unwrap_or_else(|| {
            teams.push(Team { name: name.clone(), members: Vec::new() });
            teams.len() - 1
        });
        for member in members {
            let key = member.id.clone().unwrap_or_else(|| spelling(&member.name));
            match seen.insert(key, (number, line)) {
                None => teams[number].members.push((line, member)),
                Some((other, other_line)) => ensure!(
                    other == number,
                    "{member} is in both {} (line {other_line}) and {name} (line {line}); keep one, or write ids if they are two students",
                    teams[other].name
                ),
            }
        }
    }
    ensure!(!teams.is_empty(), "it lists no team with a member");
    Ok(teams)
}
