//! The manual's links lead to files and headings that exist.

use std::path::{Path, PathBuf};

use crate::support::repo;

fn pages() -> Vec<PathBuf> {
    let list = |folder: &Path| folder.read_dir().unwrap().map(|item| item.unwrap().path());
    let folders = list(&repo("docs")).filter(|path| path.is_dir()).chain([repo(""), repo("docs")]);
    let files = folders.flat_map(|folder| list(&folder));
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The page without its code blocks.
fn prose(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub gives a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}

#[test]
fn every_link_resolves() {
    let pages = pages();
    assert!(pages.iter().any(|page| page.ends_with("students/tutorial.md")));
    for page in pages {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || prose(&target).lines().filter_map(anchor).any(|a| a == heading);
            let resolves = target.exists() && (heading.is_empty() || has_heading());
            assert!(resolves, "{} has a broken link to {link}", page.display());
        }
    }
}

#[test]
fn the_contents_list_every_page() {
    let contents = prose(&repo("docs/SUMMARY.md"));
    for page in pages().iter().filter_map(|page| page.strip_prefix(repo("docs")).ok()) {
        let link = format!("]({})", page.to_string_lossy().replace('\\', "/"));
        assert!(
            page.ends_with("SUMMARY.md") || contents.contains(&link),
            "add {link} to docs/SUMMARY.md"
        );
    }
}
