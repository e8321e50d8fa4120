//! Who is signed in. What a full disk cannot take is held in memory, so people can still come and go.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use tank_arena::lock;

use crate::clock::{self, HOUR, Millis};
use crate::error::Result;
use crate::store::{MAX_SESSIONS_FOR_A_PERSON, Session, Store};
use crate::tokens;

pub(crate) const REMEMBERED_LIFE: Millis = 180 * 24 * HOUR;
/// A browser that restores its tabs keeps its cookies too, so the server ends these as well.
const LIFE: Millis = 12 * HOUR;

/// Sessions are known by their hashes.
#[derive(Default)]
pub(crate) struct Sessions {
    unsaved: Mutex<HashMap<String, Session>>,
    /// Those that are still in the database.
    ended: Mutex<HashSet<String>>,
}

impl Sessions {
    /// Gives the secret for the cookie.
    pub(crate) fn start(&self, store: &Store, token: &str, is_remembered: bool) -> Result<String> {
        let secret = tokens::fresh()?;
        let id = tokens::hash(&secret);
        let session = Session { token: token.into(), began: clock::now(), is_remembered };
        match store.write(|db| db.start_session(&id, &session)) {
            Err(error) if error.is_disk_full() => self.hold(id, session),
            saved => saved?,
        }
        Ok(secret)
    }

    fn hold(&self, id: String, session: Session) {
        let mut unsaved = lock(&self.unsaved);
        let own = unsaved.iter().filter(|(_, other)| other.token == session.token);
        if own.clone().count() >= MAX_SESSIONS_FOR_A_PERSON
            && let Some(oldest) = own.min_by_key(|(_, other)| other.began).map(|(id, _)| id.clone())
        {
            unsaved.remove(&oldest);
        }
        unsaved.insert(id, session);
    }

    /// `None` if it has ended.
    pub(crate) fn find(&self, store: &Store, id: &str) -> Result<Option<Session>> {
        if lock(&self.ended).contains(id) {
            return Ok(None);
        }
        let unsaved = lock(&self.unsaved).get(id).cloned();
        let session = if unsaved.is_some() { unsaved } else { store.read(|db| db.session(id))? };
        let life = |session: &Session| if session.is_remembered { REMEMBERED_LIFE } else { LIFE };
        Ok(session.filter(|session| clock::now() < session.began + life(session)))
    }

    /// It cannot fail, since whoever signs out may walk away without looking.
    pub(crate) fn end(&self, store: &Store, id: &str) {
        lock(&self.unsaved).remove(id);
        if store.write(|db| db.end_session(id)).is_err() {
            lock(&self.ended).insert(id.into());
        }
    }

    /// For when the stored sessions of this person have been ended.
    pub(crate) fn end_unsaved(&self, token: &str) {
        lock(&self.unsaved).retain(|_, session| session.token != token);
    }
}
