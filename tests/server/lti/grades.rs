//! Returning grades.

use std::sync::mpsc;

use super::*;

const PRIZES: &str = "[rubric]\nextra_credit = [5]\n";

impl Course {
    /// Each student has handed in `tracker`, for 100 points, or `sitter`, for 20, if their subject is even.
    fn hand_in_all(&self, subjects: std::ops::Range<u32>) -> Vec<String> {
        let rows = subjects.clone().map(|subject| format!("S{subject:04},S{subject:04}\n"));
        let tokens = self.enrol(format!("team,member\n{}", String::from_iter(rows)));
        for (token, subject) in tokens.iter().zip(subjects.clone()) {
            self.hand_in(token, tank(["sitter", "tracker"][subject as usize % 2], "own")).is(201);
        }
        self.platform.world().people = subjects.map(student).chain([teacher()]).collect();
        tokens
    }

    fn release(&self) {
        self.points();
        self.teach("PUT /release", json!({ "released": true })).is(200);
    }

    fn decide(&self, subject: u32, points: f64) {
        let route = format!("POST /teams/{}/decisions", self.team(&format!("S{subject:04}")));
        assert!(
            self.teach(&route, json!({ "points": points, "reason": "An appeal" })).status < 300
        );
    }

    fn preview(&self) -> Value {
        self.teach("POST /lti/grades/preview", json!({})).is(200).json()
    }

    fn sent(&self) -> Value {
        self.wait_for("GET /lti/grades", |state| state["counts"]["waiting"].is_null())
    }

    fn send_all(&self) -> Value {
        self.preview();
        self.teach("POST /lti/grades", json!({})).is(202);
        self.sent()
    }

    /// Kills the server, and lets the next try of each waiting score be its last.
    fn skip_to_last_tries(self) -> Self {
        let scratch = self.lab.stop();
        change_database(
            &scratch,
            "UPDATE lti_scores SET tries = 7, due = 0 WHERE state = 'waiting'",
        );
        Course { lab: Lab::open(scratch, ""), platform: self.platform }
    }
}

fn row(state: &Value, subject: u32) -> &Value {
    let is_own =
        |row: &&Value| row["key"] == format!("S{subject:04}") && row["extra_credit"] == false;
    state["grades"].as_array().unwrap().iter().find(is_own).unwrap()
}

#[track_caller]
fn assert_row(state: &Value, subject: u32, expected: &str, words: &str) {
    let row = row(state, subject);
    assert!(row["state"] == expected && row["note"].as_str().unwrap().contains(words), "{row}");
}

#[test]
fn nothing_is_sent_before_the_release_the_preview_and_the_word() {
    let course = Course::linked(GRADED);
    course.hand_in_all(10..13);
    course.teach("POST /members", json!({ "name": "Absent Student", "key": "S0013" })).is(200);
    course.points();
    let send = || course.teach("POST /lti/grades", json!({}));
    course
        .teach("POST /lti/grades/preview", json!({}))
        .is(409)
        .says("before the grades are released");
    send().is(409).says("before the grades are released");
    course.release();
    send().is(409).says("first see what will change");

    course.platform.world().people.remove(2);
    course.platform.world().people.push(student(14));
    let state = course.preview();
    assert_eq!(
        [&state["counts"], &state["not_there"], &state["without_grade"]],
        [&json!({ "planned": 2 }), &json!(["S0012"]), &json!(["Absent Student (S0013)"])]
    );
    course.decide(10, 55.0);
    send().is(409).says("grade it again");
    course.points();
    send().is(409).says("changed since you looked");
    assert_eq!(course.platform.world().count_calls("POST /mod/lti/services"), 0);

    assert_eq!(course.send_all()["counts"], json!({ "confirmed": 2 }));
    let mut world = course.platform.world();
    assert_eq!(
        ([10, 11, 12].map(|subject| world.grade(0, subject)), world.columns.len()),
        ([Some(55.0), Some(100.0), None], 1)
    );
    assert!(world.cell(0, 10).comment.as_ref().unwrap().contains("Your grade"));
}

