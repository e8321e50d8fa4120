//! `harness serve`.

use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::Result;
use tank_core::contest::Contest;
use tank_core::text::printable;
use tank_server::{Room, ServeRequest, Server};
use tracing_subscriber::filter::LevelFilter;

use super::setup::JobArgs;
use super::{Verdict, output, runtimes, watch};

const EXAMPLES: &str = "\
Examples:
  harness serve course/                               Start a course, or go on with it
  harness serve course/ --room                        From a laptop, for all who are in the room
  harness serve course/ --contest beacons.toml        Start one whose first lab has other rules
  harness serve course/ --public-url https://lab.example.edu
                                                      Behind a proxy
  harness serve course/ --back-up-to copies/monday    Copy it, even while it runs

Ctrl-C stops it once the uploads under way have their receipts. Whatever has a receipt is on disk.";

/// Run a course in a browser: labs with a workbench, handing in, a live ladder and grades
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder that holds all of the course; the first start makes it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The rules, the rubric and the seed of the first lab, for the first start
    #[arg(long, value_name = "FILE")]
    contest: Option<PathBuf>,
    /// Let everyone on this network join with a class code; nothing is encrypted
    #[arg(long)]
    room: bool,
    /// The address and port to listen on; with --room, the default is 0.0.0.0:8080
    #[arg(
        long,
        value_name = "ADDRESS",
        default_value = "127.0.0.1:8080",
        default_value_if("room", "true", "0.0.0.0:8080")
    )]
    listen: String,
    /// Where people reach it, for their links [default: that address]
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Copy the course to this new folder, and end
    #[arg(long, value_name = "COPY", conflicts_with_all = ["contest", "room", "listen", "public_url"])]
    back_up_to: Option<PathBuf>,
    /// Log every request too
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    jobs: JobArgs,
}

const NOT_PRIVATE: &str = "\
Nothing is encrypted. Anyone on this network can read or change what is sent, which includes
passwords, code and grades, and could act as another person. Tell the room not to use a password
that they use elsewhere. For grades that count, use a server with TLS.";

fn show_room(room: &Room, url: &str) -> Result<()> {
    let ink = AnsiColor::Black.on(AnsiColor::BrightWhite);
    let qr =
        String::from_iter(room.qr_as_text().lines().map(|line| format!("{ink}{line}{ink:#}\n")));
    let code = &room.code;
    output::print(format!(
        "\n{qr}\nStudents open {url} and join with the class code {code}\n\
        For the projector, sign in and open {url}/projector/join in a window of its own."
    ))?;
    (!url.starts_with("https:"))
        .then(|| output::print(format!("\n{NOT_PRIVATE}")))
        .transpose()
        .map(drop)
}

/// A room may see the terminal, and whoever opens the link first becomes the instructor. So it
/// goes into a page that only this user can read.
fn open_unseen(link: &str) -> Result<()> {
    let link = link.replace('"', "%22");
    watch::open_page(&format!(
        "<!doctype html><title>Sign in</title><meta http-equiv=\"refresh\" content=\"0; url={link}\">\
        <a href=\"{link}\">Choose the instructor's password</a>"
    ))
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    if let Some(copy) = &args.back_up_to {
        tank_server::back_up(&args.folder, copy)?;
        output::note(format!("Copied. To restore it, serve {} in its place.", copy.display()));
        return Ok(Verdict::Yes);
    }
    let level = if args.verbose { LevelFilter::DEBUG } else { LevelFilter::INFO };
    tracing_subscriber::fmt()
        .with_max_level(level)
        .with_target(false)
        .with_writer(std::io::stderr)
        .init();
    let editor = runtimes::editor()?;
    if editor.is_none() {
        output::note(
            "This harness has no code editor, so the workbench has a plain text area. A release has one, and install.sh makes one.",
        );
    }
    let contest = args.contest.as_deref().map(Contest::read).transpose()?;
    let server = Server::open(ServeRequest {
        folder: args.folder,
        contest,
        listen: args.listen,
        public_url: args.public_url,
        is_for_room: args.room,
        editor,
        options: args.jobs.options(&[])?,
        appeal: super::grade::appeal_for_export,
    })?;
    let (url, token_file) = (server.url(), server.token_file());
    let sign_in = match &server.sign_in_link {
        Some(_) if args.room => "Choose the instructor's password in your browser.".into(),
        Some(link) => format!("Open this link, and choose the instructor's password:\n  {link}"),
        None if server.instructor_has_password()? => format!("Sign in at {url}/sign-in."),
        None => format!(
            "Choose the instructor's password at {url}/sign-in, with the token in {}.",
            printable(&token_file.to_string_lossy())
        ),
    };
    output::print(format!("Listening on http://{}\n{sign_in}", server.address))?;
    if args.room {
        server.sign_in_link.as_deref().map(open_unseen).transpose()?;
        show_room(&server.open_room()?, url)?;
    }
    server.run()?;
    Ok(Verdict::Yes)
}
