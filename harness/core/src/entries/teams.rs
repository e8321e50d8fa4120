//! Gives each team one entry, made of its members' files.

use std::collections::{HashMap, HashSet};

use super::{Entry, Note, Routine};
use crate::error::{Result, bail, ensure};
use crate::lms::{self, System};
use crate::people::{Directory, Team, TeamsFile, is_same_name, spelling};
use crate::progress::Progress;
use crate::text::{counted, first_few};

/// Whether a Moodle download has a folder for each group, which without its worksheet only the names tell.
pub(super) fn is_by_group(entries: &[Entry], file: &TeamsFile) -> bool {
    let mut cells: HashMap<String, Vec<&str>> = HashMap::new();
    for (team, others) in file.cells() {
        let others = Vec::from_iter(others);
        keys(team).for_each(|key| cells.entry(key).or_default().extend(&others));
    }
    let uploads = entries.iter().filter_map(|entry| entry.owner.upload.as_ref());
    uploads.filter(|upload| upload.system == System::Moodle).any(|upload| {
        // A team may be named for one of its members.
        let is_member =
            |cell: &&str| upload.id.as_deref() == Some(*cell) || is_same_name(cell, &upload.name);
        let is_team =
            cells.get(&spelling(&upload.name)).is_some_and(|it| !it.iter().any(is_member));
        is_team || upload.id.is_none()
    })
}

/// The names of the files and folders that would be this team's.
fn keys(team: &str) -> impl Iterator<Item = String> {
    let names = lms::folder_names(team).into_iter().chain([team.into()]);
    HashSet::<String>::from_iter(names.map(|name| spelling(&name))).into_iter()
}

/// The first `students` people of the directory are the gradebook's, if there is one.
pub(super) fn join(
    entries: Vec<Entry>,
    teams: &[Team],
    directory: &Directory,
    students: usize,
    progress: &dyn Progress,
) -> Result<Vec<Entry>> {
    let mut team_of: HashMap<usize, usize> = HashMap::new();
    let mut named: HashMap<String, Vec<usize>> = HashMap::new();
    for (number, team) in teams.iter().enumerate() {
        team_of.extend(team.members.iter().filter_map(|member| Some((member.person?, number))));
        keys(&team.name).for_each(|key| named.entry(key).or_default().push(number));
    }
    let mut joined = Vec::from_iter(teams.iter().map(|team| team_entry(team, students)));
    for mut entry in entries {
        let Entry { name, owner, .. } = &entry;
        let mut own =
            Vec::from_iter(owner.people.iter().filter_map(|person| team_of.get(person).copied()));
        let is_named_student =
            |&it: &usize| it < students && directory.find(&owner.word).contains(&it);
        let logins = owner
            .upload
            .iter()
            .flat_map(lms::Upload::logins)
            .filter(|_| !owner.strangers.is_empty());
        let by_name = [owner.word.as_str(), name]
            .into_iter()
            .chain(logins)
            .find_map(|word| named.get(&spelling(word)));
        match (by_name, owner.people.iter().find(|it| is_named_student(it))) {
            (Some(numbers), None) => own.extend(numbers),
            (Some(numbers), Some(&student)) if owner.upload.is_none() && *numbers != own => bail!(
                "{name} could be the team {} or the student {}; rename the team and its file",
                teams[numbers[0]].name,
                directory.people[student]
            ),
            _ => {}
        }
        own.sort();
        own.dedup();
        let number = match own[..] {
            [] => {
                let text = "in no team, so entered alone".into();
                entry.notes.push(Note { text, routine: Some(Routine::NoTeam) });
                joined.push(entry);
                continue;
            }
            [number] => number,
            [a, b, ..] => {
                bail!("{name} is in both {} and {}; keep one", teams[a].name, teams[b].name)
            }
        };
        if let Some(&other) =
            owner.people.iter().find(|it| **it < students && !team_of.contains_key(it))
        {
            let (other, team) = (&directory.people[other], &teams[number].name);
            bail!(
                "{name} is the work of {team}, and by the gradebook of {other}, who is not in that team; add them to it"
            );
        }
        let team = &mut joined[number];
        team.owner.absorbed.get_or_insert_default().push(entry.name);
        team.files.append(&mut entry.files);
        team.notes.append(&mut entry.notes);
    }
    ensure!(
        joined[..teams.len()].iter().any(Entry::is_handed_in),
        "none of its members is among the entries; name each by their id in the course system, or by their entry's name"
    );
    let mut names = HashSet::new();
    if let Some(twice) = joined.iter().find(|entry| !names.insert(&entry.name)) {
        bail!(
            "{} is the name of a team, and of an entry that is not its own; rename the team",
            twice.name
        );
    }
    tell_of_unknown_members(teams, students > 0, progress);
    Ok(joined)
}

fn team_entry(team: &Team, students: usize) -> Entry {
    let mut entry = Entry { name: team.name.clone(), ..Entry::default() };
    entry.owner.absorbed = Some(Vec::new());
    for member in &team.members {
        entry.owner.people.extend(member.person);
        if member.person.is_none_or(|person| person >= students) {
            entry.owner.strangers.push(format!("{}'s member {}", team.name, member.written));
        }
    }
    entry
}

fn tell_of_unknown_members(teams: &[Team], has_gradebook: bool, progress: &dyn Progress) {
    let unknown = teams.iter().flat_map(|team| &team.members).filter(|it| it.person.is_none());
    let unknown = Vec::from_iter(unknown.map(|it| format!("{} (line {})", it.written, it.line)));
    let (count, names) = (counted(unknown.len(), "member", "members"), first_few(&unknown));
    match has_gradebook {
        _ if unknown.is_empty() => {}
        true => progress.warn(format!("the gradebook lacks {count} of the teams file, who get no grade: {names}; correct the spelling, or write ids").into()),
        false => progress.note(format!("Nothing was handed in under the name of {count} of the teams file: {names}.").into()),
    }
}
