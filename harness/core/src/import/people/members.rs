//! From the cells that describe members to the people whom they mean.

use super::Directory;
use super::columns::{Detail, Slot};
use crate::error::{Result, bail, ensure};
use crate::sheet::{Row, numbers, title_key};

/// What stands between members in a cell, besides commas and spaces, which names hold too.
const SEPARATORS: [&str; 8] = [";", "\n", "\r", "|", "/", "&", " + ", " and "];

/// What a column such as "Team leader" may hold instead of a name.
const FLAGS: [&str; 8] = ["x", "y", "n", "yes", "true", "false", "me", "self"];

/// Whether this is what people write for "nobody" or "no team".
pub(super) fn is_placeholder(cell: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 17] = [
        "", "na", "no", "none", "null", "nobody", "tbd", "tba", "solo", "alone", "individual", "unassigned",
        "noteam", "nogroup", "nopartner", "notinagroup", "notinateam",
    ];
    // An emoji may well be a team's name.
    WORDS.contains(&&*title_key(cell)) && cell.chars().all(|c| c.is_ascii() || "–—".contains(c))
}

pub(crate) struct Member {
    pub line: usize,
    pub written: String,
    /// The names, ids and addresses that `written` is made of.
    pub words: Vec<String>,
    /// `None` if nobody is known by that, and in a roster, which has a rule of its own.
    pub person: Option<usize>,
}

pub(super) struct Reader<'a> {
    pub directory: &'a Directory,
    /// A gradebook lists the whole class, and a download only those who handed something in.
    pub is_whole_class: bool,
    pub is_roster: bool,
    /// The columns of ids in which some id is known, so that an unknown one is not another kind of id.
    pub id_columns: Vec<usize>,
}

/// One cell's words for one member.
#[derive(Clone)]
struct Mention {
    text: String,
    is_id: bool,
}

