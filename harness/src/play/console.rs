//! Prompts and answers, on a terminal or through pipes.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Stdout, Write};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use anstream::AutoStream;
use anyhow::Context;

/// Room for the longest sequence on one line. The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 4 << 20;
/// Enough to scroll everything off a terminal that cannot be cleared.
const SCROLL_LINES: usize = 100;

const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// Why a dialogue broke off.
#[derive(Debug)]
pub(crate) enum Stop {
    /// By `quit`, Ctrl-C, Ctrl-D or the end of piped input.
    Left,
    /// In Memory Atlas, by `declare` at any prompt. This ends only the person's turn.
    Declared,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Stop::Error(error.into())
    }
}

impl Stop {
    /// Leaving is an ordinary way to end a game.
    pub(crate) fn errors_only(dialogue: Result<(), Stop>) -> anyhow::Result<()> {
        match dialogue {
            Ok(()) | Err(Stop::Left | Stop::Declared) => Ok(()),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}

/// Lines of input; `None` is its end.
type InputLine = io::Result<Option<String>>;

fn read_line(input: &mut impl BufRead) -> InputLine {
    let mut line = Vec::new();
    match input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
        0 => return Ok(None),
        MAX_LINE_BYTES if !line.ends_with(b"\n") => drop(input.skip_until(b'\n')?),
        _ => {}
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Screen {
    /// Input or output is a pipe or a file. Answers are echoed, so the output reads as a dialogue.
    Piped,
    /// A terminal that knows no escape codes.
    Dumb,
    Ansi,
}

pub(crate) struct Console {
    lines: Receiver<InputLine>,
    out: AutoStream<Stdout>,
    screen: Screen,
    on_alternate_screen: bool,
}

/// Runs a dialogue on standard input and output.
pub(crate) fn on_console(
    dialogue: impl FnOnce(Console) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let screen = match std::env::var_os("TERM") {
        _ if !(io::stdin().is_terminal() && io::stdout().is_terminal()) => Screen::Piped,
        Some(term) if term == "dumb" => Screen::Dumb,
        _ => Screen::Ansi,
    };
    // Input is read on a thread of its own, so that Ctrl-C can end the wait for a line.
    let (sender, lines) = sync_channel(0);
    let reader = sender.clone();
    thread::spawn(move || while reader.send(read_line(&mut io::stdin().lock())).is_ok() {});
    ctrlc::set_handler(move || drop(sender.send(Ok(None)))).context("cannot listen for Ctrl-C")?;
    // Clearing the screen is no colour, so it must get through under NO_COLOR.
    let out = AutoStream::always_ansi(io::stdout());
    let is_closed_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match dialogue(Console { lines, out, screen, on_alternate_screen: false }) {
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(()),
        ended => ended,
    }
}

impl Console {
    pub(crate) fn is_terminal(&self) -> bool {
        self.screen != Screen::Piped
    }

    pub(crate) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    /// The answer, trimmed.
    pub(crate) fn ask(&mut self, prompt: impl Display) -> Result<String, Stop> {
        write!(self.out, "{prompt} ")?;
        self.out.flush()?;
        let Some(line) = self.lines.recv()?? else {
            self.say("")?;
            return Err(Stop::Left);
        };
        if self.screen == Screen::Piped {
            self.say(tank_core::text::printable(&line))?;
        }
        Ok(line)
    }

    /// Hides all that has been shown or typed. The alternate screen has no scrollback to peek at,
    /// and leaves the user's own as it was.
    pub(crate) fn clear(&mut self) -> io::Result<()> {
        match self.screen {
            Screen::Piped => self.say(""),
            Screen::Dumb => self.say("\n".repeat(SCROLL_LINES)),
            Screen::Ansi => {
                if !std::mem::replace(&mut self.on_alternate_screen, true) {
                    self.out.write_all(ENTER_ALTERNATE_SCREEN.as_bytes())?;
                }
                self.out.write_all(CLEAR_SCREEN.as_bytes())
            }
        }
    }

    /// Goes back to the screen that stays when the program ends.
    pub(crate) fn restore(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.on_alternate_screen) {
            self.out.write_all(LEAVE_ALTERNATE_SCREEN.as_bytes())?;
        }
        self.out.flush()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // A terminal that cannot be written to has nothing left to restore.
        let _ = self.restore();
    }
}
