//! Lists the files of a folder or a zip alike, without opening any.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use walkdir::WalkDir;

use super::archive::{Archive, MAX_FILES, Member};
use super::location::Location;
use super::names;
use crate::bots::Rejection;
use crate::error::{Context, Result, ensure};
use crate::files::is_run_folder;
use crate::text::grouped;

const IS_LINK: &str = "it is a symbolic link; hand in the file itself";

pub(crate) struct Found {
    /// With `/` between the parts.
    pub path: String,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Folder,
    /// A folder that could not be searched.
    Closed(Rejection),
    File {
        bytes: u64,
        location: Result<Location, Rejection>,
    },
}

/// Whose folder is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeper {
    Instructor,
    /// Its links are not followed, and its bot may lie under `target`.
    Student,
}

pub(crate) fn folder(root: &Path, keeper: Keeper) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(root).min_depth(1).into_iter();
    let path_of = |on_disk: &Path| {
        let parts = on_disk.strip_prefix(root).unwrap_or(on_disk).iter().map(names::of_os);
        Vec::from_iter(parts).join("/")
    };
    while let Some(child) = walk.next() {
        let (path, kind) = match child {
            Err(error) if error.depth() == 0 => {
                return Err(io::Error::from(error)).context("it cannot be read");
            }
            Err(error) => {
                let path = path_of(error.path().unwrap_or(root));
                let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                (path, Kind::Closed(Rejection::unreadable(cause)))
            }
            Ok(child) => {
                let (path, kind) = (path_of(child.path()), kind_on_disk(child.path(), keeper));
                if !matches!(kind, Kind::File { .. }) && !is_searched(&path, child.path(), keeper) {
                    if child.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    let Kind::Folder = kind else { continue };
                }
                (path, kind)
            }
        };
        found.push(Found { path, kind });
        ensure!(found.len() <= MAX_FILES, "it holds over {} files", grouped(MAX_FILES as u64));
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

fn is_searched(path: &str, on_disk: &Path, keeper: Keeper) -> bool {
    let inside = format!("{path}/");
    let may_hold_bots = names::in_build_folder(&inside).is_none_or(|rest| {
        (keeper == Keeper::Student || names::upload(&inside).is_some())
            && (rest.is_empty() || rest.starts_with("wasm32-"))
    });
    // A student's name may start with a dot.
    let is_students = names::upload(&inside).is_some_and(|upload| upload.file.is_empty());
    may_hold_bots
        && (is_students || !names::is_ignored_folder(names::file_name(path)))
        && !is_run_folder(on_disk)
}

pub(crate) fn kind_on_disk(path: &Path, keeper: Keeper) -> Kind {
    let unusable = |problem| Kind::File { bytes: 0, location: Err(problem) };
    let is_link = path.is_symlink();
    match path.metadata() {
        _ if is_link && keeper == Keeper::Student => unusable(Rejection::refused(IS_LINK)),
        Err(error) if is_link && error.kind() == io::ErrorKind::NotFound => unusable(
            Rejection::Unopened("it is a link to nothing; restore its file, or remove it".into()),
        ),
        Err(error) => unusable(Rejection::unreadable(error)),
        Ok(target) if target.is_dir() && is_link => {
            Kind::Closed(Rejection::refused("it is a link to a folder, and those are not followed"))
        }
        Ok(folder) if folder.is_dir() => Kind::Folder,
        Ok(file) if file.is_file() => {
            Kind::File { bytes: file.len(), location: Ok(Location::Disk(path.into())) }
        }
        Ok(_) => unusable(Rejection::refused("it is a pipe or a device, not a file")),
    }
}

pub(crate) fn download(path: &Path) -> Result<Vec<Found>, Rejection> {
    let archive = Archive::of_file(path)?;
    let members = archive.members()?;
    let archive = Arc::new(Mutex::new(archive));
    Ok(of_members(members, |index| Ok(Location::Download(archive.clone(), index))))
}

pub(crate) fn of_members(
    members: Vec<Member>,
    mut locate: impl FnMut(usize) -> Result<Location, Rejection>,
) -> Vec<Found> {
    let runs = run_folders(&members);
    let found = |Member { path, index, bytes, is_folder, is_link }| {
        let location = if is_link { Err(Rejection::refused(IS_LINK)) } else { locate(index) };
        Found { path, kind: if is_folder { Kind::Folder } else { Kind::File { bytes, location } } }
    };
    let is_copy = |member: &Member| {
        member.path.rsplit_once("/bots/").is_some_and(|(run, _)| runs.contains(run))
    };
    members.into_iter().filter(|member| !is_copy(member)).map(found).collect()
}

/// In a zip, a run folder is known by the names of its files.
fn run_folders(members: &[Member]) -> std::collections::HashSet<String> {
    let holds = |path: String| members.binary_search_by(|member| member.path.cmp(&path)).is_ok();
    let folders = members.iter().filter_map(|member| member.path.strip_suffix("/run.json"));
    folders.filter(|folder| holds(format!("{folder}/rules.toml"))).map(Into::into).collect()
}
