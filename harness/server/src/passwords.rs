//! Hashing passwords with Argon2id, and the limits on guessing them.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tank_arena::lock;
use tank_core::text::{folded, printable, single_spaced};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, invalid};
use crate::store::Password;
use crate::tokens;

const MIN_PASSWORD_CHARS: usize = 10;
const MAX_PASSWORD_CHARS: usize = 200;
const MAX_USER_CHARS: usize = 100;
const MAX_WAITING: usize = 500;
const MAX_GUESSES: u32 = 10;
const GUESS_WINDOW: Duration = Duration::from_secs(300);

struct Guesses {
    first: Instant,
    wrong: u32,
}

/// By the hash of a user name. Each entry took a hash to make, so the window bounds their number.
type GuessesByUser = HashMap<String, Guesses>;

/// One hash is made at a time, since each takes 19 MiB and a core.
pub(crate) struct Passwords {
    turn: Mutex<GuessesByUser>,
    waiting: Semaphore,
}

/// A user name as it is stored.
pub(crate) fn user_name(typed: &str) -> String {
    printable(&single_spaced(typed)).into_owned()
}

fn guess_key(user: &str) -> String {
    tokens::hash(&folded(user))
}

/// Keyboards spell accents in two ways, so passwords are compared in one.
fn composed(password: &str) -> String {
    password.nfc().collect()
}

fn hash(password: &str) -> Result<String> {
    let mut salt = [0; 16];
    getrandom::fill(&mut salt)?;
    Ok(Argon2::default().hash_password_with_salt(composed(password).as_bytes(), &salt)?.to_string())
}

impl Passwords {
    pub(crate) fn new() -> Self {
        Passwords { turn: Mutex::default(), waiting: Semaphore::new(MAX_WAITING) }
    }

    fn in_turn<T>(&self, work: impl FnOnce(&mut GuessesByUser) -> Result<T>) -> Result<T> {
        let place = self.waiting.try_acquire();
        let _place = place.map_err(|_| Error::too_many("many people are signing in", 5))?;
        work(&mut lock(&self.turn))
    }

    /// Checks and hashes a new password, for the owner of `token`.
    pub(crate) fn choose(&self, token: &str, user: &str, password: &str) -> Result<Password> {
        let user = user_name(user);
        if !(1..=MAX_USER_CHARS).contains(&user.chars().count()) {
            return Err(invalid!("give a user name of 1 to {MAX_USER_CHARS} characters"));
        }
        if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count())
            || folded(password) == folded(&user)
        {
            return Err(invalid!(
                "give a password of {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters that is not your user name"
            ));
        }
        Ok(Password { token: token.into(), user, hash: self.in_turn(|_| hash(password))? })
    }

    /// For a password that has just been stored, which the earlier guesses were not for.
    pub(crate) fn forget_guesses(&self, user: &str) {
        lock(&self.turn).remove(&guess_key(user));
    }

    /// A user who does not exist takes as long, and has the same limit, so that nothing shows who does.
    pub(crate) fn is_right(
        &self,
        user: &str,
        typed: &str,
        stored: Option<&Password>,
    ) -> Result<bool> {
        self.in_turn(|all| {
            all.retain(|_, guesses| guesses.first.elapsed() < GUESS_WINDOW);
            let key = guess_key(user);
            let guesses =
                all.entry(key.clone()).or_insert(Guesses { first: Instant::now(), wrong: 0 });
            if guesses.wrong >= MAX_GUESSES {
                let wait = GUESS_WINDOW.saturating_sub(guesses.first.elapsed()).as_secs() + 1;
                let cause = format!("there were {MAX_GUESSES} wrong passwords for this user name");
                return Err(Error::too_many(&cause, wait));
            }
            let is_right = match stored {
                Some(stored) => Argon2::default()
                    .verify_password(composed(typed).as_bytes(), &*stored.hash)
                    .is_ok(),
                None => hash(typed).map(|_| false)?,
            };
            guesses.wrong += 1;
            if is_right {
                all.remove(&key);
            }
            Ok(is_right)
        })
    }
}
