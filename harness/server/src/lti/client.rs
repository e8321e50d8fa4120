//! Requests to a platform, each within limits of place, time and size.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use reqwest::blocking::{self, RequestBuilder, Response};
use reqwest::{Method, StatusCode, Url, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tank_arena::lock;

use super::{Key, short};
use crate::app::App;
use crate::error::{Error, Result, invalid, refusal};
use crate::outgoing::{is_loopback, is_private};
use crate::store::Platform;

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_REPLY_BYTES: u64 = 8 << 20;
/// For all pages of one list.
const LIST_TIMEOUT: Duration = Duration::from_secs(180);
const MAX_LIST_BYTES: usize = 32 << 20;
const MAX_PAGES: usize = 1_000;
const ASSERTION_SECONDS: u64 = 240;
const MAX_TOKEN_LIFE: Duration = Duration::from_secs(3_600);

#[derive(Default)]
pub(super) struct Client {
    /// One for this machine, which no proxy can reach, and one for others. Each has a thread.
    http: [OnceLock<blocking::Client>; 2],
    /// By platform and scopes, each with its end.
    tokens: Mutex<HashMap<(i64, String), (String, Instant)>>,
}

/// Why a request came to nothing.
pub(super) struct Failure {
    /// `None` unless a service itself said no.
    pub status: Option<StatusCode>,
    pub error: Error,
}

impl<T: Into<Error>> From<T> for Failure {
    fn from(error: T) -> Self {
        Failure { status: None, error: error.into() }
    }
}

pub(super) struct Answer {
    pub body: Vec<u8>,
    /// The address of the next page.
    next: Option<String>,
}

impl Answer {
    pub(super) fn json<T: DeserializeOwned>(&self, what: &str) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(|error| {
            refusal!(
                BAD_GATEWAY,
                "the course system's answer is not {what} ({}); check its addresses",
                short(&error.to_string())
            )
        })
    }
}

/// An address that tokens and grades may travel to.
pub(super) fn checked_url(text: &str) -> Result<Url> {
    const MAX_BYTES: usize = 2_000;
    let is_plain = |url: &Url| {
        url.username().is_empty() && url.password().is_none() && text.len() <= MAX_BYTES
    };
    Url::parse(text).ok().filter(is_private).filter(is_plain).ok_or_else(|| {
        invalid!(
            "{:?} cannot be a course system's address; give a whole one that starts with https://",
            short(text)
        )
    })
}

pub(super) fn origin_of(text: &str) -> Option<String> {
    Some(Url::parse(text).ok()?.origin().ascii_serialization()).filter(|origin| origin != "null")
}

/// The site of `url`, if the platform is not registered with it.
pub(crate) fn unknown_origin(platform: &Platform, url: &str) -> Option<String> {
    let own = &platform.registration;
    let mut known =
        [&own.issuer, &own.auth_url, &own.token_url, &own.jwks_url].into_iter().chain(&own.origins);
    match origin_of(url) {
        None => Some(short(url)),
        origin => origin.filter(|origin| !known.any(|own| origin_of(own).as_ref() == Some(origin))),
    }
}

impl Client {
    /// The caller must know that an instructor chose this address.
    pub(super) fn request(&self, method: Method, url: &str) -> Result<RequestBuilder> {
        let url = checked_url(url)?;
        let held = &self.http[usize::from(is_loopback(&url))];
        if held.get().is_none() {
            let builder = crate::http_client(TIMEOUT);
            let _ = held.set(if is_loopback(&url) { builder.no_proxy() } else { builder }.build()?);
        }
        // This limit, unlike the client's own, covers the whole of a body that comes slowly.
        Ok(held.wait().request(method, url).timeout(TIMEOUT))
    }

    pub(super) fn request_to(
        &self,
        platform: &Platform,
        method: Method,
        url: &str,
    ) -> Result<RequestBuilder> {
        match unknown_origin(platform, url) {
            None => self.request(method, url),
            Some(origin) => Err(refusal!(
                CONFLICT,
                "the course system names a service at {origin}, which is not one of its registered addresses, so that was not called. \
                If it is your school's own, allow it on the page Course system"
            )),
        }
    }

    pub(super) fn forget_tokens(&self, platform: i64) {
        lock(&self.tokens).retain(|(own, _), _| *own != platform);
    }
}

pub(super) fn send(request: RequestBuilder) -> Result<Answer, Failure> {
    let (client, request) = request.build_split();
    let request = request?;
    // The rest of an address may hold a secret.
    let site = request.url().origin().ascii_serialization();
    let no_answer = |error: anyhow::Error| {
        refusal!(
            BAD_GATEWAY,
            "{site} gave no whole answer ({}); check the address, and that this server may reach it",
            error.root_cause()
        )
    };
    let mut response =
        client.execute(request).map_err(|error| no_answer(error.without_url().into()))?;
    let mut body = Vec::new();
    (&mut response)
        .take(MAX_REPLY_BYTES + 1)
        .read_to_end(&mut body)
        .map_err(|error| no_answer(error.into()))?;
    if !response.status().is_success() {
        return Err(refused(&site, &response, &body));
    } else if body.len() as u64 > MAX_REPLY_BYTES {
        return Err(refusal!(
            BAD_GATEWAY,
            "{site} answered with over {} MiB, which is the limit; check the address",
            MAX_REPLY_BYTES >> 20
        )
        .into());
    }
    Ok(Answer { body, next: next_page(&response)? })
}

