//! The signed message with which a platform sends a person here.

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, Validation};
use serde_json::Value;

use super::people::{identity, is_teacher};
use super::{VERSION, short, spec, tag_of};
use crate::app::App;
use crate::error::{Error, Result, refusal};
use crate::store::{Course, CourseDetails, Db, Identity, Platform, Settings};

/// How far two clocks may differ.
const LEEWAY_SECONDS: u64 = 30;
/// The standard's limit for an id.
const MAX_ID_BYTES: usize = 255;
const GRADEBOOK: &str = spec!("lti-ags/claim/endpoint");

/// Its signature and its claims have been checked. Its course may still be a stranger's.
pub(crate) struct Launch {
    pub platform: Platform,
    pub deployment: String,
    pub context: String,
    pub details: CourseDetails,
    pub identity: Identity,
    /// For a teacher who is to choose a lab.
    pub deep_link: Option<Value>,
    /// What the activity calls its lab.
    lab: Option<String>,
    /// The activity's own.
    column: Option<String>,
}

fn refuse(cause: impl std::fmt::Display) -> Error {
    refusal!(
        FORBIDDEN,
        "this launch was refused, since {cause}. Open the activity again, and tell your instructor if this stays"
    )
}

fn verified_claims(app: &App, platform: &Platform, token: &str) -> Result<Value> {
    let own = &platform.registration;
    let header =
        jsonwebtoken::decode_header(token).ok().filter(|header| header.alg == Algorithm::RS256);
    let header =
        header.ok_or_else(|| refuse("its token is not signed with the algorithm RS256"))?;
    let mut validation = Validation::new(Algorithm::RS256);
    validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
    validation.set_issuer(&[&own.issuer]);
    validation.set_audience(&[&own.client_id]);
    (validation.leeway, validation.validate_nbf) = (LEEWAY_SECONDS, true);
    let open = |key: &_| match jsonwebtoken::decode::<Value>(token, key, &validation) {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidSignature) => None,
        opened => Some(opened),
    };
    let opened = app.lti.platform_keys.open(app, platform, header.kid.as_deref(), open)?;
    let opened =
        opened.ok_or_else(|| refuse("its signature fits none of the course system's keys"))?;
    opened.map(|token| token.claims).map_err(|error| match error.kind() {
        ErrorKind::ExpiredSignature => {
            refuse("its token has expired, or the clock of one of the two servers is wrong")
        }
        ErrorKind::ImmatureSignature => {
            refuse("its token is from the future, so the clock of one of the two servers is wrong")
        }
        ErrorKind::InvalidIssuer => refuse("its issuer is not the registered one"),
        ErrorKind::InvalidAudience => refuse("its audience is not our client id"),
        _ => refuse(format_args!("its token is not whole ({})", short(&error.to_string()))),
    })
}

fn id<'a>(value: &'a Value, what: &str) -> Result<&'a str> {
    let id = value.as_str().filter(|text| (1..=MAX_ID_BYTES).contains(&text.len()));
    id.ok_or_else(|| refuse(format_args!("it names no {what}")))
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn texts(value: &Value) -> Vec<String> {
    value.as_array().into_iter().flatten().filter_map(text).collect()
}

