//! LTI 1.3: launches from a course system, its roster, and grades for its gradebook.
//!
//! Only `client` makes requests, and only to a platform that an instructor has registered.

mod client;
pub(crate) mod deep_link;
mod gradebook;
mod key;
pub(crate) mod launch;
mod login;
pub(crate) mod people;
mod platform_keys;
pub(crate) mod preview;
pub(crate) mod registration;
pub(crate) mod roster;
pub(crate) mod sender;

use std::collections::HashMap;
use std::sync::Mutex;

pub(crate) use client::unknown_origin;
pub(crate) use key::Key;
pub(crate) use login::LOGIN_SECONDS;
use serde::Serialize;
use tank_arena::lock;

use crate::app::App;
use crate::bell::Bell;
use crate::clock::{self, Millis};
use crate::error::Result;
use crate::store::LabId;
use crate::tokens;

/// The start of the names of the standard's claims and scopes.
macro_rules! spec {
    ($rest:literal) => {
        concat!("https://purl.imsglobal.org/spec/", $rest)
    };
}
use spec;

const VERSION: &str = "1.3.0";

pub(crate) struct Lti {
    pub logins: login::Logins,
    pub bell: Bell,
    client: client::Client,
    platform_keys: platform_keys::PlatformKeys,
    /// By platform. Anyone can cause one, so they are not written to the disk.
    refusals: Mutex<HashMap<i64, Refused>>,
}

/// The last launch that was.
#[derive(Clone, Serialize)]
pub(crate) struct Refused {
    #[serde(serialize_with = "clock::serialize")]
    time: Millis,
    cause: String,
}

impl Lti {
    pub(crate) fn new() -> Result<Self> {
        Ok(Lti {
            logins: login::Logins::new()?,
            bell: Bell::default(),
            client: Default::default(),
            platform_keys: Default::default(),
            refusals: Mutex::default(),
        })
    }

    pub(crate) fn note_refusal(&self, platform: i64, cause: &str) {
        lock(&self.refusals).insert(platform, Refused { time: clock::now(), cause: cause.into() });
    }

    pub(crate) fn last_refusal(&self, platform: i64) -> Option<Refused> {
        lock(&self.refusals).get(&platform).cloned()
    }

    /// For when its registration has changed.
    pub(crate) fn forget(&self, platform: i64) {
        self.client.forget_tokens(platform);
        self.platform_keys.forget(platform);
        lock(&self.refusals).remove(&platform);
    }
}

/// What a course system calls a lab. It outlasts a new name, and means nothing to another server.
fn tag_of(app: &App, lab: LabId) -> String {
    format!("{}-{lab}", &tokens::hash(&format!("lti {}", app.cookie_seed))[..8])
}

/// A platform's own words, fit for a page, a log and the database.
fn short(text: &str) -> String {
    const MAX_CHARS: usize = 200;
    let text = tank_core::text::single_spaced(text);
    tank_core::text::printable(&text).chars().take(MAX_CHARS).collect()
}
