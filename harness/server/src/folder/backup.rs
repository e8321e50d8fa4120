//! Copying a folder that a server may be using.

use std::path::Path;

use super::{DATABASE, FINAL, LOCK, SCRATCH, is_empty, make_private, sync_folder};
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
    copy_database_and_final(root, copy)?;
    // After the database, so that every file which that names is there to copy.
    copy_files(root, copy, |name| {
        !(name.starts_with(DATABASE) || [LOCK, SCRATCH, FINAL].contains(&name))
    })?;
    fs_err::rename(copy.join(UNFINISHED), copy.join(DATABASE))?;
    sync_folder(copy)?;
    // Its parent may be a folder that this user cannot open.
    let _ = whole_path.parent().map(sync_folder);
    Ok(())
}

/// A new final removes the last one's summary before it touches the run folder. So if the summary
/// is the same after the folder was copied, the two agree.
fn copy_database_and_final(root: &Path, copy: &Path) -> Result<()> {
    let (live, database) = (Visitor::open(&root.join(DATABASE))?, copy.join(UNFINISHED));
    for _ in 0..MAX_TRIES {
        live.copy_to(&database)?;
        sync_file(&database)?;
        let Some(summary) = Visitor::open(&database)?.document(FINAL_SUMMARY)? else {
            return Ok(());
        };
        let copied = copy_files(root, copy, |name| name == FINAL);
        if live.document(FINAL_SUMMARY)? == Some(summary) {
            return copied;
        }
        fs_err::remove_file(&database)?;
        if copy.join(FINAL).exists() {
            fs_err::remove_dir_all(copy.join(FINAL))?;
        }
    }
    Err(refusal!(
        CONFLICT,
        "the final kept changing, so there is no backup; try again when it is over"
    ))
}

/// `is_wanted` chooses among the names at the top of `root`.
fn copy_files(root: &Path, copy: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let is_kept = |file: &walkdir::DirEntry| {
        let name = file.file_name().to_string_lossy();
        file.depth() != 1 || (name != "lost+found" && is_wanted(&name))
    };
    let mut folders = vec![copy.to_owned()];
    for file in walkdir::WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_kept) {
        let file = file?;
        let target = copy.join(file.path().strip_prefix(root).unwrap_or(file.path()));
        if file.file_type().is_dir() {
            fs_err::create_dir(&target)?;
            folders.push(target);
        } else {
            let mut written = fs_err::File::create(&target)?;
            std::io::copy(&mut fs_err::File::open(file.path())?, &mut written)?;
            written.set_permissions(fs_err::metadata(file.path())?.permissions())?;
            written.sync_all()?;
        }
    }
    folders.iter().try_for_each(|folder| sync_folder(folder))
}

/// Windows syncs only a file that is open for writing.
fn sync_file(path: &Path) -> Result<()> {
    Ok(fs_err::OpenOptions::new().write(true).open(path)?.sync_all()?)
}
