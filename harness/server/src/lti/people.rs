//! Which member an account of a course system is. A name can raise a doubt, but never settles one.

use std::collections::BTreeSet;

use serde_json::Value;
use tank_core::class::Person;
use tank_core::text::{first_few, folded};

use super::short;
use crate::api::members;
use crate::app::App;
use crate::error::{Result, refusal};
use crate::store::{Account, Author, Db, Identity, Member, OWNER, Role};

/// By their roles in the course itself, of which the lesser counts. `None` if they have neither.
pub(super) fn is_teacher(roles: &[String]) -> Option<bool> {
    const OF_COURSE: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership";
    let has = |wanted: &str| {
        let mut own = roles.iter().map(|role| {
            role.strip_prefix(OF_COURSE).unwrap_or(role).trim_start_matches(['#', '/'])
        });
        own.any(|role| role.split('#').next() == Some(wanted))
    };
    if has("Learner") { Some(false) } else { has("Instructor").then_some(true) }
}

/// A launch and a roster have the same keys for names.
pub(super) fn identity(
    subject: &str,
    names: &Value,
    ids: [&Value; 3],
    is_teacher: bool,
) -> Identity {
    let clean = |value: &Value| value.as_str().map(short).filter(|text| !text.is_empty());
    let parts =
        Vec::from_iter(["given_name", "family_name"].iter().filter_map(|key| clean(&names[key])));
    let ids = Vec::from_iter(ids.into_iter().filter_map(clean));
    let name = clean(&names["name"]).or(clean(&parts.join(" ").into())).or(ids.first().cloned());
    Identity {
        name: name.unwrap_or_else(|| short(&format!("Account {subject}"))),
        subject: subject.into(),
        ids,
        is_teacher,
    }
}

/// Empty for an id or an address that stands in for a name.
fn name_words(name: &str) -> BTreeSet<String> {
    let is_id = name.contains('@') || (!name.contains(' ') && name.contains(char::is_numeric));
    let words =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty() && !is_id);
    words.map(folded).collect()
}

struct Known {
    member: Member,
    ids: Vec<String>,
    name: BTreeSet<String>,
    /// Whether an account of this platform is joined to them.
    is_taken: bool,
}

impl Known {
    fn new(member: Member, is_taken: bool) -> Self {
        let (Person { course_id, aliases, .. }, name) = (member.person(), name_words(&member.name));
        let ids =
            course_id.iter().chain(&aliases).filter(|id| name.is_empty() || **id != member.name);
        Known { ids: ids.map(|id| folded(id)).collect(), name, member, is_taken }
    }
}

enum Found {
    Member(i64),
    Nobody,
    Doubt(String),
}

fn role_doubt(identity: &Identity, member: &Member) -> Option<String> {
    let [there, here] = if identity.is_teacher {
        ["a teacher", "a student"]
    } else {
        ["a student", "on the staff"]
    };
    (identity.is_teacher != member.is_staff()).then(|| {
        format!("they are {there} in the course system, but {} is {here} here", member.label())
    })
}

/// For the accounts of one platform, in one transaction.
pub(crate) struct Joiner<'a> {
    app: &'a App,
    db: &'a Db<'a>,
    author: Author,
    /// It is read when it is first needed, which for most launches is never.
    known: Option<Vec<Known>>,
}

impl<'a> Joiner<'a> {
    pub(crate) fn new(app: &'a App, db: &'a Db<'a>, author: Author) -> Self {
        Joiner { app, db, author, known: None }
    }

    fn known(&mut self, platform: i64) -> Result<&mut Vec<Known>> {
        if self.known.is_none() {
            let accounts = self.db.accounts()?.into_iter().filter(|own| own.platform == platform);
            let taken = BTreeSet::from_iter(accounts.filter_map(|own| own.member));
            let everyone = [self.db.students()?, self.db.staff()?]
                .concat()
                .into_iter()
                .filter(|own| own.id != OWNER);
            let known = |member: Member| Known {
                is_taken: taken.contains(&member.id),
                ..Known::new(member, false)
            };
            self.known = Some(everyone.map(known).collect());
        }
        Ok(self.known.get_or_insert_default())
    }