impl Reader<'_> {
    pub(super) fn members(&self, row: &Row, slot: &Slot) -> Result<Vec<Member>> {
        let cell = |wanted| {
            slot.iter().find(|&&(field, _)| field == wanted).map_or("", |&(_, at)| row.get(at))
        };
        // Beside one part of a name, a column called "name" holds the other.
        let [first, last] = [Detail::FirstName, Detail::LastName].map(cell);
        let is_completed = first.is_empty() != last.is_empty();
        let full_name =
            format!("{first} {last} {}", if is_completed { cell(Detail::Name) } else { "" });
        let mut lists = vec![Vec::from_iter(
            self.split(&full_name)?.into_iter().map(|text| Mention { text, is_id: false }),
        )];
        for &(field, column) in slot {
            let is_overruled = (field == Detail::Id && !cell(Detail::SystemId).is_empty())
                || (field == Detail::Name && is_completed);
            if !is_overruled && !matches!(field, Detail::FirstName | Detail::LastName) {
                let is_id = self.id_columns.contains(&column);
                lists.push(
                    self.split(row.get(column))?
                        .into_iter()
                        .map(|text| Mention { text, is_id })
                        .collect(),
                );
            }
        }
        lists.retain(|list| !list.is_empty());
        // Lists of one length go together. Of others, nothing tells which id is whose.
        let count = lists.first().map_or(0, Vec::len);
        if self.is_roster {
            self.check_clear(&lists)?;
        }
        if lists.iter().all(|list| list.len() == count) {
            let together = |at: usize| Vec::from_iter(lists.iter().map(|list| list[at].clone()));
            return (0..count).map(|at| self.identify(row.line, &together(at))).collect();
        }
        lists.concat().into_iter().map(|alone| self.identify(row.line, &[alone])).collect()
    }

    /// In a roster, a wrong reading would make up a person, or give two people one link.
    fn check_clear(&self, lists: &[Vec<Mention>]) -> Result<()> {
        ensure!(
            lists.iter().all(|list| list.len() == lists[0].len()),
            "its cells list different numbers of people; put one member on each row"
        );
        let is_unclear =
            |mention: &&Mention| mention.text.contains(',') && !self.is_known(&mention.text);
        if let [only] = lists
            && let Some(unclear) = only.iter().find(is_unclear)
        {
            bail!(
                "{} could be one student or several; put semicolons between students, add a column of ids or addresses, or give the gradebook first",
                unclear.text
            );
        }
        Ok(())
    }

    /// The one person whom all of them fit.
    fn identify(&self, line: usize, mentions: &[Mention]) -> Result<Member> {
        let written =
            Vec::from_iter(mentions.iter().map(|mention| mention.text.as_str())).join(", ");
        let words = mentions.iter().flat_map(|mention| parts(&mention.text)).map(String::from);
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        if self.is_roster {
            return Ok(Member { line, written, words, person: None });
        }
        let mut fitting: Option<Vec<usize>> = None;
        for part in mentions.iter().flat_map(|mention| parts(&mention.text)) {
            let found = self.find(part);
            match &mut fitting {
                _ if found.is_empty() => {}
                None => fitting = Some(found),
                Some(people) => {
                    let both = self.directory.either(&[people[0], found[0]]);
                    people.retain(|person| found.contains(person));
                    ensure!(
                        !people.is_empty(),
                        "{written} could be {both}, since its cells disagree; correct one"
                    );
                }
            }
        }
        let unknown_id =
            mentions.iter().find(|mention| mention.is_id && self.find(&mention.text).is_empty());
        let person = match (fitting.as_deref(), unknown_id) {
            (None, _) => None,
            // A namesake who handed nothing in.
            (Some(_), Some(_)) if !self.is_whole_class => None,
            (Some(people), Some(Mention { text: id, .. })) => {
                let known = &self.directory.people[people[0]];
                bail!(
                    "nobody has the id {id}, though the rest fits {known}; correct the id, or leave it out"
                )
            }
            (Some(&[person]), None) => Some(person),
            (Some(people), None) => {
                bail!(
                    "{written} could be {}; write the student's id instead",
                    self.directory.either(people)
                )
            }
        };
        Ok(Member { line, written, words, person })
    }

    fn find(&self, text: &str) -> Vec<usize> {
        self.directory.find(text)
    }

    fn is_known(&self, text: &str) -> bool {
        parts(text).into_iter().any(|part| !self.find(part).is_empty())
    }

    /// The members in a cell.
    pub(super) fn split(&self, cell: &str) -> Result<Vec<String>> {
        let cell = cell.trim();
        ensure!(
            !numbers::is_scientific(cell) || self.is_known(cell),
            "a spreadsheet has shortened the id to {cell}; format the column as text, and type it again"
        );
        // An entry's name may hold a separator.
        if !self.directory.with_alias(cell).is_empty() && !cell.contains(',') {
            return Ok(vec![cell.into()]);
        }
        let has_several = cell.matches([')', '>']).count() > 1;
        let cell =
            if has_several { cell.replace(')', ")\n").replace('>', ">\n") } else { cell.into() };
        let lines =
            SEPARATORS.iter().fold(cell.replace("N/A", "").replace("n/a", ""), |text, mark| {
                text.replace(mark, "\n")
            });
        let is_nobody = |piece: &&str| is_placeholder(piece) || FLAGS.contains(&&*title_key(piece));
        let pieces = lines.lines().map(|piece| piece.trim_matches([' ', ',']));
        let pieces = pieces.filter(|piece| piece.contains(char::is_alphanumeric));
        let lists = pieces
            .filter(|piece| !is_nobody(piece) || self.is_known(piece))
            .map(|piece| self.split_list(piece));
        Ok(lists.collect::<Result<Vec<_>>>()?.concat())
    }

    /// A comma may stand between members, or inside `Family name, Given name`.
    fn split_list(&self, list: &str) -> Result<Vec<String>> {
        let known = |members: &[String]| members.iter().filter(|name| self.is_known(name)).count();
        let each = Vec::from_iter(
            list.split(',').map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()),
        );
        let pairs = Vec::from_iter(each.chunks(2).map(|pair| pair.join(", ")));
        let words = Vec::from_iter(
            list.split([',', ' ']).filter(|word| !word.is_empty()).map(str::to_owned),
        );
        let is_id_or_address = |word: &String| word.contains('@') || numbers::id(word).is_some();
        let is_whole = !self.find(list).is_empty();
        if is_whole && each.len() > 1 && known(&each) == each.len() {
            bail!(
                "{list} could be one student or several; put semicolons between students, or write ids"
            );
        }
        Ok(match () {
            _ if is_whole => vec![list.into()],
            _ if words.iter().all(is_id_or_address) && !list.contains(['<', '(']) => words,
            _ if each.len().is_multiple_of(2) && known(&pairs) > known(&each) => pairs,
            _ if known(&each) == 0 && known(&words) == words.len() => words,
            _ if self.is_roster
                && known(&each) == 0
                && (each.len() == 2 || each.iter().any(|name| !name.contains(' '))) =>
            {
                vec![list.into()]
            }
            _ => each,
        })
    }
}

/// `Name <address>` and `Name (id)` say two things of one person.
fn parts(text: &str) -> Vec<&str> {
    match text.split_once(['<', '(']) {
        Some((name, rest)) => vec![name.trim(), rest.trim_end_matches(['>', ')']).trim()],
        None => vec![text],
    }
}
