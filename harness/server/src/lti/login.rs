//! The secrets between the steps of a launch. Each works once, and a restart ends all of them.

use std::collections::HashMap;
use std::sync::Mutex;

use jsonwebtoken::{
    Algorithm, DecodingKey, EncodingKey, Header, Validation, get_current_timestamp,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tank_arena::lock;

use crate::error::Result;
use crate::tokens;

/// A person may have to sign in to the platform on the way.
pub(crate) const LOGIN_SECONDS: u64 = 600;

/// Anyone can begin a login, so the browser carries it, signed, and the server keeps only the used ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sealed<T> {
    pub own: T,
    pub nonce: String,
    exp: u64,
}

/// The `state` of OpenID Connect.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    pub platform: i64,
}

/// It takes a person from the framed page to a tab of their own.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub member: i64,
    pub path: String,
}

pub(crate) struct Logins {
    secret: String,
    /// Nonces, with their ends.
    used: Mutex<HashMap<String, u64>>,
}

impl Logins {
    pub(super) fn new() -> Result<Self> {
        Ok(Logins { secret: tokens::fresh()? + &tokens::fresh()?, used: Mutex::default() })
    }

    /// Gives the text and its nonce.
    fn seal(&self, own: impl Serialize) -> Result<(String, String)> {
        let sealed =
            Sealed { own, nonce: tokens::fresh()?, exp: get_current_timestamp() + LOGIN_SECONDS };
        let key = EncodingKey::from_secret(self.secret.as_bytes())?;
        Ok((jsonwebtoken::encode(&Header::new(Algorithm::HS256), &sealed, &key)?, sealed.nonce))
    }

    fn open<T: DeserializeOwned>(&self, text: &str) -> Option<Sealed<T>> {
        let key = DecodingKey::from_secret(self.secret.as_bytes()).ok()?;
        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = 0;
        Some(jsonwebtoken::decode(text, &key, &validation).ok()?.claims)
    }

    /// Gives the state and its nonce.
    pub(crate) fn begin(&self, platform: i64) -> Result<(String, String)> {
        self.seal(State { platform })
    }

    pub(crate) fn state(&self, text: &str) -> Option<Sealed<State>> {
        self.open(text)
    }

    pub(crate) fn give_ticket(&self, member: i64, path: String) -> Result<String> {
        Ok(self.seal(Ticket { member, path })?.0)
    }

    pub(crate) fn ticket(&self, text: &str) -> Option<Sealed<Ticket>> {
        self.open(text)
    }

    /// Says whether this was its first use, and in time.
    pub(crate) fn use_up<T>(&self, sealed: &Sealed<T>) -> bool {
        let (mut used, now) = (lock(&self.used), get_current_timestamp());
        used.retain(|_, end| *end >= now);
        sealed.exp >= now && used.insert(sealed.nonce.clone(), sealed.exp).is_none()
    }
}
