//! Adding a platform, by hand or by dynamic registration.

use reqwest::{Method, Url};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tank_core::text::counted;

use super::client::{Service, checked_url, origin_of, send};
use super::{gradebook, platform_keys, roster, short, spec};
use crate::app::App;
use crate::clock::{self, HOUR, Millis};
use crate::error::{Result, invalid};
use crate::outgoing::is_loopback;
use crate::store::{Author, Db, Platform, Registration};
use crate::tokens;

const INVITATION: &str = "lti-invitation";
const INVITATION_LIFE: Millis = 14 * 24 * HOUR;
/// Each try makes the server call an address that its holder chose.
const MAX_TRIES: u32 = 20;
const MAX_ORIGINS: usize = 20;
const TOOL: &str = spec!("lti-tool-configuration");
const NAME: &str = "Tank lab";

/// With it, an instructor lets an administrator add one platform.
#[derive(Serialize, Deserialize)]
struct Invitation {
    salt: String,
    ends: Millis,
    author: String,
    tries: u32,
}

fn open_invitation(db: &Db<'_>) -> Result<Option<Invitation>> {
    Ok(db
        .json::<Invitation>(INVITATION)?
        .filter(|own| clock::now() < own.ends && own.tries <= MAX_TRIES))
}

/// It takes the place of the last one.
pub(crate) fn invite(db: &Db<'_>, author: &Author) -> Result<()> {
    db.log_for_course(author, "made an address for registering a course system")?;
    db.set_json(
        INVITATION,
        &Invitation {
            salt: tokens::fresh()?,
            ends: clock::now() + INVITATION_LIFE,
            author: author.0.clone(),
            tries: 0,
        },
    )
}

/// `None` unless an invitation is open.
pub(crate) fn address(app: &App, db: &Db<'_>) -> Result<Option<String>> {
    Ok(open_invitation(db)?
        .map(|own| format!("{}/lti/register?invitation={}", app.url, app.members_token(&own.salt))))
}

/// A server that others can reach must not be made to call the services of its own machine.
fn check_place(app: &App, url: &str) -> Result<()> {
    let is_local = Url::parse(&app.url).is_ok_and(|own| is_loopback(&own));
    match is_loopback(&checked_url(url)?) && !is_local {
        true => Err(invalid!(
            "{:?} is on the lab's own machine; give the address that students use for the course system",
            short(url)
        )),
        false => Ok(()),
    }
}

/// The further sites that the same platform had are kept.
pub(crate) fn save(
    app: &App,
    db: &Db<'_>,
    author: &Author,
    mut own: Registration,
) -> Result<Platform> {
    for text in [
        &mut own.issuer,
        &mut own.client_id,
        &mut own.deployment_id,
        &mut own.auth_url,
        &mut own.token_url,
        &mut own.jwks_url,
        &mut own.audience,
    ] {
        *text = text.trim().into();
    }
    for Platform { registration: old, .. } in db.platforms()? {
        if (&old.issuer, &old.client_id) == (&own.issuer, &own.client_id) {
            own.origins.extend(old.origins);
        }
    }
    own.origins.sort();
    own.origins.dedup();
    if own.issuer.is_empty() || own.client_id.is_empty() {
        return Err(invalid!(
            "give the course system's issuer, and the client id that it made for this tool"
        ));
    } else if own.origins.len() > MAX_ORIGINS {
        return Err(invalid!(
            "a course system can have at most {MAX_ORIGINS} further addresses; remove it, and add it again"
        ));
    }
    [&own.auth_url, &own.token_url, &own.jwks_url]
        .into_iter()
        .chain(&own.origins)
        .try_for_each(|url| check_place(app, url))?;
    let sites =
        String::from_iter(own.origins.iter().map(|origin| format!(", also at {}", short(origin))));
    db.log_for_course(
        author,
        &format!("registered the course system {}{sites}", short(&own.issuer)),
    )?;
    db.save_platform(&own)
}

#[derive(Deserialize)]
struct Configuration {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    registration_endpoint: String,
    authorization_server: Option<String>,
}

