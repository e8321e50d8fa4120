//! Gives each team one entry, made of its members' files.

use crate::error::{Result, bail, ensure};

use super::Entry;
use crate::lms::System;
use crate::people::{Directory, Person, Team, is_same_name};

pub(crate) fn join(entries: Vec<Entry>, teams: &[Team]) -> Result<Vec<Entry>> {
    let mut directory = Directory::default();
    for (index, entry) in entries.iter().enumerate() {
        directory.add_alias(index, &entry.name);
        // Moodle names a group's folder for the group, and the number in it is then no student's.
        let is_its_group = |team: &&Team| is_same_name(&team.name, &entry.person().name);
        match teams.iter().find(is_its_group).filter(|_| entry.system == Some(System::Moodle)) {
            Some(team) => directory.add_alias(index, &team.name),
            None => directory.add_person(index, &entry.person()),
        }
    }
    let mut team_of: Vec<Option<usize>> = vec![None; entries.len()];
    let mut joined = Vec::new();
    for (number, team) in teams.iter().enumerate() {
        let mut people = Vec::new();
        let mut own = directory.find_alias(&team.name).to_vec();
        for (line, member) in &team.members {
            let found = directory.find(member);
            let students: Vec<&Entry> =
                found.iter().map(|&at| &entries[at]).filter(|e| e.system.is_some()).collect();
            if let [a, b, ..] = students[..] {
                bail!(
                    "line {line}: {member} could be {} or {}; write the student's id instead",
                    a.name,
                    b.name
                );
            }
            people.push(students.first().map_or_else(|| member.clone(), |entry| entry.person()));
            own.extend(found);
        }
        for &at in &own {
            if let Some(other) = team_of[at].replace(number).filter(|&other| other != number) {
                let (entry, other) = (&entries[at].name, &teams[other].name);
                bail!("{entry} is in both {other} and {}; keep one", team.name);
            }
        }
        joined.push(team_entry(team, people, !own.is_empty()));
    }
    ensure!(
        joined.iter().any(|team| team.handed_in),
        "none of its members is among the entries; name each by their id in the course system, or by their entry's name"
    );
    for (entry, team) in entries.into_iter().zip(team_of) {
        match team {
            Some(team) => {
                joined[team].absorbed.push(entry.name.clone());
                joined[team].absorb(entry);
            }
            None => joined.push(Entry { is_teamless: true, ..entry }),
        }
    }
    Ok(joined)
}

fn team_entry(team: &Team, people: Vec<Person>, handed_in: bool) -> Entry {
    let members_as_written = team.members.iter().map(|(_, member)| member.clone()).collect();
    Entry { people, members_as_written, handed_in, is_team: true, ..Entry::named(&team.name) }
}
