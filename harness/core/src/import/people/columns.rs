//! What the titles of a teams file say: which column is the team's, and which describe one member.

use crate::sheet::{MAX_TITLE_CHARS, Row, title_key};
use crate::text::folded;

/// The words by which one member's columns differ from another's. So do numbers.
const MEMBER_MARKS: [&str; 10] = [
    "partner", "teammate", "who", "other", "leader", "captain", "first", "second", "third",
    "fourth",
];
const MEMBER_WORDS: [&str; 7] =
    ["member", "student", "participant", "person", "people", "player", "entry"];
const ID_WORDS: [&str; 5] = ["id", "number", "no", "nr", "identifier"];
const LOGIN_WORDS: [&str; 4] = ["login", "username", "netid", "user"];
/// What a form's question has besides.
#[rustfmt::skip]
const FILLERS: [&str; 26] = [
    "what", "which", "i", "are", "the", "of", "your", "my", "our", "in", "", "please", "enter",
    "optional", "if", "any", "full", "addre", "lab", "project", "school", "university", "si", "e", "canva", "net",
];
/// Columns that surely hold no member, though they may hold small numbers.
#[rustfmt::skip]
const UNRELATED: [&str; 12] = [
    "timestamp", "time", "date", "section", "size", "count", "score", "grade", "point", "room", "table", "total",
];
const MAX_MEMBER_NUMBER: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// Or whatever else people write for a member.
    Name,
    FirstName,
    LastName,
    Id,
    /// Surely the course system's own id.
    SystemId,
    Address,
    Login,
}

enum Role {
    /// Of several, the least is the team's column.
    Team(u8),
    Member {
        field: Detail,
        mark: String,
    },
    Unrelated,
    Unknown,
}

/// The columns that describe one member of a row.
pub(super) type Slot = Vec<(Detail, usize)>;

pub(super) struct Columns {
    /// `None` where each row is a team without a name.
    pub team: Option<usize>,
    /// Further columns that tell one team from another, such as its number.
    pub other_teams: Vec<usize>,
    /// Whether two columns have the same claim to be the team's.
    pub is_team_twice: bool,
    pub slots: Vec<Slot>,
    /// Titled as holding something else than people.
    pub unrelated: Vec<usize>,
    /// Titled, but with nothing that is understood.
    pub unknown: Vec<usize>,
    /// It has the course system's own ids, as that system's exports do.
    pub has_system_ids: bool,
}