fn description(app: &App, is_canvas: bool) -> Value {
    let [login, launch, keys] =
        ["login", "launch", "jwks"].map(|page| format!("{}/lti/{page}", app.url));
    let mut choosing =
        json!({ "type": "LtiDeepLinkingRequest", "target_link_uri": launch, "label": NAME });
    if is_canvas {
        choosing["placements"] = json!(["assignment_selection", "link_selection"]);
    }
    json!({
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "initiate_login_uri": login,
        "redirect_uris": [launch],
        "client_name": NAME,
        "jwks_uri": keys,
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": format!("{} {}", gradebook::SCOPES.join(" "), roster::SCOPE),
        TOOL: {
            // Moodle needs the port too.
            "domain": app.url.split_once("://").map(|(_, authority)| authority),
            "target_link_uri": launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [choosing],
            // Otherwise Canvas gives no name, address or id.
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    })
}

/// `platform` is the address of its configuration and its token, which it adds to the invitation's address.
pub(crate) fn register(
    app: &App,
    secret: &str,
    platform: Option<(&str, Option<&str>)>,
) -> Result<Platform> {
    let invited = |db: &Db<'_>| {
        let is_same =
            |own: &Invitation| tokens::hash(&app.members_token(&own.salt)) == tokens::hash(secret);
        open_invitation(db)?.filter(is_same).ok_or_else(|| {
            invalid!("this address for registering was used, replaced, cut short or tried too often, or is too old; ask the lab's instructor for a new one")
        })
    };
    app.store.read(invited)?;
    let (url, token) = platform.ok_or_else(|| invalid!("this address is not for a browser; paste it into the course system, where that registers an LTI 1.3 tool"))?;
    app.store.write(|db| {
        let own = invited(db)?;
        db.set_json(INVITATION, &Invitation { tries: own.tries + 1, ..own })
    })?;
    app.store.read(invited)?;
    let call = |method, url: &str, body: Option<Value>| {
        check_place(app, url)?;
        let request = app.lti.client.request(method, url)?.header("accept", "application/json");
        let request = token.into_iter().fold(request, |request, token| request.bearer_auth(token));
        send(body.iter().fold(request, |request, body| request.json(body)))
            .map_err(|failure| failure.error)
    };
    let answer = call(Method::GET, url, None)?;
    let own: Configuration = answer.json("its configuration")?;
    // Otherwise any site could register itself in a real platform's name.
    if origin_of(&own.issuer) != origin_of(url) {
        return Err(invalid!(
            "the course system calls itself {}, but its configuration is at another site; register it by hand",
            short(&own.issuer)
        ));
    }
    let is_canvas = answer.json::<Value>("JSON")?[spec!("lti-platform-configuration")]["product_family_code"]
        == "canvas";
    let reply: Value =
        call(Method::POST, &own.registration_endpoint, Some(description(app, is_canvas)))?
            .json("a registration")?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let registration = Registration {
        client_id: text(&reply["client_id"]),
        deployment_id: text(&reply[TOOL]["deployment_id"]),
        origins: Vec::from_iter(
            origin_of(&own.registration_endpoint)
                .filter(|site| Some(site) != origin_of(url).as_ref()),
        ),
        issuer: own.issuer,
        auth_url: own.authorization_endpoint,
        token_url: own.token_endpoint,
        jwks_url: own.jwks_uri,
        // Canvas names its host there, and still wants the token's address as the audience.
        audience: own.authorization_server.filter(|_| !is_canvas).unwrap_or_default(),
    };
    app.store.write(|db| {
        let author = Author(format!("An administrator, invited by {}", invited(db)?.author));
        db.set_document(INVITATION, None)?;
        save(app, db, &author, registration)
    })
}

/// Says what works, or what is wrong.
pub(crate) fn test(app: &App, platform: &Platform) -> Result<String> {
    app.lti.client.forget_tokens(platform.id);
    let keys = counted(platform_keys::fetch(app, platform)?.len(), "key", "keys");
    for scopes in [gradebook::SCORE_SCOPE, roster::SCOPE] {
        Service { app, platform, scopes: scopes.into() }.token()?;
    }
    Ok(format!("The connection works. The course system lists {keys}, and accepts ours."))
}
