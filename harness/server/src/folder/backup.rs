//! Copying a folder that a server may be using.

use std::path::Path;

use super::{
    DATABASE, FINAL, LABS, LOCK, NEXT_FINAL, SCRATCH, is_empty, make_private, place_of,
    sync_folder, sync_named,
};
use crate::error::{Result, invalid, refusal};
use crate::host;
use crate::results::FINAL_SUMMARY;
use crate::store::Visitor;

/// The database has this name until all else is on disk, so half a backup cannot be served.
const UNFINISHED: &str = "unfinished.sqlite";
const MAX_TRIES: usize = 3;

/// Copies a server's folder to a new one that can be served as it is. It is on disk when this returns.
pub fn back_up(root: &Path, copy: &Path) -> Result<()> {
    if !root.join(DATABASE).is_file() {
        return Err(invalid!("{} is no server's folder; check the path", root.display()));
    }
    // Only a folder that has been served can be in use, perhaps by another machine.
    if root.join(LOCK).exists() {
        host::check_local(root)?;
    }
    let shown = copy.display();
    if !is_empty(copy) {
        return Err(invalid!("{shown} exists already; give a new folder for the backup"));
    }
    make_private(copy)?;
    let whole_path = copy.canonicalize()?;
    if whole_path.starts_with(root.canonicalize()?) {
        fs_err::remove_dir(copy)?;
        return Err(invalid!("{shown} lies in the server's folder; put the backup elsewhere"));
    }
    copy_database_and_finals(root, copy)?;
    // After the database, so that every file which that names is there to copy.
    copy_files(root, copy, |path| {
        let is_of_lab = path.iter().count() == if path.starts_with(LABS) { 3 } else { 1 };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !is_of_lab
            || !(name.starts_with(DATABASE)
                || [LOCK, SCRATCH, FINAL, NEXT_FINAL, "lost+found"].contains(&&*name))
    })?;
    fs_err::rename(copy.join(UNFINISHED), copy.join(DATABASE))?;
    sync_folder(copy)?;
    // Its parent may be a folder that this user cannot open.
    let _ = whole_path.parent().map(sync_folder);
    Ok(())
}

/// A new final takes the last one's folder while its summary is written. So if the summaries are the
/// same after the folders were copied, they agree.
fn copy_database_and_finals(root: &Path, copy: &Path) -> Result<()> {
    let (live, database) = (Visitor::open(&root.join(DATABASE))?, copy.join(UNFINISHED));
    for _ in 0..MAX_TRIES {
        live.copy_to(&database)?;
        sync_file(&database)?;
        let summaries = Visitor::open(&database)?.documents(FINAL_SUMMARY)?;
        let finals = Vec::from_iter(summaries.iter().map(|(lab, _)| place_of(*lab).join(FINAL)));
        let copied = copy_files(root, copy, |path| {
            finals.iter().any(|own| own.starts_with(path) || path.starts_with(own))
        });
        if live.documents(FINAL_SUMMARY)? == summaries {
            return copied;
        }
        fs_err::remove_file(&database)?;
        finals
            .iter()
            .map(|own| copy.join(own))
            .filter(|own| own.exists())
            .try_for_each(fs_err::remove_dir_all)?;
    }
    Err(refusal!(
        CONFLICT,
        "the final kept changing, so there is no backup; try again when it is over"
    ))
}

/// `is_wanted` is given each path from `root`.
fn copy_files(root: &Path, copy: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<()> {
    let is_kept = |file: &walkdir::DirEntry| file.path().strip_prefix(root).is_ok_and(&is_wanted);
    let mut folders = vec![copy.to_owned()];
    for file in walkdir::WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_kept) {
        let file = file?;
        let target = copy.join(file.path().strip_prefix(root).unwrap_or(file.path()));
        if file.file_type().is_dir() {
            fs_err::create_dir_all(&target)?;
            folders.push(target);
        } else {
            let mut written = fs_err::File::create(&target)?;
            std::io::copy(&mut fs_err::File::open(file.path())?, &mut written)?;
            written.set_permissions(fs_err::metadata(file.path())?.permissions())?;
            sync_named(&written)?;
        }
    }
    folders.iter().try_for_each(|folder| sync_folder(folder))
}

/// Windows syncs only a file that is open for writing.
fn sync_file(path: &Path) -> Result<()> {
    sync_named(&fs_err::OpenOptions::new().write(true).open(path)?)
}
