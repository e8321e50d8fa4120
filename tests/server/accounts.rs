//! A link is an invitation, which ends once its owner has a password.

use super::*;

fn accept(link: &str, user: &str) -> Value {
    json!({ "token": link, "user": user, "password": PASSWORD })
}

fn login(user: &str) -> Value {
    json!({ "user": user, "password": PASSWORD })
}

impl Lab {
    fn try_sign_in(&self, body: Value) -> Answer {
        self.api("", "POST /session", body.to_string())
    }

    fn invited_by(&self, link: &str) -> Value {
        self.api("", "POST /invitation", json!({ "token": link }).to_string()).is(200).json()["name"].take()
    }

    fn status_for(&self, cookie: &str) -> u16 {
        self.browse(cookie, "GET /account", json!({})).status
    }

    fn program_token(&self, cookie: &str) -> String {
        self.browse(cookie, "POST /api/v1/token", json!({})).is(200).json()["token"]
            .as_str()
            .unwrap()
            .into()
    }
}

#[test]
fn a_link_lasts_until_a_password_is_set_and_a_new_link_resets_that() {
    let lab = Lab::start(CONTEST);
    let [link, _, other] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    assert_eq!([lab.invited_by(link), lab.invited_by(link)], ["1001"; 2]);
    let early = lab.sign_in(json!({ "token": link }));
    let early_token = lab.program_token(&early);
    for (user, password) in [("", PASSWORD), ("user-a", "short"), (PASSWORD, PASSWORD)] {
        lab.try_sign_in(json!({ "token": link, "user": user, "password": password })).is(400);
    }
    lab.api(link, "GET /draft", "").is(200);

    let own = lab.sign_in(accept(link, "User-A"));
    assert_eq!([lab.status_for(&own), lab.status_for(&early)], [200, 401]);
    assert_eq!(lab.invited_by(link), Value::Null);
    lab.try_sign_in(json!({ "token": link })).is(401);
    lab.try_sign_in(accept(link, "user-b")).is(401);
    lab.api(link, "GET /draft", "").is(401).says("Account page");
    lab.api(&early_token, "GET /draft", "").is(401);
    lab.try_sign_in(accept(other, "user-a")).is(409).says("taken");
    lab.send(&lab.token, "GET /class/people", "").says("User-A");

    let lab = lab.restart("");
    let again = lab.sign_in(login(" user-a "));
    let token = lab.program_token(&again);
    let new = lab.teach("POST /members/1/link", json!({})).json()["members"][0]["link"].take();
    lab.try_sign_in(login("user-a")).is(401);
    lab.api(&token, "GET /draft", "").is(401);
    assert_eq!(lab.status_for(&again), 401);
    lab.sign_in(accept(new.as_str().unwrap(), "user-a"));
    lab.teach("DELETE /members/1", json!({})).is(200);
    lab.try_sign_in(login("user-a")).is(401);

    lab.sign_in(accept(other, "user-a"));
    let stored = ["log", "lab/lab.sqlite", "lab/lab.sqlite-wal"]
        .map(|file| std::fs::read(lab.scratch.path(file)).unwrap());
    let stored = String::from_utf8_lossy(&stored.concat()).into_owned();
    assert!(
        stored.contains("$argon2id$") && !stored.contains(PASSWORD) && !stored.contains(&token)
    );
}

#[test]
fn a_session_ends_with_the_browser_unless_its_owner_asks() {
    let lab = Lab::start(CONTEST);
    let brief = lab.try_sign_in(accept(&lab.enrol(TWO_TEAMS)[0], "user-a")).is(200);
    let kept = lab
        .try_sign_in(json!({ "user": "user-a", "password": PASSWORD, "remember": true }))
        .is(200);
    assert_eq!(
        [&brief, &kept].map(|answer| answer.header("set-cookie").contains("Max-Age")),
        [false, true]
    );
    change_database(&lab.scratch, "UPDATE sessions SET time = time - 13 * 3600 * 1000");
    assert_eq!([brief, kept].map(|answer| lab.status_for(&answer.cookie())), [401, 200]);
}

