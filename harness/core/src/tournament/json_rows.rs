//! A layout of JSON for long lists: a line for each top key, and one for each row of its list.

use std::io::{Result, Write};

use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

/// Values inside this many brackets start their own lines.
const LINED_DEPTH: usize = 2;

#[derive(Default)]
pub(super) struct RowPerLine {
    pretty: PrettyFormatter<'static>,
    depth: usize,
}

/// Each method with how it moves the depth, before and after it writes.
macro_rules! by_depth {
    ($($method:ident($($first:ident)?): $before:literal, $after:literal;)*) => {$(
        fn $method<W: ?Sized + Write>(&mut self, out: &mut W $(, $first: bool)?) -> Result<()> {
            let depth = self.depth + $before;
            self.depth = depth - $after;
            match depth <= LINED_DEPTH {
                true => self.pretty.$method(out $(, $first)?),
                false => CompactFormatter.$method(out $(, $first)?),
            }
        }
    )*};
}

impl Formatter for RowPerLine {
    by_depth! {
        begin_array(): 1, 0;
        end_array(): 0, 1;
        begin_array_value(first): 0, 0;
        end_array_value(): 0, 0;
        begin_object(): 1, 0;
        end_object(): 0, 1;
        begin_object_key(first): 0, 0;
        begin_object_value(): 0, 0;
        end_object_value(): 0, 0;
    }
}
