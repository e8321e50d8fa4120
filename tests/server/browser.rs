//! Starts the servers that `tests/pages/browser/lab-*.test.js` use in Chromium.

use super::*;
use crate::pages::browser::{find_browser, run_test_file};
use crate::support::{has, has_java, java_runtime, python_runtime, runs};

fn in_browser(test_file: &str, has_editor: bool) {
    let editor = crate::support::repo("target/editor/workbench-editor.js");
    let Some(browser) = find_browser(test_file) else { return };
    if !has_python(test_file)
        || !has(editor.is_file(), "the editor (runtime/build.sh makes it)", test_file)
    {
        return;
    }
    let lab = Lab::start_with(&CONTEST.replace("max_ticks = 300", ""), |command| {
        command
            .env("HARNESS_PYTHON_RUNTIME", python_runtime())
            .envs(java_runtime().is_file().then(|| ("HARNESS_JAVA_RUNTIME", java_runtime())))
            .envs(has_editor.then_some(("HARNESS_EDITOR", &editor)));
    });
    lab.scratch.write("lab.json", json!({ "url": lab.url, "token": lab.token }).to_string());
    lab.scratch.write("bot.wasm", tank("tracker", "own"));
    run_test_file(test_file, &browser, &lab.scratch);
}

#[test]
fn a_student_goes_from_a_link_to_a_receipt() {
    in_browser("lab-student.test.js", true);
}

#[test]
fn a_student_learns_debugs_and_spars_in_the_workbench() {
    in_browser("lab-learning.test.js", true);
}

#[test]
fn a_student_joins_a_room_and_works_in_java() {
    if has_java("lab-java.test.js") {
        in_browser("lab-java.test.js", true);
    }
}

#[test]
fn the_students_pages_tell_the_truth_and_hide_nothing() {
    in_browser("lab-telling.test.js", true);
}

#[test]
fn the_viewer_and_the_workbench_work_in_firefox_and_webkit() {
    let tools =
        [("geckodriver", "--version"), ("firefox-esr", "--version"), ("xvfb-run", "--help")];
    let has_all = tools.iter().all(|(tool, flag)| runs(tool, &[flag]))
        && std::path::Path::new("/usr/bin/WebKitWebDriver").is_file();
    if has(
        has_all,
        "Firefox and WebKit, with their drivers (.ci/install installs them)",
        "other-browsers.test.js",
    ) {
        in_browser("other-browsers.test.js", true);
    }
}

#[test]
fn a_course_system_goes_from_registration_to_a_confirmed_grade() {
    let has_library = runs("python3", &["-c", "import lti1p3platform"]);
    if has(has_library, "lti1p3platform (.ci/install installs it)", "lab-lti.test.js") {
        in_browser("lab-lti.test.js", false);
    }
}

#[test]
fn drafts_are_never_lost_even_in_a_plain_text_area() {
    in_browser("lab-drafts.test.js", false);
}

#[test]
fn a_shared_computer_keeps_nothing_and_a_crash_is_asked_about() {
    in_browser("lab-safety.test.js", false);
}

#[test]
fn a_term_of_400_students_runs_without_a_terminal() {
    in_browser("lab-term.test.js", false);
}

#[test]
fn an_instructor_goes_from_an_empty_folder_to_a_gradebook() {
    in_browser("lab-instructor.test.js", false);
}