fn refused(site: &str, response: &Response, body: &[u8]) -> Failure {
    let status = response.status();
    // Moodle tells some causes only there.
    let phrase = response
        .extensions()
        .get::<hyper::ext::ReasonPhrase>()
        .map(|own| String::from_utf8_lossy(own.as_bytes()));
    let phrase = phrase.as_deref().or(status.canonical_reason()).unwrap_or_default();
    let json = serde_json::from_slice::<Value>(body).unwrap_or_default();
    let said = ["/error_description", "/error", "/errors/message", "/message"]
        .into_iter()
        .find_map(|key| json.pointer(key)?.as_str());
    let words = Vec::from_iter([phrase.split('{').next(), said].into_iter().flatten().map(short))
        .join(": ");
    let retry_after = response
        .headers()
        .get(header::RETRY_AFTER)
        .and_then(|value| value.to_str().ok()?.parse().ok());
    let error = refusal!(BAD_GATEWAY, "{site} answered {} ({words})", status.as_u16());
    Failure { status: Some(status), error: Error { retry_after, ..error } }
}

/// A header that cannot be read is an error, since a list that is cut short would look whole.
fn next_page(response: &Response) -> Result<Option<String>> {
    let unreadable = || {
        refusal!(
            BAD_GATEWAY,
            "the course system's link to its next page cannot be read; tell its administrator"
        )
    };
    for line in response.headers().get_all(header::LINK) {
        // An address may have commas, but no angle brackets.
        for link in line.to_str().map_err(|_| unreadable())?.split('<').skip(1) {
            let (url, rest) = link.split_once('>').ok_or_else(unreadable)?;
            let mut keys = rest.split([';', ',']).filter_map(|key| key.split_once('='));
            if keys.any(|(key, words)| {
                key.trim() == "rel" && words.split(['"', ' ']).any(|word| word == "next")
            }) {
                return Ok(Some(response.url().join(url).map_err(|_| unreadable())?.into()));
            }
        }
    }
    Ok(None)
}

/// One of a platform's services.
pub(super) struct Service<'a> {
    pub app: &'a App,
    pub platform: &'a Platform,
    /// With spaces between them.
    pub scopes: String,
}

impl Service<'_> {
    pub(super) fn token(&self) -> Result<String> {
        #[derive(Deserialize)]
        struct Granted {
            access_token: String,
            expires_in: Option<u64>,
        }
        let (client, own, key) = (
            &self.app.lti.client,
            &self.platform.registration,
            (self.platform.id, self.scopes.clone()),
        );
        if let Some((token, _)) =
            lock(&client.tokens).get(&key).filter(|(_, end)| Instant::now() < *end)
        {
            return Ok(token.clone());
        }
        let audience = if own.audience.is_empty() { &own.token_url } else { &own.audience };
        let claims = json!({ "iss": own.client_id, "sub": own.client_id, "aud": audience });
        let request = client.request_to(self.platform, Method::POST, &own.token_url)?.form(&[
            ("grant_type", "client_credentials"),
            ("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"),
            ("client_assertion", &Key::of(self.app)?.sign(claims, "jti", ASSERTION_SECONDS)?),
            ("scope", &self.scopes),
        ]);
        let answer = send(request).map_err(|Failure { status, error }| {
            let advice = match status.map(|status| status.as_u16()) {
                Some(404) => ". Moodle does that when it will not fetch our key from this address; ask its administrator to paste the public key from the page Course system",
                Some(400..=403) => "; ask its administrator whether the tool is active, has our key, and may use the gradebook and the roster",
                _ => "",
            };
            Error { message: format!("the course system gave no access token: {error}{advice}"), ..error }
        })?;
        let Granted { access_token, expires_in } = answer.json("an access token")?;
        let life = expires_in.map_or(MAX_TOKEN_LIFE, Duration::from_secs).min(MAX_TOKEN_LIFE);
        lock(&client.tokens).insert(key, (access_token.clone(), Instant::now() + life / 2));
        Ok(access_token)
    }

    /// With a `body`, it is a POST. `kind` is the media type of that, or else of the answer.
    pub(super) fn call(
        &self,
        url: &str,
        kind: &str,
        body: Option<&Value>,
    ) -> Result<Answer, Failure> {
        let client = &self.app.lti.client;
        let once = || {
            let request = match body {
                None => {
                    client.request_to(self.platform, Method::GET, url)?.header(header::ACCEPT, kind)
                }
                Some(body) => client
                    .request_to(self.platform, Method::POST, url)?
                    .header(header::CONTENT_TYPE, kind)
                    .body(body.to_string()),
            };
            send(request.bearer_auth(self.token()?))
        };
        once().or_else(|failure| match failure.status {
            Some(StatusCode::UNAUTHORIZED) => {
                client.forget_tokens(self.platform.id);
                once()
            }
            _ => Err(failure),
        })
    }

    /// All of them, or an error.
    pub(super) fn pages<T: DeserializeOwned>(
        &self,
        url: &str,
        kind: &str,
        what: &str,
    ) -> Result<Vec<T>, Failure> {
        let (began, mut pages, mut bytes, mut next) =
            (Instant::now(), Vec::new(), 0, Some(url.to_owned()));
        while let Some(url) = next {
            if pages.len() >= MAX_PAGES || bytes > MAX_LIST_BYTES || began.elapsed() > LIST_TIMEOUT
            {
                return Err(refusal!(BAD_GATEWAY, "the course system's list had not ended after {} pages, so nothing was changed; try again later", pages.len()).into());
            }
            let answer = self.call(&url, kind, None)?;
            pages.push(answer.json(what)?);
            (bytes, next) = (bytes + answer.body.len(), answer.next);
        }
        Ok(pages)
    }
}
