//! Which launches are let in, and where they lead.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::*;

#[track_caller]
fn assert_refused(answer: Answer, cause: &str) {
    let answer = answer.is(403).says(cause);
    assert!(answer.values("ticket").is_empty() && !answer.headers.contains_key("set-cookie"));
}

#[test]
fn a_launch_with_one_wrong_claim_is_refused() {
    let (course, now) = (Course::linked(CONTEST), jsonwebtoken::get_current_timestamp());
    let other_login = course.login();
    for (key, wrong, cause) in [
        ("iss".into(), json!("https://other.example.invalid"), "issuer"),
        ("iss".into(), json!([course.platform.url, "https://other.example.invalid"]), "issuer"),
        ("aud".into(), json!("another-tool"), "audience"),
        ("aud".into(), json!([CLIENT_ID, "another-tool"]), "audience"),
        ("azp".into(), json!("another-tool"), "audience"),
        ("exp".into(), json!(now - 40), "expired"),
        ("exp".into(), Value::Null, "not whole"),
        ("iat".into(), json!(now + 900), "future"),
        ("nbf".into(), json!(now + 900), "future"),
        ("nonce".into(), json!(other_login.query["nonce"]), "nonce"),
        ("nonce".into(), Value::Null, "nonce"),
        ("sub".into(), json!(""), "no person"),
        (claim("deployment_id"), json!("2"), "deployment"),
        (claim("version"), json!("1.1"), "version"),
        (claim("message_type"), json!("LtiStartProctoring"), "type of message"),
        (claim("resource_link"), Value::Null, "no activity"),
        (claim("context"), Value::Null, "no course"),
        (
            claim("roles"),
            json!(["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]),
            "neither",
        ),
    ] {
        assert_refused(course.launch(&student(4), |claims| claims[&key] = wrong), cause);
        assert!(
            course.state()["platforms"][0]["refused"]["cause"].as_str().unwrap().contains(cause)
        );
    }
    assert_eq!(course.people(), [""; 0]);
    course.launch(&student(4), |claims| claims["aud"] = json!([CLIENT_ID])).is(200);
    assert_eq!(course.people(), ["S0004: S0004"]);
}

#[test]
fn a_launch_with_a_wrong_signature_algorithm_or_state_is_refused_and_none_works_twice() {
    let course = Course::linked(CONTEST);
    let login = course.login();
    assert_eq!(
        [
            &login.query["client_id"],
            &login.query["lti_message_hint"],
            &login.query["response_mode"]
        ],
        [CLIENT_ID, "{\"cmid\":5}", "form_post"]
    );
    let claims = course.claims(&login, &student(4));
    let right = sign(&claims, Algorithm::RS256, 0, 0);
    let encode = |value: &Value| BASE64_URL_SAFE_NO_PAD.encode(value.to_string());
    let secret =
        jsonwebtoken::EncodingKey::from_secret(b"a secret that both sides might know").unwrap();
    for (token, cause) in [
        (sign(&claims, Algorithm::RS256, 1, 0), "signature"),
        (sign(&claims, Algorithm::RS256, 1, 1), "signature"),
        (
            right.replace(
                right.split('.').nth(1).unwrap(),
                &encode(&course.claims(&login, &teacher())),
            ),
            "signature",
        ),
        (sign(&claims, Algorithm::RS512, 0, 0), "algorithm"),
        (
            jsonwebtoken::encode(&jsonwebtoken::Header::new(Algorithm::HS256), &claims, &secret)
                .unwrap(),
            "algorithm",
        ),
        (format!("{}.{}.", encode(&json!({ "alg": "none" })), encode(&claims)), "algorithm"),
    ] {
        assert_refused(course.post_token(&login, &token), cause);
    }
    let post = |state: &str, headers: &[(&str, &str)]| {
        course.post_form("/lti/launch", &[("id_token", &right), ("state", state)], headers)
    };
    let (state, other) = (&login.query["state"], course.login());
    assert_refused(post("made-up", &[]), "state");
    assert_refused(post(&other.query["state"], &[]), "nonce");
    for site in ["https://other.example.invalid", "null"] {
        assert_refused(
            post(state, &[("origin", site), ("cookie", &other.cookie)]),
            "began in this browser",
        );
    }
    let launched = post(state, &[("origin", "null"), ("cookie", &login.cookie)]).is(200);
    assert_refused(course.post_token(&login, &right), "only once");

    let ticket = &launched.values("ticket")[0];
    let open = |ticket: &str, headers: &[(&str, &str)]| {
        course.post_form("/lti/open", &[("ticket", ticket)], headers)
    };
    open(ticket, &[("sec-fetch-site", "cross-site")]).is(403);
    open(&other.query["state"], &[]).is(400);
    let cookie = open(ticket, &[]).is(303).cookie();
    open(ticket, &[]).is(400).says("works once");
    open(ticket, &[("sec-fetch-site", "same-origin"), ("cookie", &cookie)]).is(303);

    let login = course.login();
    let token = sign(&course.claims(&login, &student(4)), Algorithm::RS256, 0, 0);
    let course = Course { lab: course.lab.restart(""), platform: course.platform };
    assert_refused(course.post_token(&login, &token), "state");
    course
        .post_form(
            "/lti/login",
            &[("iss", &course.platform.url), ("client_id", "other"), ("login_hint", "4")],
            &[],
        )
        .is(400)
        .says("not registered");
}

#[test]
fn a_new_key_is_followed_and_wrong_ones_cause_few_requests() {
    let course = Course::linked(CONTEST);
    course.come_in(&student(4));
    assert_eq!(course.platform.world().count_calls("certs"), 1);
    course.platform.world().key = 1;
    course.come_in(&student(4));
    for _ in 0..40 {
        let login = course.login();
        assert_refused(
            course.post_token(
                &login,
                &sign(&course.claims(&login, &student(4)), Algorithm::RS256, 0, 0),
            ),
            "signature",
        );
    }
    assert!(course.platform.world().count_calls("certs") < 40);
    course.come_in(&student(4));
}

#[test]
fn only_the_linked_course_gives_a_role_and_only_the_small_page_may_be_framed() {
    let course = Course::linked(CONTEST);
    let elsewhere = |claims: &mut Value| claims[claim("context")]["id"] = json!("7");
    assert!(
        course
            .launch(&teacher(), elsewhere)
            .is(200)
            .says("course number 2")
            .values("ticket")
            .is_empty()
    );
    assert_refused(course.launch(&student(4), elsewhere), "not linked");
    course.run_course("POST /lti/courses/2/roster", json!({})).is(409);

    // Moodle calls a teacher who may not edit an Instructor too.
    let [first, helper, own] =
        [teacher(), person(5, "Instructor"), student(4)].map(|person| course.come_in(&person));
    for (route, expected) in [
        ("GET /workbench", [200, 200, 200]),
        ("GET /class", [200, 200, 403]),
        ("GET /course-system", [200, 403, 403]),
    ] {
        let answers = [&first, &helper, &own].map(|cookie| course.browse(cookie, route, json!({})));
        assert_eq!(answers.each_ref().map(|answer| answer.status), expected, "{route}");
        assert!(answers.iter().all(|answer| {
            answer.header("content-security-policy").contains("frame-ancestors 'none'")
        }));
    }
    let framed = course.launch(&student(4), |_| {}).is(200);
    assert!(
        !framed.header("content-security-policy").contains("frame-ancestors")
            && !framed.headers.contains_key("set-cookie")
    );
    course.launch(&person(3, "Learner"), |_| {}).is(409).says("switch it back");
    course.launch(&person(4, "Instructor"), |_| {}).is(409);
    assert_refused(course.choose(&student(4)), "only a teacher");

    let login = course.login();
    let token = sign(&course.claims(&login, &student(4)), Algorithm::RS256, 0, 0);
    let in_own_window = course.post_form(
        "/lti/launch",
        &[("id_token", &token), ("state", &login.query["state"])],
        &[("sec-fetch-dest", "document")],
    );
    course
        .browse(&in_own_window.is(303).cookie(), "GET /versions", json!({}))
        .is(200)
        .says("id=\"sign-out\"");

    course.run_course("PUT /lti/courses/1", json!({ "linked": false })).is(200);
    assert_refused(course.launch(&student(4), |_| {}), "not linked");
}

#[test]
fn a_deep_link_leads_to_its_lab_and_gives_it_one_column() {
    let course = Course::linked(CONTEST);
    course.add_lab("second", CONTEST);
    course.teach("PUT /deadline", json!({ "time": "2999-01-01T10:00", "zone": "UTC" })).is(200);
    let [_, item] = &course.items()[..] else { panic!() };
    assert_eq!(
        (&item["lineItem"]["scoreMaximum"], &item["submission"]["endDateTime"]),
        (&json!(100.0), &json!("2999-01-01T10:00:59.999Z"))
    );
    course.platform.world().add_column(item["lineItem"].clone());
    assert_eq!(
        Vec::from_iter(course.items().iter().map(|item| item["lineItem"].is_object())),
        [true, true, false]
    );

    let place = |lab: &Value| {
        let launched =
            course.launch(&student(4), |claims| claims[claim("custom")]["lab"] = lab.clone());
        course.open(launched).is(303).header("location").to_owned()
    };
    course.teach("PUT /settings", json!({ "name": "maze" })).is(200);
    assert_eq!(
        [place(&item["custom"]["lab"]), place(&json!("lab-1")), place(&Value::Null)],
        ["/labs/maze/workbench", "/workbench", "/labs"]
    );
    course.run_course("PUT /labs/maze/settings", json!({ "hidden": true })).is(200);
    assert_eq!(place(&item["custom"]["lab"]), "/labs");

    for file in ["log", "lab/lab.sqlite", "lab/lab.sqlite-wal"] {
        let text = String::from_utf8_lossy(&std::fs::read(course.scratch.path(file)).unwrap())
            .into_owned();
        assert!(!text.contains("the-session-key"), "{file} has a teacher's session key");
    }
}
