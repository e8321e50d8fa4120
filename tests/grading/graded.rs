//! A download that was graded into a gradebook.

use super::*;

/// A file that earns 100, 20 or 0 points.
pub fn worth(points: u32) -> Vec<u8> {
    match points {
        100 => tank("tracker", 0),
        20 => tank("sitter", 0),
        _ => b"no bot".to_vec(),
    }
}

pub struct Graded {
    pub scratch: Scratch,
    pub ran: Ran,
}

impl Graded {
    pub fn folder(files: &[(impl AsRef<str>, Vec<u8>)], export: &str) -> Scratch {
        let scratch = Scratch::new();
        scratch.write("download.zip", zip(files));
        scratch.write("export.csv", export);
        scratch
    }

    pub fn run(scratch: Scratch, flags: &str) -> Self {
        // Each run has only these flags, and none that the class remembers.
        for earlier in ["upload.csv", "download.zip.seed"] {
            let _ = std::fs::remove_file(scratch.path(earlier));
        }
        let ran = scratch.run(&format!(
            "grade download.zip {QUICK} --gradebook export.csv --csv upload.csv {flags}"
        ));
        Graded { scratch, ran }
    }

    pub fn of(files: &[(impl AsRef<str>, Vec<u8>)], export: &str) -> Self {
        Self::run(Self::folder(files, export), "")
    }

    pub fn again(self, flags: &str) -> Self {
        Self::run(self.scratch, flags)
    }

    /// The lab's cell of each student, once the upload is imported.
    #[track_caller]
    pub fn cells(&self) -> Vec<String> {
        assert_eq!(self.ran.code, Some(0), "{:#?}", self.ran);
        let [export, upload] = ["export.csv", "upload.csv"].map(|name| self.scratch.read(name));
        crate::support::imported(&export, &upload)
    }

    #[track_caller]
    pub fn fills(self, cells: &[&str]) -> Ran {
        assert_eq!(self.cells(), cells, "{}{}", self.ran.stdout, self.ran.stderr);
        self.ran
    }

    #[track_caller]
    pub fn refuses(self, cause: &str) {
        self.ran.exits(2).says(cause);
        assert!(!self.scratch.path("upload.csv").exists());
    }
}
