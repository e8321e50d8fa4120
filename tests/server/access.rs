//! Who may do what, and what nobody may see.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::support::tank_module;

/// Who gets through, of nobody (n), a student (s) and the instructor (i). It is written out here,
/// so that a new route or a changed one must be looked at twice.
const ALLOWED: &str = "
    nsi GET /healthz; nsi GET /assets/{name}; nsi GET /; nsi GET /sign-in; si GET /ladder; si GET /guide; i GET /final
    nsi POST /too-early; si GET /account; nsi POST ~/invitation; si PUT ~/password; si POST ~/token; si DELETE ~/token
    s GET /workbench; s GET /versions; s GET /ladder/match
    i GET /class; i GET /class/people; i GET /class/teams/{team}; i GET /class/grades
    nsi POST ~/session; si DELETE ~/session; nsi POST ~/join; si GET ~/ladder
    s POST ~/submissions; s GET ~/submissions; s GET ~/submissions/{version}/file; s POST ~/submissions/{version}/restore
    s POST ~/scrimmages; s POST ~/runs; s POST ~/practice; s GET ~/practice/{practice}; s DELETE ~/practice/{practice}
    s GET ~/draft; s PUT ~/draft; s POST ~/draft/open; s POST ~/draft/set-aside; s PUT ~/team
    i POST ~/roster; i POST ~/members; i PUT ~/members/{member}; i DELETE ~/members/{member}
    i POST ~/members/{member}/link; i POST ~/links
    i GET ~/teams; i PUT ~/teams/{team}; i GET ~/teams/{team}/submissions/{version}/file
    i PUT ~/deadline; i PUT ~/joining; i GET ~/export.zip; i PUT ~/sheets/{sheet}
    i GET ~/results; i GET ~/results/{file}; i POST ~/grading; i POST ~/final; i PUT ~/final";
const SECRET: &str = "red-teams-secret";

/// It logs and draws its secret, and faults with it.
fn secretive() -> Vec<u8> {
    let text = format!("(i32.const 0) (i32.const {})", SECRET.len());
    tank_module(&format!(
        r#"(data (i32.const 0) "{SECRET}") (func ${SECRET} (export "maneuver")
            (call $log {text}) (call $draw_label (i32.const 9) (i32.const 9) {text} (i32.const 0))
            (if (i32.eq (call $tick) (i32.const 3)) (then (call $panic {text}))))"#
    ))
}

/// A match's page holds its log and its labels in base64.
fn unpacked(answer: &Answer) -> String {
    let text = answer.text();
    let packed =
        text.split("bytes").filter_map(|rest| rest.strip_prefix("\":\"")?.split('"').next());
    let decode = |text: &str| String::from_utf8(BASE64_STANDARD.decode(text).unwrap()).unwrap();
    String::from_iter(packed.map(decode)) + &text
}

