//! Finds what may be a bot among the files of one attempt, and inside its zips.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tank_games::Language;

use super::archive::{Archive, Member};
use super::listing::{self, Found, Kind};
use super::location::{Location, MAX_SUBMITTED_ZIP_MIB, unpack_it};
use super::neighbours::{Around, Neighbours};
use super::projects::Projects;
use super::{misnamed, names};
use crate::bots::script::{self, MAX_SCRIPT_BYTES};
use crate::bots::{BotFile, Format, Rejection};
use crate::class::File;
use crate::files::SOURCE_EXTENSIONS;
use crate::languages::{self, Role};
use crate::text::first_few;

/// A submitted zip is the first level.
const MAX_ZIP_LEVELS: u32 = 3;
/// In one submitted zip, with those inside it.
const MAX_INNER_ZIPS: u32 = 16;
/// In one student's folder or zip.
const MAX_PROJECTS: usize = 16;
/// In one submitted zip. Each must be read to know whether it is a bot.
const MAX_SCRIPTS: usize = 200;
const MAX_LOOKED_INTO: usize = 16;
pub(super) const MAX_READ_BYTES: u64 = MAX_SCRIPT_BYTES as u64 + 1;

pub(super) struct Candidate {
    pub file: File,
    /// A module is a bot, and so may be a script that cannot be read.
    pub role: Role,
    pub is_script: bool,
}

/// Where a file lies, as far as that matters to the search.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// How many zips are around it.
    pub level: u32,
    pub is_named: bool,
    /// Whether it lies in a project, so that no `bot.toml` inside it counts.
    pub is_in_project: bool,
    /// Whether nothing shows that the files around it have the same author.
    pub may_be_shared: bool,
}

#[derive(Default)]
pub(super) struct Search {
    pub candidates: Vec<Candidate>,
    /// Whether a course system named the files, so that none of them can be a class's download.
    pub is_upload: bool,
    /// The students' own names for the files that are no bots.
    others: Vec<String>,
    /// The first of those, which are looked into if there is no bot.
    maybe_scripts: Vec<(String, Location)>,
    first_file: Option<String>,
    /// Why a file that may be the bot, or hold it, is no candidate.
    unseen: Option<String>,
    /// The scripts that a bot imports, each with whether a file with a main file's name does.
    imported: BTreeMap<String, bool>,
    zip_bytes: u64,
    inner_zips: u32,
}

pub(super) fn neighbours<'a>(files: impl Iterator<Item = (String, &'a Kind)>) -> Neighbours<'a> {
    let script = |(name, kind): (String, &'a Kind)| match kind {
        Kind::File { location: Ok(location), .. } if language_of(&name).is_some() => {
            Some((name, location))
        }
        _ => None,
    };
    files.filter_map(script).collect()
}

fn language_of(path: &str) -> Option<Language> {
    Format::of_path(path)?.language()
}

impl Search {
    /// Each file comes with its author's own name for it, which starts with `prefix`.
    pub(super) fn add_all(&mut self, files: &[(String, Found)], prefix: &str, around: Place) {
        let listed = || files.iter().map(|(name, found)| (&name[prefix.len()..], &found.kind));
        let projects = Projects::among(listed(), MAX_PROJECTS);
        let neighbours = neighbours(files.iter().map(|(name, found)| (name.clone(), &found.kind)));
        let modules = listed().filter(|(name, _)| names::stem(name, "wasm").is_some());
        let best_build = modules.filter_map(|(name, _)| names::build_rank(name)).min();
        for ((name, found), (inside, _)) in files.iter().zip(listed()) {
            let is_named = !around.is_in_project && projects.names(inside);
            let is_in_project = around.is_in_project || projects.around(inside).is_some();
            if is_named || best_build.is_none() || names::build_rank(inside) <= best_build {
                self.add(found, name, Place { is_named, is_in_project, ..around }, &neighbours);
            }
        }
    }

