//! `harness completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Verdict, output};

const EXAMPLES: &str = "\
Examples:
  source <(harness completions bash)            In ~/.bashrc
  source <(harness completions zsh)             In ~/.zshrc, after compinit
  harness completions fish | source             In ~/.config/fish/config.fish
  harness completions powershell | Out-String | Invoke-Expression
                                                In $PROFILE";

/// Print a script that makes your shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "harness", &mut script);
    output::print(String::from_utf8(script)?.trim_end())?;
    Ok(Verdict::Yes)
}