#[test]
fn every_route_lets_in_only_those_whom_it_is_for() {
    let rules = ALLOWED.split([';', '\n']).filter_map(|rule| rule.trim().split_once(' '));
    let mut rules = Vec::from_iter(rules.map(|(who, route)| (route.replace('~', "/api/v1"), who)));
    let mut routes = Vec::from_iter(
        tank_server::routes().iter().map(|route| format!("{} {}", route.method, route.path)),
    );
    routes.sort();
    rules.sort();
    assert_eq!(routes, Vec::from_iter(rules.iter().map(|(route, _)| route.clone())));

    let lab = Lab::start(CONTEST);
    let [red, _, blue, _] = &lab.enrol_named(format!("{TWO_TEAMS}green,1004"))[..] else {
        panic!()
    };
    lab.hand_in(red, secretive()).is(201);
    lab.api(red, "PUT /draft", json!({ "text": SECRET, "revision": 0 }).to_string()).is(200);
    lab.hand_in(blue, tank("sitter", "blue")).is(201);
    lab.finished_ladder();
    let mut seen_by_red = 0;
    for (route, allowed) in rules {
        let ids = [
            ("{name}", "lab.css"),
            ("{team}", "1"),
            ("{version}", "1"),
            ("{member}", "4"),
            ("{sheet}", "overrides"),
            ("{file}", "grades.csv"),
        ];
        let route = ids.iter().fold(route, |route, (name, value)| route.replace(name, value))
            + "?opponent=red&match=0&team=1";
        for (kind, token) in [('n', ""), ('n', "0123"), ('s', blue), ('s', red), ('i', &lab.token)]
        {
            let answer = lab.send(
                token,
                &route,
                if route.contains("scrimmages") { r#"{"opponent": "red"}"# } else { "{}" },
            );
            let expected = match (allowed.contains(kind), kind) {
                (true, _) => None,
                (false, 'n') => Some(401),
                (false, _) => Some(403),
            };
            let refusal = [401, 403].contains(&answer.status).then_some(answer.status);
            assert!(
                refusal == expected && answer.status < 500,
                "{route} for {kind}: {} {}",
                answer.status,
                answer.text()
            );
            assert!(
                answer.status < 400
                    || !route.contains("/api/")
                    || answer.json()["error"].is_string(),
                "{route}"
            );
            let (has_secret, has_seed) =
                (unpacked(&answer).contains(SECRET), answer.text().contains("the-secret-seed"));
            assert!(
                kind == 'i' || (!has_seed && (token == red || !has_secret)),
                "{route} for {kind} tells a secret"
            );
            seen_by_red += usize::from(token == red && has_secret);
        }
    }
    assert!(seen_by_red >= 4, "its own team saw the secret {seen_by_red} times");
}

#[test]
fn a_match_shows_only_ones_own_log_drawings_and_fault() {
    let lab = Lab::start(CONTEST);
    let [red, _, blue] = &lab.enrol_named(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, secretive()).is(201);
    lab.hand_in(blue, tank("sitter", "blue")).is(201);
    lab.finished_ladder();
    for seat in [0, 1] {
        let play = |token, opponent| {
            lab.api(
                token,
                "POST /scrimmages",
                json!({ "opponent": opponent, "seat": seat }).to_string(),
            )
            .is(200)
            .json()
        };
        let (own, other) = (play(red, "blue"), play(blue, "red"));
        assert_eq!([&own["log"][0]["text"], &own["faults"][0]["message"]], [SECRET; 2]);
        assert_eq!((&other["log"], &other["faults"][0]["seat"]), (&json!([]), &json!(1 - seat)));
        assert!(!other.to_string().contains(SECRET));

        let times_told = |token, opponent| {
            let route = format!("GET /ladder/match?opponent={opponent}&match={seat}");
            unpacked(&lab.send(token, &route, "").is(200)).matches(SECRET).count()
        };
        // The log and the label at each of three ticks, and the fault.
        assert!(times_told(red, "blue") >= 7);
        assert_eq!(times_told(blue, "red"), 0);
    }
}

#[test]
fn an_open_link_makes_sessions_until_it_is_replaced() {
    let lab = Lab::start_with(CONTEST, |command| {
        _ = command.args(["--public-url", "https://lab.example.edu/"])
    });
    let member = lab.api(&lab.token, "POST /roster", TWO_TEAMS).json()["members"][0].take();
    let token = member["token"].as_str().unwrap();
    assert_eq!(member["link"], format!("https://lab.example.edu/sign-in#{token}"));
    let sign_in = || lab.api("", "POST /session", json!({ "token": member["link"] }).to_string());
    let cookies = [0, 1].map(|_| {
        assert!(!lab.send("", "GET /sign-in", "").is(200).headers.contains_key("set-cookie"));
        let cookie = sign_in().is(200).header("set-cookie").to_owned();
        assert!(
            ["HttpOnly", "SameSite=Lax", "Secure"].iter().all(|flag| cookie.contains(flag)),
            "{cookie}"
        );
        cookie.split(';').next().unwrap().to_owned()
    });
    let with = |cookie: &str, route, more: &[(&str, &str)]| {
        lab.try_send(
            route,
            &[&[("cookie", cookie)], more].concat(),
            br#"{"public_name": "crimson"}"#,
        )
        .unwrap()
    };
    let own = ("origin", "https://lab.example.edu");
    with(&cookies[0], "PUT /api/v1/team", &[own]).is(200);
    for foreign in [
        &[][..],
        &[("origin", "https://other.example.edu")],
        &[("origin", "null")],
        &[("sec-fetch-site", "same-site")],
    ] {
        with(&cookies[0], "PUT /api/v1/team", foreign).is(403).says("another site");
    }
    lab.try_send("POST /api/v1/session", &[("sec-fetch-site", "cross-site")], b"{}")
        .unwrap()
        .is(403);

    with(&cookies[1], "DELETE /api/v1/session", &[own]).is(200);
    with(&cookies[1], "GET /versions", &[]).is(401);
    with(&cookies[0], "GET /versions", &[]).is(200);
    let new =
        lab.teach(&format!("POST /members/{}/link", member["id"]), json!({})).json()["members"][0]
            ["token"]
            .take();
    with(&cookies[0], "GET /versions", &[]).is(401);
    sign_in().is(401);
    lab.api(token, "GET /submissions", "").is(401);
    lab.api(new.as_str().unwrap(), "GET /submissions", "").is(200);

    let secrets = [token, new.as_str().unwrap(), &lab.token, cookies[0].split('=').nth(1).unwrap()];
    for file in ["log", "lab/lab.sqlite", "lab/lab.sqlite-wal"] {
        let text =
            String::from_utf8_lossy(&std::fs::read(lab.scratch.path(file)).unwrap()).into_owned();
        assert!(!secrets.iter().any(|secret| text.contains(secret)), "{file} has a token");
    }
    assert!(lab.scratch.read("log").contains("POST /api/v1/session 200"));
}

#[test]
fn what_people_write_stays_text_on_every_page() {
    const MARKUP: &str = "<img src=x onerror=alert(1)>";
    let lab = Lab::start(CONTEST);
    let added = lab
        .teach("POST /members", json!({ "name": MARKUP, "key": "=1+1", "team": MARKUP }))
        .is(200)
        .json();
    let token = added["members"][0]["token"].as_str().unwrap();
    lab.api(
        token,
        "PUT /draft",
        json!({ "text": format!("</textarea>{MARKUP}"), "revision": 0 }).to_string(),
    )
    .is(200);
    lab.api(token, "POST /submissions?filename=%3Cimg%20src=x%3E.wasm", tank("sitter", "")).is(201);
    lab.api(token, "PUT /team", json!({ "public_name": MARKUP }).to_string()).is(400);
    for (token, page) in [
        (token, "workbench"),
        (token, "versions"),
        (&lab.token, "class"),
        (&lab.token, "class/people"),
        (&lab.token, "class/teams/1"),
    ] {
        let answer = lab.send(token, &format!("GET /{page}"), "").is(200).says("&lt;img");
        assert!(
            !answer.text().contains("<img")
                && answer.header("content-security-policy").contains("frame-ancestors 'none'")
        );
    }
    let formula = lab.teach("POST /members", json!({ "name": "=cmd()" })).json();
    assert!(formula["sheet"].as_str().unwrap().contains("\n'=cmd(),"));
}
