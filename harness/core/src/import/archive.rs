//! Reads zips within fixed limits. Nothing is ever written to disk.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use zip::CompressionMethod::{Deflate64, Deflated, Stored};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::bots::Rejection;
use crate::files::read_at_most;
use crate::text::{composed, grouped};

pub(crate) const MAX_FILES: usize = 100_000;
/// Of all the files in one zip, by the sizes that it states.
pub(crate) const MAX_UNPACKED_GIB: u64 = 8;
/// The list of a zip's files is held in memory, so it is bounded before it is parsed.
const MAX_INDEX_MIB: u64 = 24;
const MAX_PATH_BYTES: usize = 1_024;

type Result<T> = std::result::Result<T, Rejection>;

/// A sound zip that cannot be used is never a zero.
fn require(is_usable: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if is_usable { Ok(()) } else { Err(Rejection::Unopened(otherwise())) }
}

fn damaged(error: impl std::fmt::Display) -> Rejection {
    Rejection::refused(format!("it is damaged: {error}"))
}

trait Input: Read + Seek + Send {}
impl<T: Read + Seek + Send> Input for T {}

/// Fails once the allowance has been read.
struct LimitedReader {
    input: Box<dyn Input>,
    bytes_left: Arc<AtomicU64>,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.bytes_left.load(Ordering::Relaxed);
        if left == 0 {
            return Err(io::Error::other("the list of files is too long"));
        }
        let count = self.input.read(buffer)?;
        self.bytes_left.store(left.saturating_sub(count as u64), Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}

pub(crate) struct Archive(ZipArchive<LimitedReader>);

pub(crate) struct Member {
    /// With `/` between the parts, and none at the end.
    pub path: String,
    pub index: usize,
    pub bytes: u64,
    pub is_folder: bool,
    pub is_link: bool,
}

impl Archive {
    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        Self::open(Box::new(BufReader::new(
            std::fs::File::open(path).map_err(Rejection::unreadable)?,
        )))
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::open(Box::new(Cursor::new(bytes)))
    }

    fn open(input: Box<dyn Input>) -> Result<Self> {
        let bytes_left = Arc::new(AtomicU64::new(MAX_INDEX_MIB << 20));
        let opened = ZipArchive::new(LimitedReader { input, bytes_left: bytes_left.clone() });
        require(bytes_left.swap(u64::MAX, Ordering::Relaxed) > 0, || {
            format!("its list of files is past the limit of {MAX_INDEX_MIB} MiB")
        })?;
        let zip = opened.map_err(|error| match error {
            ZipError::UnsupportedArchive(why) => {
                Rejection::Unopened(format!("it is a kind of zip that cannot be read ({why})"))
            }
            _ => Rejection::refused(format!("it is cut off, damaged or no zip ({error})")),
        })?;
        let [files, most] = [zip.len(), MAX_FILES].map(|count| grouped(count as u64));
        require(zip.len() <= MAX_FILES, || {
            format!("it holds {files} files, past the limit of {most}")
        })?;
        require(!zip.has_duplicate_names(), || "it holds two files with the same path".into())?;
        Ok(Archive(zip))
    }

    /// In byte order of path.
    pub(crate) fn members(&self) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        let mut total_bytes = 0u64;
        for index in 0..self.0.len() {
            let file = self.0.by_index_data(index).map_err(damaged)?;
            require(file.name_raw().len() <= MAX_PATH_BYTES, || {
                format!("it holds a path past the limit of {MAX_PATH_BYTES} bytes")
            })?;
            // Many programs write UTF-8 names without setting the flag that says so.
            let name = str::from_utf8(file.name_raw()).map(Into::into).or_else(|_| file.name());
            let name = composed(&name.map_err(damaged)?).replace('\\', "/");
            let path = inside_path(&name)?;
            total_bytes = total_bytes.saturating_add(file.size());
            let (is_folder, is_link) = (name.ends_with('/'), file.is_symlink());
            members.push(Member { path, index, bytes: file.size(), is_folder, is_link });
        }
        require(total_bytes <= MAX_UNPACKED_GIB << 30, || {
            format!("it unpacks to more than the limit of {MAX_UNPACKED_GIB} GiB")
        })?;
        members.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(members)
    }

    /// The start of a file: at most `max_bytes`, and never more than its stated size.
    pub(crate) fn read(&mut self, index: usize, max_bytes: u64) -> Result<Vec<u8>> {
        let listed = self.0.by_index_data(index).map_err(damaged)?;
        require(!listed.encrypted(), || "it is locked with a password".into())?;
        require(matches!(listed.compression(), Stored | Deflated | Deflate64), || {
            "it is packed by another method than a zip's usual Deflate".into()
        })?;
        let file = self.0.by_index(index).map_err(damaged)?;
        let stated = file.size();
        // One byte more, so that the end is reached and the checksum compared.
        let limit = max_bytes.min(stated.saturating_add(1));
        read_at_most(file, limit).map_err(damaged)
    }
}

fn inside_path(name: &str) -> Result<String> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let has_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
    let outside = || format!("it holds the path {name:?}, which leads outside it");
    if parts.contains(&"..") {
        return Err(Rejection::refused(outside()));
    }
    // Dropbox lists the zip's own top folder as `/`.
    require(parts.is_empty() || !(name.starts_with('/') || has_drive), outside)?;
    Ok(parts.join("/"))
}
