//! Who may do what, and what nobody may see.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::support::tank_module;

/// Who gets through, of nobody (n), a student (s), an assistant (a), an instructor (i) and a script
/// with `instructor.token` (t). It is written out here, so that a new route or a changed one must be
/// looked at twice.
const OF_COURSE: &str = "
    nsait GET /healthz; nsait GET /assets/{name}; nsait GET /; nsait GET /sign-in; nsait POST /too-early
    sait GET /account; sait GET /labs; ait GET /grades; ait GET /log; it GET /projector/join
    nsait POST ~/invitation; nsait POST ~/session; sait DELETE ~/session; nsait POST ~/join; it PUT ~/joining
    sait PUT ~/password; sait POST ~/token; sait DELETE ~/token; sait GET ~/labs; it POST ~/labs; ait GET ~/log
    ait GET ~/grades; ait GET ~/grades.csv; it PUT ~/gradebook; it PUT ~/gradebook/columns; it GET ~/gradebook.csv
    nsait GET /lti/jwks; nsait GET /lti/register; nsait GET /lti/login; nsait POST /lti/login; nsait POST /lti/launch; nsait POST /lti/open
    it GET /course-system; it GET ~/lti; it POST ~/lti/invitation; it POST ~/lti/platforms; it DELETE ~/lti/platforms/{platform}
    it POST ~/lti/platforms/{platform}/origins; it POST ~/lti/platforms/{platform}/test
    it PUT ~/lti/courses/{course}; it POST ~/lti/courses/{course}/roster; it PUT ~/lti/accounts/{account}";
/// Nobody is let in to a grade, since none is released.
const OF_LAB: &str = "
    sait GET /labs/{lab}; sait GET /ladder; sait GET /guide; ait GET /final; - GET /grade; - GET /grade/match
    sai GET /workbench; sai GET /versions; sai GET /ladder/match
    ait GET /class; ait GET /class/people; ait GET /class/teams/{team}; ait GET /class/teams/{team}/match
    ait GET /class/copies; ait GET /class/grades; it GET /class/settings
    it DELETE ~/labs/{lab}; it GET ~/settings; it PUT ~/settings; it PUT ~/contest; it GET ~/lab.zip; sait GET ~/ladder
    sai POST ~/submissions; sai GET ~/submissions; sai GET ~/submissions/{version}/file; sai POST ~/submissions/{version}/restore
    sai POST ~/scrimmages; sai POST ~/runs; sai POST ~/practice; sai GET ~/practice/{practice}; sai DELETE ~/practice/{practice}
    sai POST ~/debug; sai GET ~/ladder/match; sai POST ~/spar; sai POST ~/lessons/{lesson}/check; sai GET ~/examples/{example}
    sai GET ~/draft; sai PUT ~/draft; sai POST ~/draft/open; sai POST ~/draft/set-aside; sai PUT ~/team; - GET ~/grade
    it POST ~/roster; it POST ~/members; it PUT ~/members/{member}; it DELETE ~/members/{member}
    it POST ~/members/{member}/link; it POST ~/links; it GET ~/links.csv
    ait GET ~/teams; ait PUT ~/teams/{team}; ait GET ~/teams/{team}/submissions/{version}/file
    ait POST ~/teams/{team}/decisions; ait GET ~/decisions; ait DELETE ~/decisions/{decision}
    it PUT ~/deadline; ait GET ~/export.zip; it PUT ~/sheets/{sheet}; it GET ~/sheets/{sheet}
    ait GET ~/results; it GET ~/results/{file}; it POST ~/grading; it POST ~/final; it PUT ~/final
    it DELETE ~/job; it PUT ~/release
    it GET /class/send-grades; it GET ~/lti/grades; it POST ~/lti/grades/preview; it POST ~/lti/grades; it DELETE ~/lti/grades";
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

/// Each route, with who gets through.
fn rules(text: &str) -> Vec<(String, &str)> {
    let rules = text.split([';', '\n']).filter_map(|rule| rule.trim().split_once(' '));
    let mut rules = Vec::from_iter(rules.map(|(who, route)| (route.replace('~', "/api/v1"), who)));
    rules.sort();
    rules
}

