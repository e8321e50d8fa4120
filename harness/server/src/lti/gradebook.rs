//! A course's gradebook: its columns, what their cells hold, and scores for them.

use std::collections::HashMap;

use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::client::{Failure, Service, checked_url};
use super::{spec, tag_of};
use crate::app::App;
use crate::clock::{self, Millis};
use crate::error::{Result, refusal};
use crate::store::{Course, KnownColumns, Platform, Settings};

pub(super) const SCORE_SCOPE: &str = spec!("lti-ags/scope/score");
const RESULT_SCOPE: &str = spec!("lti-ags/scope/result.readonly");
pub(super) const SCOPES: [&str; 4] = [
    spec!("lti-ags/scope/lineitem"),
    spec!("lti-ags/scope/lineitem.readonly"),
    RESULT_SCOPE,
    SCORE_SCOPE,
];
const COMMENT: &str = "The reasons are in the lab, under Your grade.";

/// One that a lab should have.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Column {
    label: String,
    score_maximum: f64,
    resource_id: String,
    tag: &'static str,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listed {
    pub id: String,
    pub label: Option<String>,
    resource_id: Option<String>,
}

impl Column {
    pub(super) fn of(app: &App, lab: &Settings, is_extra: bool) -> Result<Self> {
        let (open, tag) = (app.lab(lab.id)?, tag_of(app, lab.id));
        let rubric = &open.core.contest().rubric;
        Ok(match is_extra {
            false => Column {
                label: lab.name.clone(),
                score_maximum: rubric.possible(),
                resource_id: tag,
                tag: "grade",
            },
            true => Column {
                label: format!("{} extra credit", lab.name),
                score_maximum: rubric
                    .extra_credit
                    .iter()
                    .map(|points| points.0)
                    .fold(0.0, f64::max),
                resource_id: format!("{tag}-extra"),
                tag: "extra-credit",
            },
        })
    }

    pub(super) fn maximum(&self) -> f64 {
        self.score_maximum
    }

    /// Its address: the stored one if that is still there, or else the first that was made for it,
    /// or else that of the activity from which the lab was last opened.
    pub(super) fn among(&self, listed: Option<&[Listed]>, known: KnownColumns) -> Option<String> {
        let Some(listed) = listed else { return known.stored.or(known.of_activity) };
        let at = |url: Option<String>| listed.iter().find(|own| Some(&own.id) == url.as_ref());
        let made = listed.iter().find(|own| own.resource_id.as_ref() == Some(&self.resource_id));
        at(known.stored).or(made).or(at(known.of_activity)).map(|own| own.id.clone())
    }
}

/// What a cell holds.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cell {
    user_id: String,
    result_score: Option<f64>,
    result_maximum: Option<f64>,
    comment: Option<String>,
}

impl Cell {
    fn maximum(&self) -> f64 {
        self.result_maximum.filter(|maximum| *maximum > 0.0).unwrap_or(1.0)
    }

    /// Of the maximum, since a teacher can give a column another.
    pub(super) fn share(&self) -> Option<f64> {
        Some(self.result_score? / self.maximum())
    }

    /// A platform may round to hundredths of a point.
    pub(super) fn holds(&self, share: f64) -> bool {
        let rounding = 0.0051 / self.maximum().max(10.0);
        self.share().is_some_and(|own| (own - share).abs() <= rounding)
    }
}

pub(super) struct Post<'a> {
    pub subject: &'a str,
    pub points: f64,
    pub maximum: f64,
    pub before: &'a Cell,
    pub handed_in: Option<Millis>,
    pub is_first: bool,
}

pub(super) struct Gradebook<'a> {
    service: Service<'a>,
    course: &'a Course,
}

/// Moodle's addresses have a query, which must stay at the end.
fn below(column: &str, part: &str) -> Result<Url> {
    let mut url = checked_url(column)?;
    url.set_path(&format!("{}/{part}", url.path().trim_end_matches('/')));
    Ok(url)
}

