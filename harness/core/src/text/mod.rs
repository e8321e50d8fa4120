//! Text that comes from users and bots, and text for them.

mod decode;
mod escape;
mod names;
mod wording;

pub use decode::decode;
pub(crate) use decode::decode_with_encoding;

pub use escape::{printable, printable_json, shell_word, spreadsheet_cell};
pub use names::{closest, single_spaced};
pub(crate) use names::{composed, folded};
pub use wording::{counted, first_few, grouped, percent};
