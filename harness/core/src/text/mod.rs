//! Text that comes from users and bots, and text for them.

mod decode;
mod escape;
mod names;
mod wording;

pub use decode::decode;
pub(crate) use decode::decode_with_encoding;

pub use escape::{printable, printable_json, shell_word, spreadsheet_cell};
pub(crate) use names::composed;
pub use names::{closest, folded, single_spaced};
pub use wording::{counted, first_few, grouped, percent, rough_duration};