impl Columns {
    pub(super) fn of(header: &Row) -> Option<Self> {
        // Microsoft's forms number their answers in a column called ID.
        let answer_number =
            header.find(&["id"]).filter(|_| header.find(&["completiontime"]).is_some());
        // Google's forms add the address of whoever answered, who need not be the first member.
        let is_form = header.find(&["timestamp"]).is_some()
            && header.find(&["name", "yourname", "fullname"]).is_none();
        let sender = header.find(&["emailaddress", "username"]).filter(|_| is_form);
        let (mut teams, mut unrelated, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        let mut slots: Vec<(String, Slot)> = Vec::new();
        for (column, title) in header.values().enumerate().filter(|(_, title)| !title.is_empty()) {
            match role(title) {
                _ if Some(column) == answer_number => {}
                Role::Team(rank) => teams.push((rank, column)),
                Role::Member { field, mark } => {
                    let mark = if Some(column) == sender { "sender".into() } else { mark };
                    let has_room = |(own, slot): &&mut (String, Slot)| {
                        *own == mark && slot.iter().all(|&(taken, _)| taken != field)
                    };
                    match slots.iter_mut().find(has_room) {
                        Some((_, slot)) => slot.push((field, column)),
                        None => slots.push((mark, vec![(field, column)])),
                    }
                }
                Role::Unrelated => unrelated.push(column),
                Role::Unknown => unknown.push(column),
            }
        }
        teams.sort();
        let is_team_twice = matches!(teams[..], [(best, _), (next, _), ..] if best == next);
        let mut teams = teams.into_iter().map(|(_, column)| column);
        let (team, other_teams) = (teams.next(), teams.collect());
        let slots = Vec::from_iter(slots.into_iter().map(|(_, slot)| slot));
        let has_system_ids = slots.iter().flatten().any(|&(field, _)| field == Detail::SystemId);
        // A list of people, such as their names and addresses, makes each a team of one.
        let is_list = matches!(&slots[..], [only] if only.len() > 1) && unknown.is_empty();
        let needed = if team.is_some() || is_list { 1 } else { 2 };
        let is_plain = team.is_some() || !(has_system_ids || unknown.contains(&0));
        (slots.len() >= needed && is_plain).then_some(Columns {
            team,
            other_teams,
            is_team_twice,
            unrelated,
            slots,
            unknown,
            has_system_ids,
        })
    }
}

/// `TeamMember_2's` is `team`, `member` and `2`. No word keeps a final `s`.
fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in title.chars().take(MAX_TITLE_CHARS) {
        let last = spaced.chars().next_back().unwrap_or(' ');
        if last.is_numeric() != c.is_numeric() || (last.is_lowercase() && c.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    let mut text = folded(&spaced);
    for joined in ["teamname", "groupname", "firstname", "lastname", "fullname", "studentname"] {
        text = text.replace(joined, &joined.replace("name", " name"));
    }
    for joined in ["studentid", "userid", "memberid", "teamid", "groupid"] {
        text = text.replace(joined, &joined.replace("id", " id"));
    }
    text.split_whitespace().map(|word| word.trim_end_matches('s').to_owned()).collect()
}

fn role(title: &str) -> Role {
    if ["canvasuserid", "identifier", "participantid"].contains(&title_key(title).as_str()) {
        return Role::Member { field: Detail::SystemId, mark: String::new() };
    }
    // What stands in brackets may tell the field, and is otherwise a remark.
    let (mut all, needed) = (words(title), words(title.split('(').next().unwrap_or(title)));
    let mut take = |known: &[&str]| {
        let before = all.len();
        all.retain(|word| !known.contains(&word.as_str()));
        all.len() < before
    };
    let is_name_part = |part: &[&str]| match &needed[..] {
        [alone] => part.contains(&alone.as_str()),
        _ => needed.windows(2).any(|two| part.contains(&&*two[0]) && two[1] == "name"),
    };
    let (first, last) = (["first", "given", "forename"], ["last", "family", "surname"]);
    let is_first = (is_name_part(&first) && take(&first)) | take(&["forename"]);
    let is_last = (is_name_part(&last) && take(&last)) | take(&["surname"]);
    let (is_team, is_group, is_unrelated) = (
        take(&["team"]),
        take(&["group", "pair"]),
        take(&UNRELATED) && needed.iter().any(|word| UNRELATED.contains(&&**word)),
    );
    let (is_name, is_id, is_address) = (take(&["name"]), take(&ID_WORDS), take(&["email", "mail"]));
    let (is_login, is_member) = (take(&LOGIN_WORDS), take(&MEMBER_WORDS));
    take(&FILLERS);

    let is_number = |word: &str| {
        !word.starts_with('0') && word.parse().is_ok_and(|n: u32| n <= MAX_MEMBER_NUMBER)
    };
    let (marks, others): (Vec<String>, Vec<String>) =
        all.into_iter().partition(|word| is_number(word) || MEMBER_MARKS.contains(&word.as_str()));
    let is_marked = marks.iter().any(|mark| !is_number(mark));
    let is_person = is_member || is_marked || is_first || is_last || is_address || is_login;
    let field = match () {
        _ if is_unrelated => return Role::Unrelated,
        // `Team 1 members` heads a team, and not a member of each.
        _ if needed
            .windows(2)
            .any(|two| ["team", "group"].contains(&&*two[0]) && is_number(&two[1])) =>
        {
            return Role::Unknown;
        }
        _ if others.iter().any(|word| needed.contains(word)) => return Role::Unknown,
        _ if (is_team || is_group) && !is_person && marks.is_empty() => {
            return Role::Team(4 * u8::from(is_id) + 2 * u8::from(!is_team) + u8::from(!is_name));
        }
        _ if is_first != is_last => {
            if is_first {
                Detail::FirstName
            } else {
                Detail::LastName
            }
        }
        _ if is_address => Detail::Address,
        _ if is_login && !(is_id && needed.iter().any(|word| word == "user")) => Detail::Login,
        _ if is_id => Detail::Id,
        _ if is_name || is_person => Detail::Name,
        _ => return Role::Unknown,
    };
    Role::Member { field, mark: marks.concat() }
}
