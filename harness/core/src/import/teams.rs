//! Gives each team one entry, made of its members' files.

use std::collections::{HashMap, HashSet};

use super::submission::Submission;
use crate::class::{Note, Person, Routine};
use crate::error::{Result, bail, ensure};
use crate::import::lms;
use crate::import::people::{Directory, Member, Team, TeamsFile, is_same_name, spelling};
use crate::progress::Progress;
use crate::text::{counted, first_few};

/// Whether a download has a folder for each group, which without its worksheet only the names tell.
pub(super) fn is_by_group(entries: &[Submission], file: &TeamsFile) -> bool {
    let mut cells: HashMap<String, Vec<&str>> = HashMap::new();
    for (team, others) in file.cells() {
        let others = Vec::from_iter(others);
        keys(team).for_each(|key| cells.entry(key).or_default().extend(&others));
    }
    let uploads = entries.iter().filter_map(|entry| entry.upload.as_ref());
    uploads.filter(|upload| upload.system.has_assignment_ids()).any(|upload| {
        // A team may be named for one of its members.
        let is_member =
            |cell: &&str| upload.id.as_deref() == Some(*cell) || is_same_name(cell, &upload.name);
        let is_team =
            cells.get(&spelling(&upload.name)).is_some_and(|cells| !cells.iter().any(is_member));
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
    entries: Vec<Submission>,
    teams: &[Team],
    directory: &mut Directory,
    students: usize,
    progress: &dyn Progress,
) -> Result<Vec<Submission>> {
    let mut team_of: HashMap<usize, usize> = HashMap::new();
    let mut named: HashMap<String, Vec<usize>> = HashMap::new();
    for (number, team) in teams.iter().enumerate() {
        team_of.extend(team.members.iter().filter_map(|member| Some((member.person?, number))));
        keys(&team.name).for_each(|key| named.entry(key).or_default().push(number));
    }
    // A team's very name goes before what a course system could have made of another's.
    named.extend(teams.iter().zip(0..).map(|(team, number)| (spelling(&team.name), vec![number])));
    let is_in_team = |one: &Submission| {
        named.contains_key(&spelling(&one.word))
            || one.people.iter().any(|person| team_of.contains_key(person))
    };
    let owner =
        |one: &Submission| (one.upload.is_none() && is_in_team(one)).then(|| one.people.clone());
    let mut joined = Vec::from_iter(teams.iter().map(|team| of_team(team, directory)));
    for mut entry in Submission::merge_by(entries, owner) {
        let Submission { name, word, upload, people, .. } = &entry;
        let mut own =
            Vec::from_iter(people.iter().filter_map(|person| team_of.get(person).copied()));
        let is_named_student =
            |&person: &usize| person < students && directory.find(word).contains(&person);
        let is_unmatched = people.iter().all(|&person| person >= students);
        let logins = upload.iter().flat_map(lms::Upload::logins).filter(|_| is_unmatched);
        let by_name = [word.as_str(), name]
            .into_iter()
            .chain(logins)
            .find_map(|word| named.get(&spelling(word)));
        match (by_name, people.iter().find(|person| is_named_student(person))) {
            (Some(numbers), None) => own.extend(numbers),
            (Some(numbers), Some(&student)) if upload.is_none() && *numbers != own => bail!(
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
            people.iter().find(|person| **person < students && !team_of.contains_key(person))
        {
            let (other, team) = (&directory.people[other], &teams[number].name);
            bail!(
                "{name} is the work of {team}, and by the gradebook of {other}, who is not in that team; add them to it"
            );
        }
        let team = &mut joined[number];
        team.parts.get_or_insert_default().push(entry.name);
        team.batches.append(&mut entry.batches);
        team.notes.append(&mut entry.notes);
        team.uploaders.append(&mut entry.uploaders);
        team.extended.append(&mut entry.extended);
        team.doubt = team.doubt.take().or(entry.doubt);
    }
    ensure!(
        joined[..teams.len()].iter().any(|team| !team.batches.is_empty()),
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

/// A member whom nobody fits is a person too, so that they can be listed.
fn of_team(team: &Team, directory: &mut Directory) -> Submission {
    let add = |member: &Member| {
        let unknown = Person { name: member.written.clone(), ..Person::default() };
        member.person.unwrap_or_else(|| directory.add_unfindable(unknown))
    };
    let (name, people) = (team.name.clone(), team.members.iter().map(add).collect());
    Submission { name, people, parts: Some(Vec::new()), ..Submission::default() }
}

fn tell_of_unknown_members(teams: &[Team], has_gradebook: bool, progress: &dyn Progress) {
    let unknown =
        teams.iter().flat_map(|team| &team.members).filter(|member| member.person.is_none());
    let unknown =
        Vec::from_iter(unknown.map(|member| format!("{} (line {})", member.written, member.line)));
    let (count, names) = (counted(unknown.len(), "member", "members"), first_few(&unknown));
    match has_gradebook {
        _ if unknown.is_empty() => {}
        true => progress.warn(format!("the gradebook lacks {count} of the teams file, who get no grade: {names}; correct the spelling, or write ids").into()),
        false => progress.note(format!("Nothing was handed in under the name of {count} of the teams file: {names}.").into()),
    }
}
