//! Adding a course system, and the limits on what the server calls.

use rsa::pkcs8::DecodePublicKey;

use super::wire::{Listener, Response};
use super::*;

impl Course {
    fn invitation(&self) -> String {
        let url =
            self.run_course("POST /lti/invitation", json!({})).is(200).json()["registration_url"]
                .take();
        url.as_str().unwrap().strip_prefix(&self.url).unwrap().into()
    }

    fn register_at(&self, invitation: &str, site: &str) -> Answer {
        let configuration = format!("{site}/mod/lti/openid-configuration.php");
        let query = encoded(&[
            ("openid_configuration", &configuration),
            ("registration_token", "registration-token"),
        ]);
        self.send("", &format!("GET {invitation}&{query}"), "")
    }

    fn test_connection(&self) -> Answer {
        self.run_course("POST /lti/platforms/1/test", json!({}))
    }
}

#[test]
fn dynamic_registration_needs_the_instructors_address_and_works_once() {
    for is_canvas in [false, true] {
        let course = Course::unregistered(CONTEST);
        let site = &course.platform.url;
        course.platform.world().is_canvas = is_canvas;
        let (replaced, invitation) = (course.invitation(), course.invitation());
        for wrong in ["/lti/register?invitation=", &replaced] {
            course.register_at(wrong, site).is(400).says("ask the lab");
        }
        course
            .send("", &format!("GET {invitation}"), "")
            .is(400)
            .says("paste it into the course system");
        assert_eq!(course.platform.world().calls, [""; 0]);

        let page = course.register_at(&invitation, site).is(200).says("registered");
        assert!(!page.header("content-security-policy").contains("frame-ancestors"));
        course.register_at(&invitation, site).is(400);
        let tool =
            course.platform.world().registered[format!("{SPEC}lti-tool-configuration")].take();
        assert_eq!(tool["domain"], course.url["http://".len()..]);
        assert_eq!(tool["https://canvas.instructure.com/lti/privacy_level"], "public");
        assert_eq!(
            course.state()["platforms"][0]["deployment_id"],
            if is_canvas { "" } else { "1" }
        );
        course.test_connection().is(200);

        // Without a registered deployment, the linked course still has its own.
        let course = course.link();
        course.come_in(&student(4));
        course.launch(&student(4), |claims| claims[claim("deployment_id")] = json!("2")).is(403);
    }
}

#[test]
fn a_site_cannot_register_in_the_name_of_another() {
    let course = Course::unregistered(CONTEST);
    let real = course.platform.url.clone();
    let other = Listener::start(move |_| {
        let keys = [
            "issuer",
            "authorization_endpoint",
            "token_endpoint",
            "jwks_uri",
            "registration_endpoint",
        ];
        Some(Response::new("200 OK", Value::from_iter(keys.map(|key| (key, real.clone())))))
    });
    course.register_at(&course.invitation(), &other.url).is(400).says("another site");
    assert_eq!(
        (course.state()["platforms"].take(), course.platform.world().calls.len()),
        (json!([]), 0)
    );
}

