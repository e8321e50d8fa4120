//! What a public name, or its absence, tells classmates.

use super::*;

#[test]
fn a_public_name_is_made_up_until_somebody_chooses_one() {
    let lab = Lab::start(CONTEST);
    let roster = "team,member\nAa Bb,Student Aa\nAa Bb,Student Bb\nStudentccStudentdd,Student Cc\nred,Student Dd";
    let mut members = lab.api(&lab.token, "POST /roster", roster).is(200).json()["members"].take();
    let added = lab.teach("POST /members", json!({ "name": "Student Ee", "team": "Ee" })).json();
    members.as_array_mut().unwrap().push(added["members"][0].clone());
    lab.teach("PUT /members/2", json!({ "team": "Bb" })).is(200);
    for team in lab.teach("GET /teams", json!({})).json()["teams"].as_array().unwrap() {
        assert_eq!(team["public_name"].as_str().unwrap().split('-').count(), 3, "{team}");
    }
    let token = members[0]["token"].as_str().unwrap();
    let chosen = lab.api(token, "PUT /team", r#"{"public_name": "Aa Bb"}"#).is(200).json();
    assert_eq!(chosen["public_name"], "Aa Bb");
}

#[test]
fn a_final_with_qualifying_shares_no_name_or_file_with_the_ladder() {
    let lab = Lab::start(&format!("qualify = true\n{GRADED}"));
    let tokens = lab.enrol_named("team,member\nteam-one,1\nteam-two,2\nteam-three,3");
    for (token, bot) in tokens.iter().zip(["tracker", "hunter", "sitter"]) {
        lab.hand_in(token, tank(bot, "own")).is(201);
    }
    let ladder = lab.finished_ladder();
    let the_final = lab.finish("POST /final", json!({}))["final"].take();
    assert_eq!(the_final["ranked"], 2);
    let own = the_final["aliases"][0]["shown_as"].as_str().unwrap();
    let is_told = |token: &String| lab.send(token, "GET /ladder", "").is(200).text().contains(own);
    assert!(!is_told(&tokens[0]));

    lab.teach("PUT /final", json!({ "published": true })).is(200);
    assert_eq!(Vec::from_iter(tokens.iter().map(is_told)), [true, false, false]);
    lab.send(&lab.token, "GET /class/grades", "").says(own);
    let page = lab.send(&tokens[2], "GET /final", "").is(200).says(own).text();
    for row in ladder["standings"].as_array().unwrap().iter().filter(|row| row["example"] == false)
    {
        assert!(!page.contains(row["name"].as_str().unwrap()), "{row}");
        assert!(!page.contains(&row["sha256"].as_str().unwrap()[..12]), "{row}");
    }
}