#[test]
fn each_of_moodles_answers_ends_in_a_true_state() {
    let course = Course::linked(GRADED);
    course.hand_in_all(10..20);
    // The teacher's own activity is out of 30, and its launch names its column.
    let url = course.platform.world().column_url(0);
    course
        .platform
        .world()
        .add_column(json!({ "label": "Lab", "scoreMaximum": 30, "resourceId": "" }));
    course
        .launch(&student(10), |claims| {
            claims[format!("{SPEC}lti-ags/claim/endpoint")]["lineitem"] = json!(url)
        })
        .is(200);
    course.decide(10, 33.33);
    course.release();
    {
        let mut world = course.platform.world();
        world.cell(0, 11).by_teacher = Some(12.6);
        world.cell(0, 12).is_locked = true;
        world.cell(0, 13).comment = Some("See me.".into());
    }
    let state = course.preview();
    assert_eq!(
        (&row(&state, 11)["held"], &state["counts"]),
        (&json!(42.0), &json!({ "kept": 1, "planned": 9 }))
    );
    {
        let mut world = course.platform.world();
        world.cell(0, 14).by_teacher = Some(1.0);
        world.people[5]["roles"][0] = json!("Instructor");
        world.cell(0, 16).timestamp =
            Some(jiff::Timestamp::now() + std::time::Duration::from_secs(2));
    }
    course.teach("POST /lti/grades", json!({})).is(202);
    let state = course.wait_for("GET /lti/grades", |state| {
        state["counts"]["waiting"] == 1 && row(state, 12)["tries"].as_u64() > Some(1)
    });
    assert_row(&state, 12, "waiting", "locked");
    course.teach("POST /lti/grades/preview", json!({})).is(409).says("being sent");
    let course = course.skip_to_last_tries();
    let state = course.sent();
    assert_eq!(state["counts"], json!({ "failed": 2, "kept": 2, "confirmed": 6 }));
    assert_row(&state, 12, "failed", "locked");
    assert_row(&state, 14, "kept", "did not come from here");
    assert_row(&state, 15, "failed", "400 (Incorrect score received)");
    {
        let mut world = course.platform.world();
        assert_eq!(
            [10, 11, 13, 14, 16].map(|subject| world.grade(0, subject).unwrap()),
            [10.0, 12.6, 30.0, 1.0, 6.0]
        );
        assert_eq!(
            (world.cell(0, 11).posts.len(), world.cell(0, 14).posts.len(), world.columns.len()),
            (0, 0, 1)
        );
        assert_eq!(world.cell(0, 13).comment.as_deref(), Some("See me."));
        (world.cell(0, 12).is_locked, world.cell(0, 17).by_teacher) = (false, Some(3.0));
    }

    // A regrade replaces our own grade, and only that.
    [16, 17].into_iter().for_each(|subject| course.decide(subject, 50.0));
    course.points();
    let state = course.send_all();
    assert_row(&state, 15, "kept", "");
    let mut world = course.platform.world();
    assert_eq!([12, 16, 17].map(|subject| world.grade(0, subject).unwrap()), [6.0, 15.0, 3.0]);
    assert_eq!([16, 17, 18].map(|subject| world.cell(0, subject).posts.len()), [2, 1, 1]);
}

