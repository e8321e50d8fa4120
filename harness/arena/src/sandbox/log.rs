//! One bot's log, with its cap.

use tank_games::LogLine;

pub(crate) const MAX_LOG_BYTES: usize = 256 << 10;
const CUT_MARK: &str = "[log cut here: a bot keeps 256 KiB a match]";

pub(crate) struct Log {
    seat: usize,
    lines: Vec<LogLine>,
    /// Output that has had no newline yet, and the tick in which it began.
    unfinished: Option<(u32, Vec<u8>)>,
    /// `None` once the log is cut, and in a match that is not recorded.
    room: Option<usize>,
}

impl Log {
    pub(crate) fn new(seat: usize, recording: bool) -> Self {
        Log { seat, lines: Vec::new(), unfinished: None, room: recording.then_some(MAX_LOG_BYTES) }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.room.is_some()
    }

    pub(crate) fn line(&mut self, tick: u32, bytes: &[u8]) {
        self.finish_line();
        let Some(room) = self.room else { return };
        let mut text = String::from_utf8_lossy(&bytes[..bytes.len().min(room + 1)]).into_owned();
        // An empty line takes no bytes, so it is counted as one.
        self.room = room.checked_sub(text.len().max(1));
        text.truncate(text.floor_char_boundary(room));
        if self.is_open() || !text.is_empty() {
            self.lines.push(LogLine { seat: self.seat, tick, text });
        }
        if !self.is_open() {
            self.lines.push(LogLine { seat: self.seat, tick, text: CUT_MARK.into() });
        }
    }

    /// Output as a program writes it, in pieces that need not be lines. A line has one tick.
    pub(crate) fn stream(&mut self, tick: u32, bytes: &[u8]) {
        if self.unfinished.as_ref().is_some_and(|(began, _)| *began != tick) {
            self.finish_line();
        }
        let Some(room) = self.room else { return };
        for piece in bytes[..bytes.len().min(2 * room + 2)].split_inclusive(|&byte| byte == b'\n') {
            let (_, line) = self.unfinished.get_or_insert((tick, Vec::new()));
            line.extend(piece.strip_suffix(b"\n").unwrap_or(piece));
            if piece.ends_with(b"\n") || line.len() > room {
                self.finish_line();
            }
        }
    }

    fn finish_line(&mut self) {
        if let Some((tick, line)) = self.unfinished.take() {
            self.line(tick, &line);
        }
    }

    pub(crate) fn take(&mut self) -> Vec<LogLine> {
        self.finish_line();
        std::mem::take(&mut self.lines)
    }
}
