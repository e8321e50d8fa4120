//! The viewer and the site: what their files hold, and in `browser`, what they show.

pub mod browser;
mod entrants;
mod site;
mod viewer;

use serde_json::Value;

/// The JSON block of this id in a page.
fn data(page: &str, id: &str) -> Value {
    let (_, rest) = page.split_once(&format!(r#"id="{id}">"#)).expect("the block is there");
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}