#[test]
fn extra_credit_has_a_column_of_its_own_and_no_column_is_made_twice() {
    let course = Course::linked(&(GRADED.replace("matches = 4", "matches = 60") + PRIZES));
    let tokens = course.hand_in_all(10..13);
    // Unlike `tracker`, it reaches a tank that sits.
    course.hand_in(&tokens[1], tank("hunter", "own")).is(201);
    let item = course.items().remove(0);
    course.platform.world().add_column(item["lineItem"].clone());
    course.finish("POST /final", json!({}));
    assert_eq!(
        course.finish("POST /grading", json!({ "extra_credit": true }))["failure"],
        Value::Null
    );
    course.teach("PUT /release", json!({ "released": true })).is(200);
    let is_new_column =
        |request: &wire::Request| request.method == "POST" && request.path.ends_with("lineitems");
    course.platform.world().faults =
        Some(Box::new(
            move |request| if is_new_column(request) { Fault::Lose } else { Fault::None },
        ));
    assert_eq!(course.send_all()["counts"], json!({ "confirmed": 4 }));
    {
        let mut world = course.platform.world();
        assert_eq!(
            (world.columns.len(), &world.columns[1]["label"]),
            (2, &json!("lab-1 extra credit"))
        );
        assert_eq!(
            [world.grade(0, 11), world.grade(1, 11), world.grade(1, 10)],
            [Some(100.0), Some(5.0), None]
        );
    }

    // A teacher deletes the column after the preview.
    course.decide(10, 30.0);
    course.points();
    course.preview();
    course.platform.world().columns[0] = Value::Null;
    course.teach("POST /lti/grades", json!({})).is(202);
    course.sent();
    assert_eq!(course.send_all()["counts"], json!({ "confirmed": 4 }));
    let mut world = course.platform.world();
    assert_eq!(
        ([10, 11, 12].map(|subject| world.grade(2, subject).unwrap()), world.columns.len()),
        ([30.0, 100.0, 20.0], 3)
    );
}

#[test]
fn canvas_is_told_what_keeps_its_attempts_and_its_teachers_grades() {
    let course = Course::registered(GRADED);
    course.platform.world().is_canvas = true;
    let course = course.link();
    course.hand_in_all(10..12);
    course.release();
    let mut column = course.items().remove(0)["lineItem"].take();
    column["published"] = json!(false);
    course.platform.world().add_column(column);
    assert_row(&course.send_all(), 10, "failed", "unpublished");
    course.platform.world().columns[0]["published"] = json!(true);
    course.send_all();
    course.decide(10, 60.0);
    course.points();
    assert_eq!(course.send_all()["counts"], json!({ "confirmed": 2 }));

    let handed_in =
        course.teach("GET /teams", json!({})).json()["teams"][0]["latest"]["time"].take();
    let posts = course.platform.world().cell(0, 10).posts.clone();
    for (post, is_first) in posts.iter().zip([true, false]) {
        let expected = json!({ "new_submission": is_first, "prioritize_non_tool_grade": is_first });
        assert_eq!(
            [
                &post["https://canvas.instructure.com/lti/submission"],
                &post["submission"]["submittedAt"]
            ],
            [&expected, &handed_in]
        );
    }
    assert!(posts.len() == 2 && handed_in.is_string());
    assert_eq!(course.platform.world().grade(0, 10), Some(60.0));
}

#[test]
fn an_outage_is_not_hammered_and_hiding_the_grades_or_stopping_ends_the_sending() {
    let course = Course::linked(GRADED);
    course.hand_in_all(10..40);
    course.release();
    course.preview();
    course.platform.world().faults =
        Some(Box::new(|_| Fault::Refuse("429 Too Many Requests\r\nretry-after: 3000")));
    let before = course.platform.world().calls.len();
    course.teach("POST /lti/grades", json!({})).is(202);
    course.wait_for("GET /lti/grades", |state| {
        state["grades"].as_array().unwrap().iter().all(|row| row["tries"] == 1)
    });
    assert_eq!(course.platform.world().calls.len(), before + 1);
    course.teach("DELETE /lti/grades", json!({})).is(200);
    assert_eq!(course.sent()["counts"], json!({ "planned": 30 }));

    course.teach("POST /lti/grades", json!({})).is(202);
    course.wait_for("GET /lti/grades", |state| row(state, 39)["tries"] == 1);
    course.teach("PUT /release", json!({ "released": false })).is(200);
    course.platform.world().faults = None;
    let course = course.skip_to_last_tries();
    assert_row(&course.sent(), 10, "failed", "hidden again");
    assert_eq!(course.platform.world().count_calls("POST /mod/lti/services"), 0);
}

