//! The answers from which a teacher chooses a lab, inside the course system.

use serde::Serialize;
use serde_json::{Value, json};

use super::client::checked_url;
use super::gradebook::{Column, Gradebook};
use super::launch::Launch;
use super::{Key, VERSION, spec, tag_of};
use crate::app::App;
use crate::clock;
use crate::error::{Result, invalid};
use crate::store::{Course, Settings};

const ANSWER_SECONDS: u64 = 1_800;

/// All answers are signed at once. So the frame needs no cookie, and the address for them, which
/// holds the teacher's session key, is never stored.
#[derive(Serialize)]
pub(crate) struct Choices {
    return_url: String,
    labs: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    name: String,
    is_open: bool,
    with_column: String,
    /// Only if the lab has one already.
    without_column: Option<String>,
}

pub(crate) fn choices(
    app: &App,
    launch: &Launch,
    course: &Course,
    settings: &Value,
) -> Result<Choices> {
    let return_url = checked_url(settings["deep_link_return_url"].as_str().unwrap_or_default())
        .map_err(|_| {
            invalid!(
                "the course system gave no safe address for the answer; tell its administrator"
            )
        })?;
    let (key, own) = (Key::of(app)?, &launch.platform.registration);
    // Choosing must work even while the gradebook cannot be reached.
    let listed = Gradebook::of(app, &launch.platform, course)
        .and_then(|book| book.columns().map_err(|failure| failure.error));
    let answer = |item: &Value| {
        let mut claims = json!({
            "iss": own.client_id,
            "aud": own.issuer,
            spec!("lti/claim/deployment_id"): launch.deployment,
            spec!("lti/claim/message_type"): "LtiDeepLinkingResponse",
            spec!("lti/claim/version"): VERSION,
            spec!("lti-dl/claim/content_items"): [item],
        });
        if let Some(data) = settings.get("data") {
            claims[spec!("lti-dl/claim/data")] = data.clone();
        }
        key.sign(claims, "nonce", ANSWER_SECONDS)
    };
    let choice = |lab: Settings| {
        let column = Column::of(app, &lab, false)?;
        let known = app.store.of_lab(lab.id).read(|db| db.known_columns(course.id, false))?;
        let has_column =
            column.among(listed.as_ref().ok().and_then(Option::as_deref), known).is_some();
        let mut item = json!({
            "type": "ltiResourceLink",
            "title": lab.name,
            "url": format!("{}/lti/launch", app.url),
            "custom": { "lab": tag_of(app, lab.id) },
            "window": { "targetName": "_blank" },
        });
        if let Some(deadline) = lab.deadline {
            item["submission"] = json!({ "endDateTime": clock::rfc_3339(deadline) });
        }
        let without_column = has_column.then(|| answer(&item)).transpose()?;
        item["lineItem"] = json!(column);
        Ok(Choice {
            is_open: lab.is_open(),
            name: lab.name,
            with_column: answer(&item)?,
            without_column,
        })
    };
    let labs = app.store.read(|db| db.labs())?.into_iter().map(choice).collect::<Result<_>>()?;
    Ok(Choices { return_url: return_url.into(), labs })
}