#[test]
fn every_route_lets_in_only_those_whom_it_is_for() {
    for (listed, is_of_lab) in [(OF_COURSE, false), (OF_LAB, true)] {
        let routes = tank_server::routes().iter().filter(|route| route.is_of_lab == is_of_lab);
        let mut routes =
            Vec::from_iter(routes.map(|route| format!("{} {}", route.method, route.path)));
        routes.sort();
        assert_eq!(routes, Vec::from_iter(rules(listed).into_iter().map(|(route, _)| route)));
    }

    // Blue's member is red's teammate in the second lab, and must still not see the first lab's secret.
    let lab = Lab::start(CONTEST);
    let [red, _, blue, _] = &lab.enrol_named(format!("{TWO_TEAMS}green,1004"))[..] else {
        panic!()
    };
    let [assistant, instructor] =
        ["assistant", "instructor"].map(|role| lab.add_staff(&format!("An {role}"), role));
    lab.hand_in(red, secretive()).is(201);
    lab.api(red, "PUT /draft", json!({ "text": SECRET, "revision": 0 }).to_string()).is(200);
    lab.hand_in(blue, tank("sitter", "blue")).is(201);
    lab.finished_ladder();
    lab.points();
    for name in ["open", "later"] {
        lab.add_lab(name, CONTEST);
        lab.teach("PUT /members/3", json!({ "team": "red" })).is(200);
        lab.hand_in(blue, tank("sitter", "other")).is(201);
    }
    lab.teach("PUT /settings", json!({ "opens": "2999-01-01T00:00" })).is(200);

    let mut seen_by_red = 0;
    for (listed, name) in [(OF_COURSE, ""), (OF_LAB, ""), (OF_LAB, "open"), (OF_LAB, "later")] {
        for (route, allowed) in rules(listed) {
            let own = tank_server::routes()
                .iter()
                .find(|own| format!("{} {}", own.method, own.path) == route)
                .unwrap();
            let path = if name.is_empty() { own.path.into() } else { own.paths().last().unwrap() };
            // The team is the first lab's red one.
            let ids = [
                ("{lab}", if name.is_empty() { "lab-1" } else { name }),
                ("{name}", "lab.css"),
                ("{member}", "4"),
                ("{example}", "hunter"),
                ("{sheet}", "overrides"),
                ("{file}", "grades.csv"),
            ];
            let path = ids.iter().fold(path, |path, (name, value)| path.replace(name, value));
            let path = [
                "{team}",
                "{version}",
                "{decision}",
                "{practice}",
                "{lesson}",
                "{platform}",
                "{course}",
                "{account}",
            ]
            .iter()
            .fold(path, |path, name| path.replace(name, "1"));
            let route = format!(
                "{} {path}?opponent=red&match=0&task=0&team=1&a=1&b=2&lab=lab-1",
                own.method
            );
            for (kind, token) in [
                ('n', ""),
                ('n', "0123"),
                ('s', blue),
                ('s', red),
                ('a', &assistant),
                ('i', &instructor),
                ('t', &lab.token),
            ] {
                let body =
                    if route.contains("scrimmages") { r#"{"opponent": "red"}"# } else { "{}" };
                let answer = lab.send(token, &route, body);
                let (status, about) = (
                    answer.status,
                    format!("{route} for {kind}: {} {:.300}", answer.status, answer.text()),
                );
                match (allowed.contains(kind), kind) {
                    (_, 's') if name == "later" => assert_eq!(status, 404, "{about}"),
                    (true, _) if own.path.contains("{team}") && !name.is_empty() => {
                        assert!([400, 404].contains(&status), "{about}")
                    }
                    (true, _) => assert!(![401, 403].contains(&status) && status < 500, "{about}"),
                    (false, 'n') => assert_eq!(status, 401, "{about}"),
                    (false, _) => assert_eq!(status, 403, "{about}"),
                }
                assert!(
                    status < 400 || !route.contains("/api/") || answer.json()["error"].is_string(),
                    "{about}"
                );
                let (has_secret, has_seed) =
                    (unpacked(&answer).contains(SECRET), answer.text().contains("the-secret-seed"));
                let may_know = name.is_empty() && (token == red || "ait".contains(kind));
                assert!(
                    (may_know || !has_secret) && ("it".contains(kind) || !has_seed),
                    "{route} for {kind} tells a secret"
                );
                assert!(!"ns".contains(kind) || !answer.text().contains(">later<"), "{about}");
                seen_by_red += usize::from(token == red && has_secret);
            }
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
