//! LTI 1.3, against a stand-in for the course system.

mod grades;
mod launches;
mod people;
mod registration;
mod stand_in;
mod wire;

use std::collections::HashMap;

use jsonwebtoken::Algorithm;
use stand_in::{CLIENT_ID, Fault, SPEC, StandIn, person, sign};

use super::*;

struct Course {
    lab: Lab,
    platform: StandIn,
}

impl Deref for Course {
    type Target = Lab;

    fn deref(&self) -> &Lab {
        &self.lab
    }
}

struct Login {
    /// What the platform is asked.
    query: HashMap<String, String>,
    cookie: String,
}

fn encoded(fields: &[(&str, &str)]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

fn claim(name: &str) -> String {
    format!("{SPEC}lti/claim/{name}")
}

fn teacher() -> Value {
    person(3, "Instructor")
}

fn student(subject: u32) -> Value {
    person(subject, "Learner")
}

impl Answer {
    /// Of each hidden field with this name.
    fn values(&self, name: &str) -> Vec<String> {
        let (text, start) = (self.text(), format!("name=\"{name}\" value=\""));
        text.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap().into()).collect()
    }
}

impl Course {
    fn unregistered(contest: &str) -> Self {
        let (lab, platform) = (Lab::start(contest), StandIn::start());
        platform.world().tool_keys =
            serde_json::from_value(lab.send("", "GET /lti/jwks", "").is(200).json()).unwrap();
        Course { lab, platform }
    }

    fn registration(&self) -> Value {
        let address = |name| format!("{}/mod/lti/{name}.php", self.platform.url);
        json!({
            "issuer": self.platform.url, "client_id": CLIENT_ID, "deployment_id": "1",
            "auth_url": address("auth"), "token_url": address("token"), "jwks_url": address("certs"),
        })
    }

    fn registered(contest: &str) -> Self {
        let own = Course::unregistered(contest);
        own.run_course("POST /lti/platforms", own.registration()).is(201);
        own
    }

    fn link(self) -> Self {
        self.launch(&teacher(), |_| {}).is(200).says("course number 1");
        self.run_course("PUT /lti/courses/1", json!({ "linked": true, "instructor": true }))
            .is(200);
        self
    }

    fn linked(contest: &str) -> Self {
        Course::registered(contest).link()
    }

    fn post_form(&self, path: &str, fields: &[(&str, &str)], headers: &[(&str, &str)]) -> Answer {
        self.try_send(&format!("POST {path}"), headers, encoded(fields).as_bytes()).unwrap()
    }

    fn login(&self) -> Login {
        let fields = [
            ("iss", &*self.platform.url),
            ("client_id", CLIENT_ID),
            ("login_hint", "4"),
            ("lti_message_hint", "{\"cmid\":5}"),
        ];
        let answer =
            self.post_form("/lti/login", &fields, &[("sec-fetch-site", "cross-site")]).is(303);
        Login {
            query: wire::fields(
                answer.header("location").split_once("auth.php?").unwrap().1.as_bytes(),
            ),
            cookie: answer.cookie(),
        }
    }

    fn claims(&self, login: &Login, person: &Value) -> Value {
        let mut claims = self.platform.world().claims(person);
        claims["nonce"] = json!(login.query["nonce"]);
        claims
    }

    /// As a frame does in which all cookies are blocked.
    fn post_token(&self, login: &Login, token: &str) -> Answer {
        let headers = [
            ("origin", &*self.platform.url),
            ("sec-fetch-site", "cross-site"),
            ("sec-fetch-dest", "iframe"),
        ];
        self.post_form(
            "/lti/launch",
            &[("id_token", token), ("state", &login.query["state"])],
            &headers,
        )
    }

    fn launch(&self, person: &Value, change: impl FnOnce(&mut Value)) -> Answer {
        let (login, key) = (self.login(), self.platform.world().key);
        let mut claims = self.claims(&login, person);
        change(&mut claims);
        self.post_token(&login, &sign(&claims, Algorithm::RS256, key, key))
    }

    /// Presses the framed page's button.
    #[track_caller]
    fn open(&self, launched: Answer) -> Answer {
        self.post_form(
            "/lti/open",
            &[("ticket", &launched.is(200).values("ticket")[0])],
            &[("sec-fetch-site", "same-origin")],
        )
    }

    /// Gives their cookie.
    #[track_caller]
    fn come_in(&self, person: &Value) -> String {
        self.open(self.launch(person, |_| {})).is(303).cookie()
    }

    fn state(&self) -> Value {
        self.run_course("GET /lti", json!({})).is(200).json()
    }

    fn read_roster(&self) -> Answer {
        self.run_course("POST /lti/courses/1/roster", json!({}))
    }

    /// Gives the page from which the teacher chooses a lab.
    fn choose(&self, person: &Value) -> Answer {
        self.launch(person, |claims| {
            claims[claim("message_type")] = json!("LtiDeepLinkingRequest");
            let back = format!(
                "{}/mod/lti/contentitem_return.php?course=2&sesskey=the-session-key",
                self.platform.url
            );
            claims[format!("{SPEC}lti-dl/claim/deep_linking_settings")] =
                json!({ "deep_link_return_url": back, "data": "to be echoed" });
        })
    }

    /// The item of each button on that page.
    fn items(&self) -> Vec<Value> {
        let item = |token: String| {
            let mut claims = self.platform.world().verified(&token, &self.platform.url).unwrap();
            assert_eq!(
                [&claims[claim("deployment_id")], &claims[format!("{SPEC}lti-dl/claim/data")]],
                ["1", "to be echoed"]
            );
            claims[format!("{SPEC}lti-dl/claim/content_items")][0].take()
        };
        self.choose(&teacher()).is(200).values("JWT").into_iter().map(item).collect()
    }
}