impl<'a> Gradebook<'a> {
    /// Without the results, a teacher's own grades could not be told from ours.
    pub(super) fn of(app: &'a App, platform: &'a Platform, course: &'a Course) -> Result<Self> {
        let scopes = Vec::from_iter(
            SCOPES.into_iter().filter(|scope| course.details.scopes.iter().any(|own| own == scope)),
        );
        if !(scopes.contains(&SCORE_SCOPE) && scopes.contains(&RESULT_SCOPE)) {
            return Err(refusal!(
                CONFLICT,
                "{} does not let this tool write and read grades; ask the administrator to turn on Assignment and Grade Services for the tool, and then open the activity once",
                course.details.title
            ));
        }
        Ok(Gradebook { service: Service { app, platform, scopes: scopes.join(" ") }, course })
    }

    /// `None` if the platform does not list them.
    pub(super) fn columns(&self) -> Result<Option<Vec<Listed>>, Failure> {
        let Some(url) = &self.course.details.columns_url else { return Ok(None) };
        let pages = self.service.pages::<Vec<Listed>>(
            url,
            "application/vnd.ims.lis.v2.lineitemcontainer+json",
            "a list of columns",
        )?;
        Ok(Some(pages.into_iter().flatten().collect()))
    }

    /// A platform makes a new one each time, so the caller must have looked for it just before.
    pub(super) fn add_column(&self, column: &Column) -> Result<String, Failure> {
        let url = self.course.details.columns_url.as_deref().ok_or_else(|| {
            refusal!(CONFLICT, "the course system lets this tool make no column; let the activity accept grades, and open it once")
        })?;
        let made = self.service.call(
            url,
            "application/vnd.ims.lis.v2.lineitem+json",
            Some(&json!(column)),
        )?;
        Ok(made.json::<Listed>("a column")?.id)
    }

    /// By subject. With one, the platform may leave the others out.
    pub(super) fn cells(
        &self,
        column: &str,
        subject: Option<&str>,
    ) -> Result<HashMap<String, Cell>, Failure> {
        let mut url = below(column, "results")?;
        if let Some(subject) = subject {
            url.query_pairs_mut().append_pair("user_id", subject);
        }
        let pages = self.service.pages::<Vec<Cell>>(
            url.as_str(),
            "application/vnd.ims.lis.v2.resultcontainer+json",
            "a list of grades",
        )?;
        Ok(pages.into_iter().flatten().map(|cell| (cell.user_id.clone(), cell)).collect())
    }

    pub(super) fn post(&self, column: &str, post: &Post<'_>) -> Result<(), Failure> {
        let mut score = json!({
            "userId": post.subject,
            "scoreGiven": post.points,
            "scoreMaximum": post.maximum,
            // Any other words would erase the cell.
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",
            "timestamp": clock::rfc_3339(clock::now()),
        });
        // Canvas adds each comment to the others, and elsewhere it takes the place of a teacher's.
        let is_canvas = self.course.details.is_canvas;
        if !is_canvas || post.is_first {
            let kept = post.before.comment.as_deref().filter(|text| !text.is_empty() && !is_canvas);
            score["comment"] = kept.unwrap_or(COMMENT).into();
        }
        if is_canvas {
            // A teacher may fill an empty cell just now. On a full one, this key would keep an old grade
            // of ours that a teacher once touched, while the result showed the new one.
            let is_empty = post.before.share().is_none();
            score["https://canvas.instructure.com/lti/submission"] =
                json!({ "new_submission": post.is_first, "prioritize_non_tool_grade": is_empty });
            score["submission"] = post.handed_in.map_or(
                Value::Object(Default::default()),
                |time| json!({ "submittedAt": clock::rfc_3339(time) }),
            );
        }
        self.service
            .call(
                below(column, "scores")?.as_str(),
                "application/vnd.ims.lis.v1.score+json",
                Some(&score),
            )
            .map(drop)
    }
}