#[test]
fn a_failed_connection_says_what_is_wrong_and_the_key_can_be_pasted() {
    let course = Course::registered(CONTEST);
    let keys = course.platform.world().tool_keys.take().unwrap();
    course.test_connection().is(502).says("paste the public key");
    let page = course.page(&course.token, "/course-system").is(200).text().replace("&#x2f;", "/");
    let pem = page
        .split("<pre>")
        .find(|rest| rest.starts_with("-----"))
        .unwrap()
        .split("</pre>")
        .next()
        .unwrap();
    let der = rsa::pkcs1::EncodeRsaPublicKey::to_pkcs1_der(
        &rsa::PublicKey::from_public_key_pem(pem).unwrap(),
    )
    .unwrap();
    let pasted = jsonwebtoken::jwk::Jwk::from_decoding_key(
        &jsonwebtoken::DecodingKey::from_rsa_der(der.as_bytes()),
        Some(Algorithm::RS256),
    );
    assert_eq!(pasted.unwrap().algorithm, keys.keys[0].algorithm);

    let mut own = course.registration();
    for (key, wrong) in [
        ("token_url", "http://school.example.invalid/token"),
        ("jwks_url", "file:///keys"),
        ("issuer", " "),
        ("secret", "x"),
    ] {
        let mut changed = own.clone();
        changed[key] = json!(wrong);
        course.run_course("POST /lti/platforms", changed).is(400);
    }
    let odd = Listener::start(|request| match &*request.path {
        "/page" => Some(Response::new("200 OK", "<html>")),
        "/large" => Some(Response::new("200 OK", " ".repeat(9 << 20))),
        "/moved" => Some(Response::new("302 Found\r\nlocation: /page", "")),
        _ => None,
    });
    for (path, cause) in [
        ("page", "not a set of keys"),
        ("large", "over 8 MiB"),
        ("moved", "answered 302"),
        ("silent", "no whole answer"),
    ] {
        own["jwks_url"] = json!(format!("{}/{path}", odd.url));
        assert_eq!(course.run_course("POST /lti/platforms", own.clone()).is(201).json()["id"], 1);
        course.test_connection().is(502).says(cause);
    }
}

#[test]
fn a_service_at_another_site_is_called_only_once_the_instructor_allows_it() {
    let (course, school) = (Course::linked(CONTEST), StandIn::start());
    let roster = format!("{SPEC}lti-nrps/claim/namesroleservice");
    course
        .launch(&teacher(), |claims| {
            claims[&roster] = school.world().claims(&teacher())[&roster].take()
        })
        .is(200);
    course.read_roster().is(409).says("not one of its registered addresses");
    assert_eq!(
        (course.state()["courses"][0]["unknown_origin"].take(), school.world().calls.len()),
        (json!(school.url), 0)
    );

    // The same goes for the link to a next page.
    course.launch(&teacher(), |_| {}).is(200);
    let own_url = std::mem::replace(&mut course.platform.world().url, school.url.clone());
    course.platform.world().people = (10..70).map(student).collect();
    course.read_roster().is(502);
    course.platform.world().url = own_url;
    course.run_course("POST /lti/platforms/1/test", json!({})).is(200);
    course.platform.world().url = school.url.clone();
    course.read_roster().is(409).says(&school.url);
    assert_eq!((course.people().len(), school.world().calls.len()), (0, 0));

    course.run_course("POST /lti/platforms/1/origins", json!({ "origin": school.url })).is(200);
    school.world().tokens = course.platform.world().tokens.clone();
    school.world().people = (10..70).map(student).collect();
    course.read_roster().is(200).says("has 60 students");
}

#[test]
fn an_invitation_ends_after_many_tries_and_a_public_server_never_calls_its_own_machine() {
    let course = Course::unregistered(CONTEST);
    let try_at = |course: &Course| {
        let url = course.state()["registration_url"].take();
        let (_, query) = url.as_str()?.split_once('?')?;
        let address = format!("{}/missing", course.platform.url);
        let route =
            format!("GET /lti/register?{query}&{}", encoded(&[("openid_configuration", &address)]));
        Some(course.send("", &route, ""))
    };
    course.run_course("POST /lti/invitation", json!({})).is(200);
    assert_eq!(std::iter::from_fn(|| try_at(&course)).take(30).count(), 21);
    assert_eq!(course.platform.world().calls.len(), 20);

    let course = Course {
        lab: course.lab.restart("--public-url https://lab.example.invalid"),
        platform: course.platform,
    };
    course.run_course("POST /lti/invitation", json!({})).is(200);
    try_at(&course).unwrap().is(400).says("own machine");
    course.run_course("POST /lti/platforms", course.registration()).is(400).says("own machine");
    assert_eq!(course.platform.world().calls.len(), 20);
}

#[test]
fn a_registration_that_is_changed_keeps_the_sites_that_were_allowed() {
    let course = Course::registered(CONTEST);
    let site = "https://school.example.invalid";
    course.run_course("POST /lti/platforms/1/origins", json!({ "origin": site })).is(200);
    course.run_course("POST /lti/platforms", course.registration()).is(201);
    assert_eq!(course.state()["platforms"][0]["origins"], json!([site]));
}
