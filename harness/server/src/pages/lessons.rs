//! The lessons as the workbench shows them.

use pulldown_cmark::{Event, Parser, Tag, TagEnd, html};
use serde::Serialize;
use tank_core::lab::Lab;
use tank_core::lab::lessons::Lesson;

#[derive(Serialize)]
pub(super) struct Shown<'a> {
    title: &'a str,
    /// It is the harness's own text, and never a user's.
    html: String,
    goal: String,
    matches: u32,
}

pub(super) fn of(lab: &Lab) -> Vec<Shown<'_>> {
    lab.lessons().iter().map(shown).collect()
}

fn shown(Lesson { title, markdown, check }: &Lesson) -> Shown<'_> {
    // A server has no manual for the links to lead to.
    let is_link = |event: &Event<'_>| {
        matches!(event, Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link))
    };
    let mut html = String::new();
    html::push_html(&mut html, Parser::new(markdown).filter(|event| !is_link(event)));
    Shown { title, html, goal: check.in_words(), matches: check.matches() }
}
