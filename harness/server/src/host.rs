//! What the server needs of its machine. It takes what it can, and does not start without the rest.

use std::path::Path;

#[cfg(unix)]
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::error::{Result, invalid};

const MAX_CONNECTIONS: u64 = 8_192;

/// Raises the soft limit towards `wanted`, and gives the limit that then holds.
#[cfg(unix)]
fn raise(resource: Resource, wanted: u64) -> u64 {
    let Rlimit { current, maximum } = getrlimit(resource);
    let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < allowed) {
        let _ = setrlimit(resource, Rlimit { current: Some(allowed), maximum });
    }
    getrlimit(resource).current.unwrap_or(u64::MAX)
}

/// Connections get half of the open files, so that a bot can always be compiled and stored.
#[cfg(unix)]
pub(crate) fn most_connections() -> u32 {
    /// Some versions of macOS refuse a higher limit.
    const FILES_ON_MACOS: u64 = 10_240;
    raise(Resource::Nofile, FILES_ON_MACOS);
    (raise(Resource::Nofile, 2 * MAX_CONNECTIONS) / 2).min(MAX_CONNECTIONS) as u32
}

#[cfg(not(unix))]
pub(crate) fn most_connections() -> u32 {
    MAX_CONNECTIONS as u32
}

/// Under too low a cap, the server would start, and then fail whenever several bots play at once.
#[cfg(unix)]
pub(crate) fn check_address_space(threads: usize, memory_mib: u32) -> Result<()> {
    /// A thread has two seats, and a seat has two memories.
    const MEMORIES_FOR_A_THREAD: u64 = 4;
    const STACKS_OF_A_THREAD_MIB: u64 = 64;
    /// glibc reserves up to eight heaps of 64 MiB for each core.
    const HEAPS_OF_A_CORE_MIB: u64 = 512;
    /// The program, compiled bots, and the threads of waiting requests.
    const REST_MIB: u64 = 2_048;

    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let thread_mib = MEMORIES_FOR_A_THREAD * u64::from(memory_mib) + STACKS_OF_A_THREAD_MIB;
    let needed_mib = (threads as u64 + 1) * thread_mib + cores * HEAPS_OF_A_CORE_MIB + REST_MIB;
    let cap_mib = raise(Resource::As, needed_mib << 20) >> 20;
    if cap_mib < needed_mib {
        return Err(invalid!(
            "address space is capped at {cap_mib} MiB, and the server reserves up to {needed_mib} MiB, though it uses \
            little of that. Lift the cap (ulimit -v, or LimitAS in systemd), and limit real memory instead (MemoryMax)"
        ));
    }
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn check_address_space(_threads: usize, _memory_mib: u32) -> Result<()> {
    Ok(())
}

/// SQLite's log needs memory that all of its users share, and locks that never lapse.
pub(crate) fn check_local(folder: &Path) -> Result<()> {
    if is_on_network(folder)? {
        return Err(invalid!(
            "{} is on a network file system, where the database can be damaged; move it to a disk of this machine. \
            Backups may go to the network",
            folder.display()
        ));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn is_on_network(folder: &Path) -> std::io::Result<bool> {
    Ok(is_network_type(rustix::fs::statfs(folder)?.f_type as u32))
}

#[cfg(target_os = "linux")]
fn is_network_type(magic: u32) -> bool {
    const NFS: u32 = 0x6969;
    const SMB: [u32; 3] = [0x517b, 0xff53_4d42, 0xfe53_4d42];
    const AFS: [u32; 2] = [0x5346_414f, 0x6b41_4653];
    const CEPH: u32 = 0x00c3_6400;
    const LUSTRE: u32 = 0x0bd0_0bd0;
    [NFS, CEPH, LUSTRE].iter().chain(&SMB).chain(&AFS).any(|known| *known == magic)
}

#[cfg(target_os = "macos")]
fn is_on_network(folder: &Path) -> std::io::Result<bool> {
    const MNT_LOCAL: u32 = 0x1000;
    Ok(rustix::fs::statfs(folder)?.f_flags & MNT_LOCAL == 0)
}

/// Windows gives the share's own path for a drive letter that is mapped to it.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_on_network(folder: &Path) -> std::io::Result<bool> {
    Ok(folder.canonicalize()?.to_string_lossy().starts_with(r"\\?\UNC\"))
}

/// A folder that root has restored is root's, and would fail only at the first upload or grading.
#[cfg(unix)]
pub(crate) fn check_access(folder: &Path) -> Result<()> {
    use rustix::fs::Access;
    for file in walkdir::WalkDir::new(folder).into_iter().flatten() {
        let is_state = file.file_name() != "lost+found" && !file.path_is_symlink();
        let is_written =
            file.file_type().is_dir() || crate::folder::is_changed_in_place(file.file_name());
        let needed = if is_written { Access::READ_OK | Access::WRITE_OK } else { Access::READ_OK };
        if is_state && rustix::fs::access(file.path(), needed) == Err(rustix::io::Errno::ACCESS) {
            return Err(invalid!(
                "this user may not use {}, as happens when another user restores a backup; as root, run: chown -R {} {}",
                file.path().display(),
                rustix::process::getuid().as_raw(),
                tank_core::text::shell_word(&folder.to_string_lossy())
            ));
        }
    }
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn check_access(_folder: &Path) -> Result<()> {
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_network_file_system_is_told_from_a_local_one() {
        let (ext4, tmpfs) = (0xef53, 0x0102_1994);
        assert!(is_network_type(rustix::fs::NFS_SUPER_MAGIC as u32));
        assert!(!is_network_type(ext4) && !is_network_type(tmpfs));
    }
}