    pub(super) fn add(
        &mut self,
        found: &Found,
        name: &str,
        place: Place,
        neighbours: &Neighbours<'_>,
    ) {
        let built = names::in_build_folder(name);
        if names::is_ignored(name) || built.is_some_and(|rest| !rest.starts_with("wasm32-")) {
            return self.add_unsearched(name);
        }
        let (path, mut role) = (found.path.clone(), Role::Bot);
        let file = match &found.kind {
            Kind::Folder => return,
            Kind::Closed(problem) => File::rejected(path, problem.clone()),
            Kind::File { bytes, location } if names::stem(name, "wasm").is_some() => {
                let location = location.clone();
                let read = move || {
                    Ok(BotFile { format: Format::Wasm, bytes: location.clone()?.read_bot()? })
                };
                File::new(path, *bytes, read)
            }
            Kind::File { .. } if built.is_some() => return,
            Kind::File { bytes, location } if let Some(language) = language_of(name) => {
                let Some((read, own)) = self.script(language, name, location, place, neighbours)
                else {
                    return self.add_other(path, name);
                };
                role = own;
                File::new(path, *bytes, read)
            }
            Kind::File { bytes, location } if names::stem(name, "zip").is_some() => {
                self.first_file.get_or_insert_with(|| path.clone());
                match location.clone().and_then(|zip| self.list_zip(zip, *bytes, place.level)) {
                    Err(problem) => File::rejected(path, problem),
                    Ok(inside) => {
                        let prefix = format!("{name}/");
                        let within = |Found { path: inner, kind }| {
                            (
                                format!("{prefix}{inner}"),
                                Found { path: format!("{path}/{inner}"), kind },
                            )
                        };
                        let inside = Vec::from_iter(inside.into_iter().map(within));
                        return self.add_all(
                            &inside,
                            &prefix,
                            Place { level: place.level + 1, may_be_shared: false, ..place },
                        );
                    }
                }
            }
            kind if let Some(end) = missing_extension(name, kind, place.level) => {
                let reason = format!(
                    "a bot's name must end in .{end}; rename it, and hand in the .{end} alone"
                );
                File::rejected(path, Rejection::Unopened(reason))
            }
            // Deeper down, an archive is likelier a library's than the bot's.
            _ if place.level == 0 && names::is_other_archive(name) => {
                File::rejected(path, unpack_it(Rejection::Unopened(only_zips(name))))
            }
            Kind::File { location, .. } => {
                let has_room = self.maybe_scripts.len() < MAX_LOOKED_INTO;
                self.maybe_scripts.extend(
                    location.clone().ok().filter(|_| has_room).map(|file| (name.into(), file)),
                );
                return self.add_other(path, name);
            }
        };
        let file = File { own_name: name.into(), is_named: place.is_named, ..file };
        self.candidates.push(Candidate { file, role, is_script: language_of(name).is_some() });
    }

    /// How to read it with the files that it imports. `None` if it plays no game.
    fn script(
        &mut self,
        language: Language,
        name: &str,
        main: &Result<Location, Rejection>,
        place: Place,
        neighbours: &Neighbours<'_>,
    ) -> Option<(impl Fn() -> Result<BotFile, Rejection> + use<>, Role)> {
        let (folder, file_name) = name.split_at(name.len() - names::file_name(name).len());
        let (mut modules, mut role) = (BTreeMap::new(), Role::Bot);
        let around = Around { neighbours, main: name, folder, failure: RefCell::default() };
        if let Ok(bytes) = main.clone().and_then(|main| main.read(MAX_READ_BYTES)) {
            role =
                languages::reader(language).role(file_name, &script::main_text(language, &bytes));
            let files = script::modules_of(language, &bytes, &around);
            script::games_of(language, &script::joined(language, bytes, &files)).first()?;
            modules.extend(
                files
                    .into_keys()
                    .filter_map(|path| Some((path.clone(), around.find(&path)?.clone()))),
            );
        }
        let mut main = around.failure.take().map_or(main.clone(), Err);
        if let Some(other) = modules.keys().next().filter(|_| place.may_be_shared) {
            main = Err(Rejection::Unopened(format!(
                "it uses {other}, and files in a plain folder may have several authors; if that folder is one student's, zip it, or give the gradebook"
            )));
        }
        let is_main = file_name == language.info().main_file;
        if is_main && !modules.is_empty() {
            role = Role::Bot;
        }
        for path in modules.keys().filter(|_| role == Role::Bot) {
            *self.imported.entry(around.whole_path(path).unwrap_or_default()).or_default() |=
                is_main;
        }
        let read = move || {
            let read =
                |(path, file): (&String, &Location)| Ok((path.clone(), file.read(MAX_READ_BYTES)?));
            let modules = modules.iter().map(read).collect::<Result<_, Rejection>>()?;
            let bytes = script::joined(language, main.clone()?.read(MAX_READ_BYTES)?, &modules);
            Ok(BotFile { format: Format::Script(language), bytes })
        };
        Some((read, role))
    }

