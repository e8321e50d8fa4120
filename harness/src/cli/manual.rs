//! `harness manual`.

use anyhow::{Context, Result};

use super::{Verdict, runtimes, watch};

const EXAMPLES: &str = "\
Examples:
  harness manual    Start with the tutorial, or search all pages";

/// Open the manual in a browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {}

pub(crate) fn run(Args {}: Args) -> Result<Verdict> {
    let page = runtimes::manual().context(
        "this harness has no manual; run install.sh, or read README.md and the folder docs in its source",
    )?;
    // No browser opens the long form that Windows gives to a resolved path.
    watch::open_file(page.to_string_lossy().trim_start_matches(r"\\?\").as_ref());
    Ok(Verdict::Yes)
}
