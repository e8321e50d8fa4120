//! A bot's debug drawings, with their caps.

use tank_games::tank::{Drawing, Shape, Track};

pub(crate) const MAX_LABEL_BYTES: usize = 64;
const MAX_SHAPES_A_TICK: usize = 64;
const MAX_BYTES_A_MATCH: usize = 256 << 10;
const SHAPE_BYTES: usize = 16;
const MAX_COORDINATE: i32 = 9_999;

pub(crate) fn pixels(value: i32) -> i16 {
    value.clamp(-MAX_COORDINATE, MAX_COORDINATE) as i16
}

pub(crate) struct Canvas {
    drawings: Vec<Drawing>,
    /// `None` once it is used up, and in a match that is not recorded.
    room: Option<usize>,
    cut_at: Option<u32>,
}

impl Canvas {
    pub(crate) fn new(recording: bool) -> Self {
        Canvas { drawings: Vec::new(), room: recording.then_some(MAX_BYTES_A_MATCH), cut_at: None }
    }

    pub(crate) fn draw(&mut self, tick: u32, color: u32, shape: impl FnOnce() -> Shape) {
        let Some(room) = self.room else { return };
        let earlier = self.drawings.iter().nth_back(MAX_SHAPES_A_TICK - 1);
        let tick_is_full = earlier.is_some_and(|drawing| drawing.tick == tick);
        if !tick_is_full {
            let shape = shape();
            let text_bytes = if let Shape::Label(_, _, text) = &shape { text.len() } else { 0 };
            self.room = room.checked_sub(SHAPE_BYTES + text_bytes);
            if self.room.is_some() {
                return self.drawings.push(Drawing { tick, color: color & 0xFF_FFFF, shape });
            }
        }
        self.cut_at.get_or_insert(tick);
    }

    pub(crate) fn move_into(&mut self, track: &mut Track) {
        (track.drawings, track.drawings_cut_at) = (std::mem::take(&mut self.drawings), self.cut_at);
    }
}