#[test]
fn a_program_has_a_token_of_its_own_which_opens_no_browser() {
    let lab = Lab::start(CONTEST);
    let cookie = lab.sign_in(accept(&lab.enrol(TWO_TEAMS)[0], "user-a"));
    let [old, token] = [0, 1].map(|_| lab.program_token(&cookie));
    lab.api(&old, "GET /draft", "").is(401);
    lab.hand_in(&token, tank("sitter", "own")).is(201);
    lab.try_sign_in(json!({ "token": token })).is(401);
    lab.api(&token, "PUT /password", login("user-b").to_string()).is(403);
    lab.browse(&cookie, "DELETE /api/v1/token", json!({})).is(200);
    lab.api(&token, "GET /draft", "").is(401);

    let change = json!({ "user": "user-a", "password": "caf\u{e9} password", "current": PASSWORD });
    let fresh = lab.browse(&cookie, "PUT /api/v1/password", change).is(200).cookie();
    assert_eq!([lab.status_for(&cookie), lab.status_for(&fresh)], [401, 200]);
    lab.try_sign_in(login("user-a")).is(401);
    lab.sign_in(json!({ "user": "user-a", "password": "cafe\u{301} password" }));
}

#[test]
fn wrong_passwords_are_limited_for_one_name_alone() {
    let lab = Lab::start(CONTEST);
    let links = lab.enrol(TWO_TEAMS);
    let cookie = lab.sign_in(accept(&links[0], "user-a"));
    lab.sign_in(accept(&links[1], "user-b"));
    for user in ["user-a", "nobody"] {
        for _ in 0..10 {
            lab.try_sign_in(json!({ "user": user, "password": "mistyped" }))
                .is(401)
                .says("is wrong");
        }
        assert!(
            lab.try_sign_in(login(&user.to_uppercase()))
                .is(429)
                .headers
                .contains_key("retry-after")
        );
    }
    lab.sign_in(login("user-b"));
    assert_eq!(lab.status_for(&cookie), 200);
    let new = lab.teach("POST /members/1/link", json!({})).json()["members"][0]["token"].take();
    lab.sign_in(accept(new.as_str().unwrap(), "user-a"));
    lab.sign_in(login("user-a"));
}

#[test]
fn the_instructors_link_ends_too_and_their_token_stays_for_scripts() {
    let scratch = Scratch::new();
    let mut command = serve_command(&scratch, "--listen 127.0.0.1:0");
    let mut first = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut printed =
        std::io::BufRead::lines(std::io::BufReader::new(first.stdout.take().unwrap()));
    let link = printed.nth(2).unwrap().unwrap();
    first.kill().and_then(|()| first.wait()).unwrap();

    let lab = Lab::open(scratch, "");
    lab.api(link.split_once('#').unwrap().1, "GET /teams", "").is(401);
    let cookie = lab.sign_in(accept(&link, "teacher"));
    lab.browse(&cookie, "GET /class", json!({})).is(200);
    for ended in [&link, &lab.token] {
        lab.try_sign_in(json!({ "token": ended })).is(401);
    }
    lab.teach("GET /teams", json!({})).is(200);

    std::fs::remove_file(lab.scratch.path("lab/instructor.token")).unwrap();
    let lab = lab.restart("");
    lab.try_sign_in(login("teacher")).is(401);
    lab.sign_in(accept(&lab.token, "teacher"));
}

#[test]
fn one_who_joins_with_a_password_has_no_open_link() {
    let lab = Lab::start(CONTEST);
    let code = lab.teach("PUT /joining", json!({ "open": true })).json()["code"].take();
    let join = |name| {
        let body = json!({ "code": code, "name": name, "user": "user-a", "password": PASSWORD });
        lab.api("", "POST /join", body.to_string())
    };
    let joined = join("Student A").is(201);
    assert_eq!(lab.status_for(&joined.cookie()), 200);
    lab.api(joined.json()["token"].as_str().unwrap(), "GET /draft", "").is(401);
    join("Student B").is(409);
    assert_eq!(lab.people().len(), 1);
}

#[test]
fn no_form_puts_a_secret_in_the_address() {
    let lab = Lab::start(CONTEST);
    lab.teach("PUT /joining", json!({ "open": true })).is(200);
    let cookie = lab.sign_in(accept(&lab.token, "teacher"));
    for page in ["sign-in", "account", "class/people"] {
        let text =
            lab.browse(&cookie, &format!("GET /{page}"), json!({})).is(200).says("<form").text();
        let tags = text.split("<form").skip(1).map(|rest| rest.split('>').next().unwrap());
        let mut tags = tags.filter(|tag| !tag.contains(r#"role="search""#));
        assert!(tags.all(|tag| tag.contains(r#"method="post" action="/too-early""#)), "{page}");
    }
    lab.send("", "POST /too-early", "user=a").is(400).says("try again");
}