    /// For a file in a hidden folder or in `target`.
    fn add_unsearched(&mut self, name: &str) {
        let is_bot = Format::of_path(name).is_some() && !names::is_ignored(names::file_name(name));
        if is_bot && !["node_modules/", "site-packages/"].iter().any(|folder| name.contains(folder))
        {
            self.unseen
                .get_or_insert_with(|| format!("{name} lies in a folder that is not searched"));
        }
    }

    fn add_other(&mut self, path: String, name: &str) {
        self.first_file.get_or_insert(path);
        if names::is_other_archive(name) {
            self.unseen.get_or_insert_with(|| only_zips(name));
        }
        self.others.extend((!name.is_empty()).then(|| name.into()));
    }

    fn list_zip(&mut self, zip: Location, bytes: u64, level: u32) -> Result<Vec<Found>, Rejection> {
        let refuse = |reason: String| Err(unpack_it(Rejection::Unopened(reason)));
        if level == 0 {
            (self.zip_bytes, self.inner_zips) = (0, 0);
        }
        if level >= MAX_ZIP_LEVELS {
            return refuse(format!("zips are nested past the limit of {MAX_ZIP_LEVELS}"));
        }
        if self.inner_zips == MAX_INNER_ZIPS {
            return refuse(format!("it is past the limit of {MAX_INNER_ZIPS} zips in a zip"));
        }
        if bytes > (MAX_SUBMITTED_ZIP_MIB << 20) - self.zip_bytes {
            return refuse(format!(
                "it is past the limit of {MAX_SUBMITTED_ZIP_MIB} MiB for a zip"
            ));
        }
        self.zip_bytes += bytes;
        self.inner_zips += u32::from(level > 0);
        let mut archive = zip.open_zip()?;
        let members = archive.members().map_err(unpack_it)?;
        let owners =
            members.iter().filter_map(|member| Some(names::upload(&member.path)?.entry_name()));
        if !self.is_upload && owners.collect::<BTreeSet<_>>().len() > 1 {
            return Err(Rejection::refused(
                "it is a whole class's download; give that zip itself to the command",
            ));
        }
        let (zip, mut scripts) = (Arc::new(zip), read_scripts(&mut archive, &members));
        let locate = |index| {
            scripts.remove(&index).unwrap_or_else(|| Ok(Location::Within(zip.clone(), index)))
        };
        Ok(listing::of_members(members, locate))
    }

    /// At least one. If it found no bot, that one says what there was instead.
    pub(super) fn finish(mut self, entry_name: &str) -> Vec<Candidate> {
        if self.candidates.is_empty() {
            let name = self.first_file.take().unwrap_or_else(|| entry_name.into());
            let file = File { may_be_bot: false, ..File::rejected(name, self.why_empty()) };
            return vec![Candidate { file, role: Role::Helper, is_script: false }];
        }
        for Candidate { file, role, .. } in &mut self.candidates {
            let is_part = |&by_main: &bool| by_main || *role == Role::Program;
            if self.imported.get(&file.own_name).is_some_and(is_part) {
                *role = Role::Helper;
            }
        }
        self.candidates
    }

