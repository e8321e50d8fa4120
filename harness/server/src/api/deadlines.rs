//! The deadline of a lab, or of one section in it.

use serde::{Deserialize, Serialize};
use tank_core::text::first_few;

use super::members::section_named;
use crate::clock;
use crate::error::{Result, invalid};
use crate::http::{Call, Reply};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    /// Empty text is no deadline, or for a section the lab's own.
    time: String,
    /// Without one, the lab's.
    zone: Option<String>,
    #[serde(default)]
    section: String,
}

#[derive(Serialize)]
struct Set {
    deadline: Option<String>,
    message: String,
}

pub(crate) fn set(call: &Call) -> Result<Reply> {
    let Body { time, zone, section } = call.json()?;
    Reply::json(call.lab.store.write(|db| {
        let (lab, held) = (db.settings()?, db.section_deadlines()?);
        let is_first = lab.deadline.is_none() && held.is_empty();
        if zone.is_none() && is_first && lab.zone == "UTC" {
            return Err(invalid!("give the `zone` of that time too, such as Europe/Paris or UTC"));
        }
        let zone = clock::zone(zone.as_ref().unwrap_or(&lab.zone))?
            .iana_name()
            .unwrap_or("UTC")
            .to_owned();
        let (deadline, known) = (
            clock::deadline(&time, &zone)?,
            [db.sections()?, held.keys().cloned().collect()].concat(),
        );
        let (whose, old) = match section_named(&known, &section)? {
            section if section.is_empty() => {
                db.change_settings(|lab| (lab.deadline, lab.zone) = (deadline, zone.clone()))?;
                ("the deadline".into(), lab.deadline)
            }
            section if known.contains(&section) => {
                db.set_section_deadline(&section, deadline)?;
                is_first.then(|| db.change_settings(|lab| lab.zone = zone.clone())).transpose()?;
                (format!("the deadline of the section {section:?}"), held.get(&section).copied())
            }
            section if known.is_empty() => {
                return Err(invalid!(
                    "nobody is in a section {section}; add a gradebook that has sections first"
                ));
            }
            section => {
                return Err(invalid!(
                    "nobody is in a section {section}; choose from {}",
                    first_few(&known)
                ));
            }
        };
        let [old, new] = [old, deadline].map(|time| clock::in_words(time, &zone));
        let text = format!("changed {whose} from {old} to {new}");
        db.log(&call.author()?, None, &text)?;
        Ok(Set { deadline: deadline.map(clock::rfc_3339), message: format!("You {text}.") })
    })?)
}