    fn find(&mut self, Account { platform, identity, .. }: &Account) -> Result<Found> {
        let known = self.known(*platform)?;
        let (ids, name) =
            (Vec::from_iter(identity.ids.iter().map(|id| folded(id))), name_words(&identity.name));
        let labels =
            |all: &[&Known]| first_few(&Vec::from_iter(all.iter().map(|own| own.member.label())));
        let same =
            Vec::from_iter(known.iter().filter(|own| own.ids.iter().any(|id| ids.contains(id))));
        let free = || {
            known.iter().filter(|own| !own.is_taken && own.member.is_staff() == identity.is_teacher)
        };
        let who = labels(&same);
        Ok(Found::Doubt(match same[..] {
            [] => {
                // A class list may have only a login, or a shorter form of the name.
                let is_namesake = |own: &&Known| {
                    let is_part = own.name.is_subset(&name) || own.name.is_superset(&name);
                    (is_part && !name.is_empty() && !own.name.is_empty())
                        || ids.contains(&folded(&own.member.name))
                };
                match &Vec::from_iter(free().filter(is_namesake))[..] {
                    [] if ids.is_empty() && free().next().is_some() => {
                        "the course system gives no id or email address for them".into()
                    }
                    [] => return Ok(Found::Nobody),
                    namesakes => {
                        format!(
                            "{} has their name, but not their id or email address",
                            labels(namesakes)
                        )
                    }
                }
            }
            [own] if own.is_taken => {
                format!("{who} has their id or email address, but has another account there")
            }
            [own] if own.member.is_self_named => {
                format!(
                    "{who} has their id or email address, but typed it in to join by the class code"
                )
            }
            // Two kinds of id can have the same number.
            [own] if !name.is_empty() && !own.name.is_empty() && own.name.is_disjoint(&name) => {
                format!("{who} has their id or email address, but another name")
            }
            [own] => match role_doubt(identity, &own.member) {
                Some(doubt) => doubt,
                None => return Ok(Found::Member(own.member.id)),
            },
            _ => format!("their ids fit several people: {who}"),
        }))
    }

    /// Gives their member, or else notes a doubt. One whom nobody resembles is added if they are given a role.
    pub(crate) fn settle(
        &mut self,
        account: &Account,
        as_new: Option<Role>,
    ) -> Result<Option<Member>> {
        let found = match account.member {
            Some(id) => role_doubt(&account.identity, &self.db.member(id)?)
                .map_or(Found::Member(id), Found::Doubt),
            None => self.find(account)?,
        };
        match (found, as_new) {
            (Found::Member(id), _) => self.join(account, id).map(Some),
            (Found::Nobody, Some(role)) => self.add(account, role).map(Some),
            (Found::Nobody, None) => Ok(None),
            (Found::Doubt(doubt), _) => self.db.doubt_account(account.id, &doubt).map(|()| None),
        }
    }

    pub(crate) fn add(&mut self, account: &Account, role: Role) -> Result<Member> {
        let Identity { name, ids, subject, .. } = &account.identity;
        let known = self.known(account.platform)?;
        // A key that is somebody else's would make two people one in a gradebook.
        let mut aliases = ids.clone();
        aliases.retain(|id| known.iter().all(|own| !own.ids.contains(&folded(id))));
        aliases.extend(aliases.is_empty().then(|| short(&format!("account-{subject}"))));
        let person = Person { name: name.clone(), aliases, ..Person::default() };
        let id = members::admit(self.app, self.db, &self.author, &person, role)?;
        let member = self.db.member(id)?;
        self.known(account.platform)?.push(Known::new(member.clone(), true));
        self.db.join_account(account.id, Some(id)).map(|()| member)
    }

    pub(crate) fn join(&mut self, account: &Account, id: i64) -> Result<Member> {
        let member = self.db.member(id)?;
        if let Some(doubt) = role_doubt(&account.identity, &member) {
            return Err(refusal!(
                CONFLICT,
                "{doubt}; choose someone else, or add them as a new person"
            ));
        } else if account.member != Some(id) {
            let free = self
                .known(account.platform)?
                .iter_mut()
                .find(|own| own.member.id == id && !own.is_taken);
            free.ok_or_else(|| {
                refusal!(
                    CONFLICT,
                    "{} cannot have a further account in that course system; choose someone else",
                    member.label()
                )
            })?
            .is_taken = true;
            let Identity { name, subject, .. } = &account.identity;
            let text =
                format!("joined the account {} of {name} to {}", short(subject), member.label());
            self.db.log_for_course(&self.author, &text)?;
        }
        self.db.join_account(account.id, Some(id)).map(|()| member)
    }
}

/// Moodle does not tell a teacher from a helper, so only an instructor can make another.
pub(crate) fn usual_role(identity: &Identity) -> Role {
    if identity.is_teacher { Role::Assistant } else { Role::Student }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_role_in_the_course_itself_counts() {
        let of = |roles: &[&str]| {
            is_teacher(&Vec::from_iter(
                roles
                    .iter()
                    .map(|role| role.replace('~', "http://purl.imsglobal.org/vocab/lis/v2/")),
            ))
        };
        assert_eq!(
            [of(&["Learner"]), of(&["~membership#Learner", "~institution/person#Instructor"])],
            [Some(false); 2]
        );
        assert_eq!(
            [of(&["Instructor"]), of(&["~membership/Instructor#TeachingAssistant"])],
            [Some(true); 2]
        );
        assert_eq!(of(&["~membership#Instructor", "~membership#Learner"]), Some(false));
        assert_eq!(
            of(&[
                "~system/person#Administrator",
                "~institution/person#Instructor",
                "~membership#Mentor"
            ]),
            None
        );
    }
}
