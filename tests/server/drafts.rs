//! No text in the editor is lost to another.

use super::*;

#[test]
fn an_edit_of_an_old_revision_clashes_and_the_text_that_loses_is_kept() {
    let lab = Lab::start(CONTEST);
    let [first, second, other_team] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let save = |token, body: Value| lab.api(token, "PUT /draft", body.to_string()).is(200).json();
    let text_of = |token| lab.api(token, "GET /draft", "").json()["text"].take();
    let starter = text_of(first);
    assert_eq!(starter, crate::support::starter_script(Game::Tank));

    assert_eq!(save(first, json!({ "text": "one", "revision": 0 }))["saved"], true);
    assert_eq!(save(first, json!({ "text": "one", "revision": 0 }))["saved"], true);
    let clash = save(second, json!({ "text": "two", "revision": 0 }));
    assert_eq!([&clash["saved"], &clash["draft"]["text"]], [&json!(false), &json!("one")]);
    assert_eq!(
        save(second, json!({ "text": "two", "revision": 0, "overrule": true }))["saved"],
        true
    );
    assert_eq!([text_of(first), text_of(other_team)], [json!("two"), starter.clone()]);

    let open = |token, body: Value| lab.api(token, "POST /draft/open", body.to_string());
    open(other_team, json!({ "set_aside": 1 })).is(404);
    assert_eq!(open(first, json!({ "set_aside": 1 })).json()["text"], "one");
    assert_eq!(open(first, json!({})).json()["text"], starter);
    assert_eq!(open(first, json!({ "set_aside": 2 })).json()["text"], "two");
    lab.api(first, "PUT /draft", json!({ "text": "x".repeat(300_000), "revision": 5 }).to_string())
        .is(413);
    assert_eq!(text_of(second), "two");
}

#[test]
fn taking_turns_does_not_push_out_a_text_that_lost_a_clash() {
    let lab = Lab::start(CONTEST);
    let tokens = lab.enrol(TWO_TEAMS);
    lab.api(&tokens[0], "POST /draft/set-aside", json!({ "text": "lost" }).to_string()).is(200);
    for revision in 0..40 {
        let edit = json!({ "text": format!("edit {revision}"), "revision": revision });
        lab.api(&tokens[revision % 2], "PUT /draft", edit.to_string()).is(200).says("true");
    }
    lab.api(&tokens[0], "POST /draft/open", json!({ "set_aside": 1 }).to_string()).says("lost");
}