impl Launch {
    pub(crate) fn read(app: &App, platform: Platform, token: &str, nonce: &str) -> Result<Self> {
        let (claims, own) = (verified_claims(app, &platform, token)?, &platform.registration);
        let deployment = id(&claims[spec!("lti/claim/deployment_id")], "deployment")?;
        let latest = (jsonwebtoken::get_current_timestamp() + LEEWAY_SECONDS) as f64;
        let is_for_us = claims
            .get("azp")
            .map_or(texts(&claims["aud"]).len() <= 1, |party| *party == own.client_id);
        for (holds, otherwise) in [
            (claims["nonce"] == nonce, "its nonce is not that of this login"),
            (claims["iss"] == own.issuer, "its issuer is not the registered one"),
            (is_for_us, "its audience is another tool"),
            (
                claims["iat"].as_f64().is_some_and(|time| time <= latest),
                "its token has no time, or is from the future",
            ),
            (claims[spec!("lti/claim/version")] == VERSION, "its version of LTI is not 1.3.0"),
            (
                own.deployment_id.is_empty() || own.deployment_id == deployment,
                &format!("its deployment, {}, is not the registered one", short(deployment)),
            ),
        ] {
            holds.then_some(()).ok_or_else(|| refuse(otherwise))?;
        }
        let deep_link = match claims[spec!("lti/claim/message_type")].as_str() {
            Some("LtiResourceLinkRequest") => {
                id(&claims[spec!("lti/claim/resource_link")]["id"], "activity").map(|_| None)?
            }
            Some("LtiDeepLinkingRequest") => {
                Some(claims[spec!("lti-dl/claim/deep_linking_settings")].clone())
            }
            _ => return Err(refuse("its type of message is not one that this tool takes")),
        };
        let is_teacher = is_teacher(&texts(&claims[spec!("lti/claim/roles")]));
        let is_teacher = is_teacher
            .ok_or_else(|| refuse("you are neither a student nor a teacher in that course"))?;
        // A teacher can set custom parameters, so none of those says who somebody is.
        let ids = [
            &claims[spec!("lti/claim/lis")]["person_sourcedid"],
            &claims["email"],
            &claims[spec!("lti/claim/ext")]["user_username"],
        ];
        let context = &claims[spec!("lti/claim/context")];
        let context_id = id(&context["id"], "course")?;
        Ok(Launch {
            identity: identity(id(&claims["sub"], "person")?, &claims, ids, is_teacher),
            details: CourseDetails {
                title: short(
                    context["title"].as_str().or(context["label"].as_str()).unwrap_or(context_id),
                ),
                roster_url: text(
                    &claims[spec!("lti-nrps/claim/namesroleservice")]["context_memberships_url"],
                ),
                columns_url: text(&claims[GRADEBOOK]["lineitems"]),
                scopes: texts(&claims[GRADEBOOK]["scope"]),
                is_canvas: claims[spec!("lti/claim/tool_platform")]["product_family_code"]
                    == "canvas",
            },
            lab: text(&claims[spec!("lti/claim/custom")]["lab"]),
            column: text(&claims[GRADEBOOK]["lineitem"]),
            deployment: deployment.into(),
            context: context_id.into(),
            deep_link,
            platform,
        })
    }

    /// Some launches leave a service out, so what is known of it stays.
    pub(crate) fn describe(&self, db: &Db<'_>, course: &Course) -> Result<Course> {
        let (mut new, old) = (self.details.clone(), course.details.clone());
        (new.roster_url, new.columns_url) =
            (new.roster_url.or(old.roster_url), new.columns_url.or(old.columns_url));
        new.scopes = if new.scopes.is_empty() { old.scopes } else { new.scopes };
        db.describe_course(course.id, &new)?;
        Ok(Course { details: new, ..course.clone() })
    }

    /// `None` if the activity does not say which it means. A lab that has no column gets the activity's.
    pub(crate) fn lab(&self, app: &App, db: &Db<'_>, course: i64) -> Result<Option<Settings>> {
        let labs = db.labs()?;
        let of_column =
            self.column.as_ref().map(|url| db.lab_of_column(course, url)).transpose()?.flatten();
        let lab = match &self.lab {
            Some(word) => {
                labs.into_iter().find(|lab| tag_of(app, lab.id) == *word).or(db.lab_named(word)?)
            }
            None => labs.iter().find(|lab| labs.len() == 1 || of_column == Some(lab.id)).cloned(),
        };
        if let (Some(lab), Some(url)) = (&lab, &self.column)
            && of_column != Some(lab.id)
        {
            db.of_lab(lab.id).note_activity(course, url)?;
            of_column
                .map(|former| db.of_lab(former).set_column(course, false, None))
                .transpose()?;
            let db = db.of_lab(lab.id);
            db.column(course, false)?
                .is_none()
                .then(|| db.set_column(course, false, Some(url)))
                .transpose()?;
        }
        Ok(lab)
    }
}
