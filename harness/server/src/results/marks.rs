//! Each person's points in one lab, for the course's table and its gradebook.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tank_core::class::{Class, Person, PersonId};
use tank_core::grade::GradeReport;
use tank_core::gradebook::Mark;

use crate::class::Rows;
use crate::error::Result;
use crate::store::{Author, Db};

const DOCUMENT: &str = "marks";

#[derive(Serialize, Deserialize)]
pub(crate) struct Marks {
    /// That of the grading.
    pub(super) fingerprint: String,
    pub points_possible: f64,
    of_members: BTreeMap<PersonId, Mark>,
    /// For students who are only in the gradebook, by its id for them.
    of_strangers: BTreeMap<String, Mark>,
}

impl Marks {
    pub(super) fn new(
        fingerprint: String,
        report: &GradeReport,
        class: &Class,
        rows: &Rows,
    ) -> Self {
        let members = rows.teams.iter().flat_map(|(_, members, _)| members);
        let of_members = BTreeMap::from_iter(
            members.filter_map(|own| Some((own.id, Mark::of(report, class, own.id)?))),
        );
        let strangers = class.people.iter().filter(|person| !of_members.contains_key(&person.id));
        let of_strangers = strangers
            .filter_map(|own| own.course_id.clone().zip(Mark::of(report, class, own.id)))
            .collect();
        Marks { fingerprint, points_possible: report.points_possible, of_members, of_strangers }
    }

    pub(crate) fn read(db: &Db<'_>) -> Result<Option<Self>> {
        db.json(DOCUMENT)
    }

    pub(super) fn save(&self, db: &Db<'_>) -> Result<()> {
        db.set_json(DOCUMENT, self)
    }

    pub(super) fn made_stale(self) -> Self {
        Marks { fingerprint: String::new(), ..self }
    }

    pub(crate) fn of_member(&self, id: PersonId) -> Option<Mark> {
        self.of_members.get(&id).copied()
    }

    /// Each of these people is a member.
    pub(crate) fn of(&self, people: &[Person]) -> HashMap<PersonId, Mark> {
        people.iter().filter_map(|person| Some((person.id, self.of_member(person.id)?))).collect()
    }

    pub(crate) fn of_strangers(&self, people: &[Person]) -> HashMap<PersonId, Mark> {
        people
            .iter()
            .filter_map(|person| {
                Some((person.id, *self.of_strangers.get(person.course_id.as_ref()?)?))
            })
            .collect()
    }

    /// A line for each student whose grade is not what it was.
    pub(super) fn log_changes(
        &self,
        db: &Db<'_>,
        author: &Author,
        before: &Marks,
        rows: &Rows,
    ) -> Result<()> {
        let words = |mark: Option<&Mark>| match mark
            .and_then(|own| Some((own.points?, own.extra_credit.unwrap_or(0.0))))
        {
            None => "none".into(),
            Some((points, 0.0)) => points.to_string(),
            Some((points, extra)) => format!("{points} with {extra} extra"),
        };
        let members = rows.teams.iter().flat_map(|(_, members, _)| members);
        let of_members = members.map(|own| {
            (own.label(), Some(own.team), [before, self].map(|marks| marks.of_members.get(&own.id)))
        });
        let strangers = self
            .of_strangers
            .keys()
            .chain(before.of_strangers.keys().filter(|key| !self.of_strangers.contains_key(*key)));
        let of_strangers = strangers.map(|key| {
            (key.clone(), None, [before, self].map(|marks| marks.of_strangers.get(key)))
        });
        for (who, team, marks) in of_members.chain(of_strangers) {
            let [old, new] = marks.map(words);
            (old != new)
                .then(|| {
                    db.log(
                        author,
                        team,
                        &format!("graded again: the points of {who} went from {old} to {new}"),
                    )
                })
                .transpose()?;
        }
        Ok(())
    }
}
