//! The contest site: one page that can be published as it is. `web/types.d.ts` describes its data.

mod featured;
mod lineup;
mod pseudonyms;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::Result;
use tank_arena::Options;

use super::html;
use crate::files::{PARTIAL_PREFIX, save};
use crate::text;
use crate::tournament::Run;
use lineup::Lineup;
pub use pseudonyms::real_name;

/// In the run folder, beside `site/`: who has which pseudonym.
pub const KEY_FILE: &str = "pseudonyms.csv";
/// What the results and the matches may take together, which leaves room for the rest in 20 MB.
const MAX_DATA_BYTES: usize = 18_000_000;
/// What the matches may take however large the results are.
const MIN_FILM_BYTES: usize = 6_000_000;

/// Writes `site/index.html` into the run's folder, and gives its path.
pub fn write_site(run: &Run, options: Options, pseudonymous: bool) -> Result<PathBuf> {
    let lineup = Lineup::new(run, pseudonymous);
    let replayer = run.replayer(options)?;
    let mut data = replayer.arena().in_parallel(|| summary::block(&lineup))?;
    let room = MAX_DATA_BYTES.saturating_sub(data.len()).max(MIN_FILM_BYTES);
    data += &replayer.arena().in_parallel(|| featured::blocks(&lineup, &replayer, room))?;

    if pseudonymous {
        save(&run.path().join(KEY_FILE), &key(&lineup)?)?;
    }
    let folder = run.path().join("site");
    let page = folder.join("index.html");
    save(&page, html::SITE.render("Contest", &data).as_bytes())?;
    remove_partial_files(&folder)?;
    Ok(page)
}

/// A page that was cut off half-way may hold the names that this one hides.
fn remove_partial_files(folder: &Path) -> Result<()> {
    for file in fs_err::read_dir(folder)? {
        let file = file?;
        if file.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            fs_err::remove_file(file.path())?;
        }
    }
    Ok(())
}

fn key(lineup: &Lineup) -> Result<Vec<u8>> {
    // Excel needs the mark to read UTF-8, and scripts trip on it.
    let is_ascii = lineup.rows.iter().all(|row| row.standing.name.is_ascii());
    let mut csv = csv::Writer::from_writer(Vec::from(if is_ascii { "" } else { "\u{feff}" }));
    csv.write_record(["pseudonym", "name"])?;
    for row in &lineup.rows {
        csv.write_record([&row.name, &text::spreadsheet_cell(&row.standing.name)])?;
    }
    Ok(csv.into_inner()?)
}
