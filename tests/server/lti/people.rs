//! Who an account is, and the roster service.

use super::*;

fn named(subject: u32, name: &str) -> Value {
    let mut own = student(subject);
    own["name"] = json!(name);
    own
}

impl Course {
    fn add(&self, name: &str, key: &str) -> Value {
        self.teach("POST /members", json!({ "name": name, "key": key })).is(200).json()["members"]
            [0]
        .take()
    }

    fn doubt(&self, person: &Value) -> Value {
        self.launch(person, |_| {}).is(409).says("not sure who you are");
        let doubts = self.state()["doubts"].take();
        doubts
            .as_array()
            .unwrap()
            .iter()
            .find(|own| own["subject"] == person["user_id"])
            .unwrap()
            .clone()
    }

    fn versions(&self, person: &Value) -> usize {
        let list =
            self.browse(&self.come_in(person), "GET /api/v1/submissions", json!({})).is(200).json();
        list["submissions"].as_array().unwrap().len()
    }
}

#[test]
fn an_id_or_an_address_joins_and_a_subject_then_lasts() {
    let course = Course::linked(CONTEST);
    let members = [
        ("Student, Alpha", "S0004"),
        ("Beta Student", "USER5@example.invalid"),
        ("user6", "user6"),
    ]
    .map(|(name, key)| course.add(name, key));
    let link = |at: usize| members[at]["token"].as_str().unwrap();
    course.hand_in(link(0), tank("sitter", "")).is(201);
    assert_eq!(
        [named(4, "Alpha Student"), named(5, "Beta Student"), student(6)]
            .map(|own| course.versions(&own)),
        [1, 0, 0]
    );
    let mut changed = named(99, "Another Name");
    changed["user_id"] = json!("4");
    assert_eq!((course.versions(&changed), course.people().len()), (1, 3));
    // A link that was mailed must not stay open, whether or not it was used.
    [0, 1].into_iter().for_each(|at| drop(course.api(link(at), "GET /submissions", "").is(401)));
    // A second launch does not end the first one's session.
    let first = course.come_in(&student(6));
    course.come_in(&student(6));
    course.browse(&first, "GET /api/v1/submissions", json!({})).is(200);

    // Another platform's subject 4 is somebody else.
    let other = Course { lab: course.lab, platform: StandIn::start() };
    other.run_course("POST /lti/platforms", other.registration()).is(201);
    other.launch(&teacher(), |_| {}).says("course number 2");
    other.run_course("PUT /lti/courses/2", json!({ "linked": true })).is(200);
    assert_eq!(other.versions(&changed), 0);
}

#[test]
fn a_doubt_lets_nobody_in_until_the_instructor_decides() {
    let course = Course::linked(CONTEST);
    let namesake = course.add("Alpha Student", "1001");
    course.hand_in(namesake["token"].as_str().unwrap(), tank("sitter", "")).is(201);
    for (name, key) in [
        ("jsmith", "jsmith"),
        ("Somebody Else", "S0005"),
        ("Gamma One", "S0006"),
        ("Gamma Two", "user6@example.invalid"),
    ] {
        course.add(name, key);
    }
    let code = course.run_course("PUT /joining", json!({ "open": true })).json()["code"].take();
    course
        .api("", "POST /join", json!({ "code": code, "name": "user7@example.invalid" }).to_string())
        .is(201);
    course
        .teach(
            "POST /members",
            json!({ "name": "Learner 8", "key": "S0008", "role": "instructor" }),
        )
        .is(200);
    course.come_in(&student(9));
    let (mut second_account, mut anonymous) =
        (student(9), json!({ "user_id": "11", "roles": ["Learner"] }));
    (second_account["user_id"], anonymous["name"]) = (json!("10"), Value::Null);
    let mut by_login = named(13, "Delta Student");
    by_login["ext_user_username"] = json!("JSmith");
    let before = course.people();
    for (person, cause) in [
        (named(4, "Student, Alpha"), "has their name, but not their id"),
        (named(12, "Alpha Middle Student"), "has their name, but not their id"),
        (by_login, "jsmith"),
        (student(5), "another name"),
        (named(6, "Gamma"), "several people"),
        (student(7), "class code"),
        (student(8), "on the staff here"),
        (second_account, "another account"),
        (anonymous, "no id or email address"),
    ] {
        let doubt = course.doubt(&person);
        assert!(doubt["doubt"].as_str().unwrap().contains(cause), "{doubt}");
    }
    assert_eq!(course.people(), before);

    let settle = |person: &Value, body| {
        course.run_course(&format!("PUT /lti/accounts/{}", course.doubt(person)["id"]), body)
    };
    let alpha = named(4, "Student, Alpha");
    settle(&alpha, json!({})).is(400);
    settle(&alpha, json!({ "member": 0 })).is(409);
    settle(&alpha, json!({ "member": namesake["id"] })).is(200);
    settle(&student(5), json!({ "member": namesake["id"] })).is(409);
    settle(&student(5), json!({ "member": null })).is(200);
    assert_eq!([course.versions(&alpha), course.versions(&student(5))], [1, 0]);
    assert!(course.people().contains(&"user5@example.invalid: user5@example.invalid".into()));
}

#[test]
fn the_roster_is_read_whole_or_not_at_all_and_one_who_leaves_keeps_their_work() {
    let course = Course::linked(CONTEST);
    let known = course.add("Learner 120", "S0120");
    course.hand_in(known["token"].as_str().unwrap(), tank("sitter", "")).is(201);
    let mut people = Vec::from_iter((10..130).map(student));
    (people[0]["name"], people[1]["status"]) = (json!("Learner 120"), json!("Inactive"));
    people.extend([teacher(), person(5, "Instructor")]);
    course.platform.world().people = people;

    course.platform.world().faults = Some(Box::new(|request| {
        if request.query.get("from").is_some_and(|from| from == "100") {
            Fault::Refuse("503 Busy")
        } else {
            Fault::None
        }
    }));
    course.read_roster().is(502).says("503 (Busy)");
    assert_eq!(course.people().len(), 1);
    course.platform.world().faults = None;
    // The platform may end a token early.
    course.platform.world().tokens.clear();
    course.read_roster().is(200).says("has 119 students. New here: 118. For you to decide: 0.");
    course.read_roster().is(200).says("New here: 0.");

    course.platform.world().people.retain(|own| own["user_id"] != "120");
    course.read_roster().is(200);
    assert_eq!(
        (course.state()["left"][0]["key"].take(), course.people().len()),
        (json!("S0120"), 119)
    );
    assert_eq!((course.versions(&student(120)), course.state()["left"].take()), (1, json!([])));
}
