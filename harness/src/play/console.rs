//! Prompts and answers, on a terminal or through pipes.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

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
            Ok(()) | Err(Stop::Left) => Ok(()),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}

/// Lines of input; `None` is its end.
type Typed = io::Result<Option<String>>;

/// Reads on a thread of its own, so that Ctrl-C can end the wait for a line.
pub(crate) struct Keyboard {
    lines: Receiver<Typed>,
    sender: SyncSender<Typed>,
}

impl Keyboard {
    pub(crate) fn new(mut input: impl BufRead + Send + 'static) -> Self {
        let (sender, lines) = sync_channel(0);
        let reader = sender.clone();
        thread::spawn(move || while reader.send(read_line(&mut input)).is_ok() {});
        Keyboard { lines, sender }
    }

    /// A function that ends the input, from any thread.
    pub(crate) fn interrupter(&self) -> impl Fn() + Send + 'static {
        let sender = self.sender.clone();
        move || drop(sender.send(Ok(None)))
    }
}

fn read_line(input: &mut impl BufRead) -> Typed {
    let mut line = Vec::new();
    match input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
        0 => return Ok(None),
        MAX_LINE_BYTES if !line.ends_with(b"\n") => drop(input.skip_until(b'\n')?),
        _ => {}
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    /// Input or output is a pipe or a file. Answers are echoed, so the output reads as a dialogue.
    Piped,
    /// A terminal that knows no escape codes.
    Dumb,
    Ansi,
}

pub(crate) struct Console<'a> {
    keyboard: Keyboard,
    out: &'a mut dyn Write,
    screen: Screen,
    on_alternate_screen: bool,
}

impl<'a> Console<'a> {
    pub(crate) fn new(keyboard: Keyboard, out: &'a mut dyn Write, screen: Screen) -> Self {
        Console { keyboard, out, screen, on_alternate_screen: false }
    }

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
        let Some(line) = self.keyboard.lines.recv()?? else {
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

impl Drop for Console<'_> {
    fn drop(&mut self) {
        // A terminal that cannot be written to has nothing left to restore.
        let _ = self.restore();
    }
}
