//! The keys with which platforms sign. They are fetched again when they are old, or do not fit.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jsonwebtoken::DecodingKey;
use reqwest::Method;
use serde::Deserialize;
use tank_arena::lock;

use super::client::send;
use crate::app::App;
use crate::error::{Error, Result, refusal};
use crate::store::Platform;

/// So long can a key still work after the platform has withdrawn it.
const LIFE: Duration = Duration::from_secs(600);
/// Anyone can send a launch that no key fits.
const MAX_FETCHES_A_MINUTE: usize = 20;
const MAX_KEYS: usize = 32;

/// One of another kind lacks the numbers.
#[derive(Deserialize)]
struct PublicKey {
    kid: Option<String>,
    n: Option<String>,
    e: Option<String>,
}

#[derive(Default)]
struct Held {
    keys: Vec<(Option<String>, DecodingKey)>,
    fetched: Option<Instant>,
    tries: VecDeque<Instant>,
}

#[derive(Default)]
pub(super) struct PlatformKeys(Mutex<HashMap<i64, Arc<Mutex<Held>>>>);

pub(super) fn fetch(app: &App, platform: &Platform) -> Result<Vec<(Option<String>, DecodingKey)>> {
    #[derive(Deserialize)]
    struct Set {
        keys: Vec<PublicKey>,
    }
    let request =
        app.lti.client.request_to(platform, Method::GET, &platform.registration.jwks_url)?;
    let answer = send(request).map_err(|failure| {
        refusal!(BAD_GATEWAY, "the course system's keys could not be fetched: {}", failure.error)
    })?;
    let usable = |PublicKey { kid, n, e }| {
        let key =
            DecodingKey::from_rsa_components(n?.trim_end_matches('='), e?.trim_end_matches('='));
        Some((kid, key.ok()?))
    };
    let keys = Vec::from_iter(
        answer.json::<Set>("a set of keys")?.keys.into_iter().filter_map(usable).take(MAX_KEYS),
    );
    match keys.is_empty() {
        true => Err(refusal!(
            BAD_GATEWAY,
            "the course system lists no RSA key; check the address of its keys"
        )),
        false => Ok(keys),
    }
}

impl PlatformKeys {
    pub(super) fn forget(&self, platform: i64) {
        lock(&self.0).remove(&platform);
    }

    /// What `open` gives for the first key of this name that fits. `None` if none does.
    pub(super) fn open<T>(
        &self,
        app: &App,
        platform: &Platform,
        kid: Option<&str>,
        open: impl Fn(&DecodingKey) -> Option<T>,
    ) -> Result<Option<T>> {
        let own = Arc::clone(lock(&self.0).entry(platform.id).or_default());
        // It stays locked, so that a whole class which comes at once causes one request.
        let mut held = lock(&own);
        let try_all = |held: &Held| {
            held.keys
                .iter()
                .filter(|(name, _)| kid.is_none() || name.as_deref() == kid)
                .find_map(|(_, key)| open(key))
        };
        let is_fresh = held.fetched.is_some_and(|time| time.elapsed() < LIFE);
        if let Some(opened) = is_fresh.then(|| try_all(&held)).flatten() {
            return Ok(Some(opened));
        }
        while held.tries.pop_front_if(|time| time.elapsed().as_secs() >= 60).is_some() {}
        if held.tries.len() >= MAX_FETCHES_A_MINUTE {
            return match is_fresh {
                true => Ok(None),
                false => Err(Error::too_many(
                    "the course system's keys could not be fetched just now",
                    60,
                )),
            };
        }
        held.tries.push_back(Instant::now());
        (held.keys, held.fetched) = (fetch(app, platform)?, Some(Instant::now()));
        Ok(try_all(&held))
    }
}
