//! Lists in a file that are refused as soon as they are longer than any match could make them.
//! An item can take ten times its text in memory, so a limit on the file's size is not enough.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// As many as the longest match has ticks, and more than any log has lines.
pub(crate) const MAX_ITEMS: usize = 1_000_000;

pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(List(MAX_ITEMS, PhantomData))
}

/// For a list with an item for each seat, each cell of a map, or each frame of a backtrace.
pub(crate) fn short_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(List(1_000, PhantomData))
}

pub(crate) fn optional_list<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<Vec<String>>, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(transparent)]
    struct Given(#[serde(deserialize_with = "list")] Vec<String>);
    Ok(Option::<Given>::deserialize(input)?.map(|given| given.0))
}

struct List<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == self.0 {
                return Err(A::Error::custom(format!("a list has over {} items", self.0)));
            }
            list.push(item);
        }
        Ok(list)
    }
}