    fn why_empty(&self) -> Rejection {
        const FIX: &str =
            "hand in the one that `harness build` makes, or a bot that needs no build";
        let is_source =
            |name: &String| SOURCE_EXTENSIONS.iter().any(|end| names::stem(name, end).is_some());
        let script = self.others.iter().find_map(|name| Some((name, language_of(name)?)));
        let misnamed =
            self.maybe_scripts.iter().find_map(|(name, file)| misnamed::advice(name, file));
        let what = match script {
            _ if let Some(advice) = misnamed => return Rejection::Unopened(advice),
            _ if let Some(why) = &self.unseen => {
                return Rejection::Unopened(format!("{why}; hand in the bot alone"));
            }
            None if self.others.iter().any(|name| names::stem(name, "class").is_some()) => {
                return Rejection::refused(
                    "it has only compiled .class files; hand in the .java files",
                );
            }
            _ if self.others.is_empty() => {
                return Rejection::refused(format!(
                    "no .wasm file was handed in, outside hidden folders and `target`; {FIX}"
                ));
            }
            Some((name, language)) => {
                let (what, lines) =
                    (script::plays_nothing(language), script::lines_for_games(language));
                return Rejection::refused(format!(
                    "no .wasm file, and {name} {what}; start a {language} bot with {lines}"
                ));
            }
            None if self.others.iter().any(is_source) => "source code, which is never built",
            None if self.others.iter().all(|name| names::stem(name, "pdf").is_some()) => "a PDF",
            None => "other files",
        };
        Rejection::refused(format!(
            "no .wasm file, only {what} ({}); {FIX}",
            first_few(&self.others)
        ))
    }
}

fn only_zips(name: &str) -> String {
    format!("only zips are opened, and {name} is none")
}

/// For a bot whose name lacks it. Within a zip the content is looked at only for `a.out`, since
/// each look opens the zip again.
pub(super) fn missing_extension(path: &str, kind: &Kind, level: u32) -> Option<&'static str> {
    let Kind::File { location, .. } = kind else { return None };
    let location = location.as_ref().ok();
    let is_unnamed = || {
        names::may_be_unnamed_bot(path)
            && (level == 0 || path.ends_with("a.out"))
            && location.is_some_and(Location::starts_like_wasm)
    };
    let has_no_game = |language| {
        let bytes = location.and_then(|location| location.read(MAX_READ_BYTES).ok());
        bytes.is_some_and(|bytes| script::games_of(language, &bytes).is_empty())
    };
    let format = match names::misnamed_bot(path) {
        Some(Format::Script(language)) if level == 0 && has_no_game(language) => None,
        format => format.or_else(|| is_unnamed().then_some(Format::Wasm)),
    };
    format.map(Format::extension)
}

/// By member's index. They are read while the zip is open, since opening it for each would be slow.
fn read_scripts(
    zip: &mut Archive,
    members: &[Member],
) -> BTreeMap<usize, Result<Location, Rejection>> {
    let is_script =
        |member: &&Member| language_of(&member.path).is_some() && !names::is_ignored(&member.path);
    let mut scripts = Vec::from_iter(members.iter().filter(is_script));
    scripts.sort_by_key(|member| member.path.matches('/').count());
    let read = |(count, member): (usize, &Member)| {
        let bytes = match count {
            0..MAX_SCRIPTS => zip.read(member.index, MAX_READ_BYTES),
            _ => Err(Rejection::Unopened(format!(
                "it is past the limit of {MAX_SCRIPTS} scripts in a zip; hand in the bot alone"
            ))),
        };
        (member.index, bytes.map(|bytes| Location::Memory(bytes.into())))
    };
    scripts.into_iter().enumerate().map(read).collect()
}
