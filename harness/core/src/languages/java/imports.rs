//! The files that a bot needs. Java finds a class by its package and its name, whatever its file is called.

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{MAX_HEAD, is_name};
use super::{base_of, words_of};
use crate::languages::{Folder, MAX_FILES};

/// A project has the SDK's source, for its editor. A match uses the harness's own.
const SDK: &str = "tankharness/";
const MAX_FOLDERS: usize = 32;
const MAX_LOOKED_AT: usize = 500;

/// Each package is written as a folder, with its slash.
struct Outline {
    package: String,
    /// The classes that are not inside another.
    classes: BTreeSet<String>,
    /// Less those of the classes that it declares itself.
    names: BTreeSet<String>,
    /// Those that it may name.
    packages: BTreeSet<String>,
}

/// The packages that a name such as `a.b.C` or `a.b.*` at the start of these words could be in.
fn packages_at(words: &[&str]) -> Vec<String> {
    let parts =
        words.chunks_exact(2).take(MAX_HEAD).take_while(|pair| is_name(pair[0]) && pair[1] == ".");
    let longer = |package: &mut String, pair: &[&str]| {
        *package += &format!("{}/", pair[0]);
        Some(package.clone())
    };
    parts.scan(String::new(), longer).collect()
}

impl Outline {
    fn of(text: &str) -> Self {
        let (words, mut depth) = (words_of(text), 0);
        let (mut classes, mut declared, mut packages) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for (at, pair) in words.windows(2).enumerate() {
            depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
            if matches!(pair[0], "class" | "interface" | "enum" | "record") && is_name(pair[1]) {
                declared.insert(pair[1]);
                classes.extend((depth == 0).then(|| pair[1].into()));
            } else if pair[0] != "." {
                packages.extend(packages_at(&words[at + 1..]));
            }
        }
        let heading = words.strip_prefix(&["package"]).unwrap_or_default().iter().take(MAX_HEAD);
        let package = String::from_iter(
            heading
                .take_while(|word| **word != ";")
                .filter(|word| is_name(word))
                .map(|word| format!("{word}/")),
        );
        packages.insert(package.clone());
        let names = words.iter().filter(|word| is_name(word) && !declared.contains(*word));
        Outline { package, classes, names: names.map(|&name| name.into()).collect(), packages }
    }

    fn uses(&self, other: &Outline, is_meant: impl Fn(&String) -> bool) -> bool {
        self.packages.contains(&other.package)
            && other.classes.iter().any(|own| self.names.contains(own) && is_meant(own))
    }

    /// Such as a copy of the SDK, or a stand-in for it that lets the bot compile at home.
    fn is_of_sdk(&self) -> bool {
        self.package == SDK
            || tank_games::Game::ALL.iter().any(|&game| self.classes.contains(base_of(game).0))
    }
}

/// Where a package's files would be, if the main file is in the folder of its own.
fn folder_of(package: &str, main: &str) -> String {
    let shared = package
        .split_inclusive('/')
        .zip(main.split_inclusive('/'))
        .take_while(|(one, other)| one == other);
    let shared = shared.map(|(part, _)| part.len()).sum();
    "../".repeat(main[shared..].matches('/').count()) + &package[shared..]
}

pub(super) fn modules(main: &str, folder: &dyn Folder) -> Vec<String> {
    let (mut taken, mut paths) = (vec![Outline::of(main)], Vec::new());
    let (mut listed, mut others, mut looked_at) = (BTreeSet::new(), BTreeMap::new(), 0);
    let mut folders_with_files = 0;
    while paths.len() < MAX_FILES {
        for package in &taken[taken.len() - 1].packages {
            let place = folder_of(package, &taken[0].package);
            let is_new =
                package != SDK && folders_with_files < MAX_FOLDERS && listed.insert(place.clone());
            let names =
                BTreeSet::from_iter(is_new.then(|| folder.list(&place)).into_iter().flatten());
            folders_with_files += usize::from(!names.is_empty());
            for name in names
                .into_iter()
                .filter(|name| name.ends_with(".java"))
                .take(MAX_LOOKED_AT - looked_at)
            {
                looked_at += 1;
                let outline = folder
                    .read(&format!("{place}{name}"))
                    .map(|file| Outline::of(&crate::text::decode(&file)));
                others.extend(
                    outline
                        .filter(|own| !own.is_of_sdk())
                        .map(|own| (format!("{place}{name}"), own)),
                );
            }
        }
        // A file that would declare a class again is a copy, such as `Old.java` with a class `Bot`.
        others.retain(|_, other| {
            !taken
                .iter()
                .any(|own| own.package == other.package && !own.classes.is_disjoint(&other.classes))
        });
        let find = |is_meant: fn(&str, &String) -> bool| {
            let is_used = |(path, other): &(&String, &Outline)| {
                taken.iter().any(|own| own.uses(other, |class| is_meant(path, class)))
            };
            others.iter().find(is_used).map(|(path, _)| path.clone())
        };
        let is_named_for =
            |path: &str, class: &String| path.rsplit('/').next() == Some(&format!("{class}.java"));
        let Some(path) = find(is_named_for).or_else(|| find(|_, _| true)) else { break };
        taken.extend(others.remove(&path));
        paths.push(path);
    }
    paths
}
