//! The manual opens, and its links lead to files and headings that exist.

use std::path::{Path, PathBuf};

use crate::support::{HARNESS, Ran, Scratch, repo};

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

#[test]
#[cfg(unix)]
fn the_site_is_found_beside_the_program_or_where_it_was_installed() {
    let scratch = Scratch::new();
    let program = scratch.path("harness");
    // Under `target`, the program would find a site that was built there. Another process makes
    // the copy, since Linux does not run a file that a child of ours still holds open.
    assert!(
        std::process::Command::new("cp").arg(HARNESS).arg(&program).status().unwrap().success()
    );
    let open = || {
        let mut command = std::process::Command::new(&program);
        command.arg("manual").current_dir(scratch.path("work"));
        Ran::of(command.env("BROWSER", "true").env("XDG_DATA_HOME", scratch.path("data")))
    };
    scratch.write("work/manual/index.html", "");
    open().exits(2).says("run install.sh");
    for site in ["data/tank-harness/manual/index.html", "manual/index.html"] {
        let page = scratch.write(site, "").canonicalize().unwrap();
        let said = open().exits(0).stderr;
        let opened = Path::new(said.trim().rsplit_once("open ").unwrap().1);
        assert_eq!(opened.canonicalize().unwrap(), page);
    }
}
