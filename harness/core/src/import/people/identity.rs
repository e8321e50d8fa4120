//! When two records are of one person. Different ids are never one person.

use std::collections::{BTreeSet, HashMap};

use super::directory::{Directory, alias_key, is_same_name};
use crate::class::Person;
use crate::sheet::numbers;

/// A person's words of each kind: numbers, addresses, and logins.
fn identifiers(person: &Person) -> [BTreeSet<String>; 3] {
    let mut kinds: [BTreeSet<String>; 3] = Default::default();
    for word in person.course_id.iter().chain(&person.aliases).filter(|word| !word.is_empty()) {
        match () {
            _ if numbers::id(word).is_some() => kinds[0].insert(alias_key(word)),
            _ if word.contains('@') => kinds[1].insert(alias_key(word)),
            _ => *word != person.name && kinds[2].insert(alias_key(word)),
        };
    }
    kinds
}

/// By the surest kind of word that both have. Where each assignment has ids of its own, an
/// address is surer than an id.
fn are_different(a: &Person, b: &Person, has_assignment_ids: bool) -> bool {
    let (own, others) = (identifiers(a), identifiers(b));
    let differ = |kind: usize| {
        (!own[kind].is_empty() && !others[kind].is_empty())
            .then(|| own[kind].is_disjoint(&others[kind]))
    };
    let by_course_id = a.course_id.as_ref().zip(b.course_id.as_ref()).map(|(a, b)| a != b);
    let is_same_row = by_course_id == Some(false) && is_same_name(&a.name, &b.name);
    let by_address = differ(1).filter(|_| has_assignment_ids && !is_same_row);
    // A teams file may have the school's ids, which a course system's export lacks.
    let has_one_course_id = a.course_id.is_some() != b.course_id.is_some();
    let by_same_address = differ(1).filter(|&differ| has_one_course_id && !differ);
    by_address
        .or(by_same_address)
        .or(by_course_id)
        .or_else(|| (0..3).find_map(differ))
        .unwrap_or(false)
}

impl Directory {
    /// Those who may be this person, and whether only the name says so.
    pub(crate) fn same_as(&self, person: &Person, has_assignment_ids: bool) -> (Vec<usize>, bool) {
        let fitting = |words: &mut dyn Iterator<Item = &String>| {
            let found = BTreeSet::from_iter(words.flat_map(|word| self.find(word)));
            let may_be = |&at: &usize| !are_different(person, &self.people[at], has_assignment_ids);
            Vec::from_iter(found.into_iter().filter(may_be))
        };
        let is_identifier = |word: &&String| **word != person.name || numbers::id(word).is_some();
        let by_word =
            fitting(&mut person.course_id.iter().chain(&person.aliases).filter(is_identifier));
        let by_name = fitting(&mut [&person.name].into_iter());
        let by_both = Vec::from_iter(by_word.iter().copied().filter(|at| by_name.contains(at)));
        match (by_word.is_empty(), by_both.is_empty()) {
            (true, _) => (by_name, true),
            (_, true) => (by_word, false),
            _ => (by_both, false),
        }
    }

    /// For each of these people, the one here who is the same. An error is a doubt, in words.
    pub(crate) fn pair_off(
        &self,
        people: &[Person],
        has_assignment_ids: bool,
    ) -> Vec<Result<Option<usize>, String>> {
        let mut found =
            Vec::from_iter(people.iter().map(|one| self.same_as(one, has_assignment_ids)));
        // A name gives nobody the place of someone who is known by more.
        let sure = found.iter().filter(|(places, by_name)| !by_name && places.len() == 1);
        let taken = BTreeSet::from_iter(sure.map(|(places, _)| places[0]));
        for (places, _) in found.iter_mut().filter(|(_, by_name)| *by_name) {
            places.retain(|at| !taken.contains(at));
        }
        let mut claims: HashMap<usize, usize> = HashMap::new();
        found
            .iter()
            .flat_map(|(places, _)| places)
            .for_each(|&at| *claims.entry(at).or_default() += 1);
        let settle = |(person, (places, _)): (&Person, &(Vec<usize>, bool))| match places[..] {
            [] => Ok(None),
            [only] if claims[&only] == 1 => Ok(Some(only)),
            [only] => {
                Err(format!("{} fits several members, {person} among them", self.people[only]))
            }
            _ => Err(format!("{person} could be {}", self.either(places))),
        };
        people.iter().zip(&found).map(settle).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name, and then the aliases.
    fn person(words: &str) -> Person {
        let mut words = words.split(',').map(String::from);
        Person { name: words.next().unwrap(), aliases: words.collect(), ..Person::default() }
    }

    #[test]
    fn a_name_joins_two_records_only_if_no_id_parts_them() {
        let known = ["Student A,1001,a@example.org", "Student B,sb"].map(person);
        for (row, same) in [
            ("Student A", &[0][..]),
            ("A Student,01001", &[0]),
            ("Renamed,a@example.org", &[0]),
            ("Student B,2002", &[1]),
            ("Student A,2001", &[]),
            ("Student A,2001,a@example.org", &[]),
            ("Student A,other@example.org", &[]),
            ("Student B,sb2", &[]),
        ] {
            assert_eq!(Directory::of(&known).same_as(&person(row), false).0, same, "{row}");
        }
    }
}