#[test]
fn four_hundred_grades_arrive_through_failures_and_a_kill() {
    const SUBJECTS: std::ops::Range<u32> = 100..500;
    let course = Course::linked(GRADED);
    course.hand_in_all(SUBJECTS);
    let points = |subject: u32| {
        if subject.is_multiple_of(3) {
            f64::from(subject) / 8.0 + 0.125 * f64::from(subject % 2)
        } else {
            [20.0, 100.0][subject as usize % 2]
        }
    };
    SUBJECTS
        .filter(|subject| subject.is_multiple_of(3))
        .for_each(|subject| course.decide(subject, points(subject)));
    course.release();
    assert_eq!(course.preview()["counts"], json!({ "planned": 400 }));

    let ((reached, kill_now), (killed, go_on)) = (mpsc::channel(), mpsc::channel());
    let (mut seen, mut posts) = (std::collections::HashSet::new(), 0);
    course.platform.world().faults = Some(Box::new(move |request| {
        let subject = request
            .query
            .get("user_id")
            .cloned()
            .or(request.json()["userId"].as_str().map(Into::into));
        let is_first = seen.insert((request.method.clone(), request.path.clone(), subject.clone()));
        let Some(subject) = subject else {
            return if is_first { Fault::Lose } else { Fault::None };
        };
        posts += usize::from(request.method == "POST");
        if request.method == "POST" && posts == 200 {
            // The server dies between a score and its answer.
            reached.send(()).unwrap();
            return go_on.recv().map_or(Fault::None, |()| Fault::Lose);
        }
        match (&*request.method, subject.parse::<u32>().unwrap() % 11) {
            _ if !is_first => Fault::None,
            ("POST", 0) => Fault::Lose,
            ("POST", 2) => Fault::Refuse("500 Internal Server Error"),
            ("POST", 4) => Fault::Refuse("401 Unauthorized"),
            ("GET", 6) => Fault::Refuse("503 Service Unavailable"),
            ("GET", 8) => Fault::Lose,
            _ => Fault::None,
        }
    }));
    course.teach("POST /lti/grades", json!({})).is(202);
    kill_now.recv_timeout(std::time::Duration::from_secs(600)).unwrap();
    let scratch = course.lab.stop();
    killed.send(()).unwrap();
    let course = Course { lab: Lab::open(scratch, ""), platform: course.platform };

    assert_eq!(course.sent()["counts"], json!({ "confirmed": 400 }));
    let mut world = course.platform.world();
    for subject in SUBJECTS {
        assert_eq!(
            (world.grade(0, subject), world.cell(0, subject).posts.len()),
            (Some(points(subject)), 1),
            "{subject}"
        );
    }
    assert_eq!(world.columns.len(), 1);
}

#[test]
fn an_activity_that_was_made_anew_gets_the_grades_and_the_preview_names_its_column() {
    let course = Course::linked(GRADED);
    course.hand_in_all(10..11);
    course.release();
    assert_eq!(course.preview()["columns"][0]["title"], Value::Null);
    for label in ["First", "Second"] {
        let number =
            course.platform.world().add_column(json!({ "label": label, "scoreMaximum": 100 }));
        let url = course.platform.world().column_url(number);
        let key = format!("{SPEC}lti-ags/claim/endpoint");
        course.launch(&student(10), |claims| claims[key]["lineitem"] = json!(url)).is(200);
    }
    assert_eq!(course.preview()["columns"][0]["title"], "First");
    course.platform.world().columns[0] = Value::Null;
    assert_eq!(course.preview()["columns"][0]["title"], "Second");
    course.send_all();
    let mut world = course.platform.world();
    assert_eq!((world.grade(1, 10), world.columns.len()), (Some(20.0), 2));
}

#[test]
fn locked_cells_do_not_use_up_the_tries_of_the_others() {
    let course = Course::linked(GRADED);
    course.hand_in_all(10..26);
    course.release();
    let column = course.items().remove(0)["lineItem"].take();
    course.platform.world().add_column(column);
    (10..25).for_each(|subject| course.platform.world().cell(0, subject).is_locked = true);
    course.preview();
    course.teach("POST /lti/grades", json!({})).is(202);
    let state = course.wait_for("GET /lti/grades", |state| state["counts"]["confirmed"] == 1);
    assert_eq!(row(&state, 25)["tries"], 0);
}
