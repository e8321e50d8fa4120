//! Java's strings, which hold either Latin-1 or UTF-16.

use crate::layout::{BUCKETS, STATE, STRINGS};
use crate::model::{FIRST_ELEMENT, Ref};
use crate::{Result, Vm};

/// The offsets of the fields of a `String` and of a `StringBuilder`.
pub(crate) const VALUE: u32 = 8;
pub(crate) const CODER: u32 = 12;
pub(crate) const HASH_OR_COUNT: u32 = 16;

/// The bytes of a string with these characters, and its coder.
fn encode(units: &[u16]) -> (Vec<u8>, u32) {
    match units.iter().all(|&unit| unit < 256) {
        true => (units.iter().map(|&unit| unit as u8).collect(), 0),
        false => (units.iter().flat_map(|unit| unit.to_le_bytes()).collect(), 1),
    }
}

/// A class file spells each UTF-16 unit by itself, as UTF-8 would a character.
fn units_of_constant(text: &[u8]) -> Vec<u16> {
    let mut units: Vec<u16> = Vec::with_capacity(text.len());
    for &byte in text {
        match (byte, units.last_mut()) {
            (0x80..0xC0, Some(last)) => *last = *last << 6 | u16::from(byte & 0x3F),
            (0xC0.., _) => units.push(u16::from(byte & 0x1F)),
            _ => units.push(byte.into()),
        }
    }
    units
}

impl Vm {
    pub(crate) fn check_text_fields(&mut self) -> Result<()> {
        for (class, third) in [("java/lang/String", "hash"), ("java/lang/StringBuilder", "count")] {
            let class = self.class(class)?;
            let offsets = ["value", "coder", third].map(|name| self.offset_of(class, name));
            assert!(offsets == [VALUE, CODER, HASH_OR_COUNT], "the library is of another version");
        }
        Ok(())
    }

    pub(crate) fn bytes_of(&self, string: Ref) -> &[u8] {
        let value: Ref = self.get(string.0, VALUE);
        self.memory.bytes(value.0, FIRST_ELEMENT, self[value].length)
    }

    pub(crate) fn coder(&self, string: Ref) -> u32 {
        self.get(string.0, CODER)
    }

    /// At most so many of its first characters.
    pub fn text(&self, string: Ref, most: usize) -> String {
        let bytes = self.bytes_of(string);
        if self.coder(string) == 1 {
            let units = bytes.as_chunks().0.iter().take(most).map(|&pair| u16::from_le_bytes(pair));
            return String::from_utf16_lossy(&Vec::from_iter(units));
        }
        match &bytes[..bytes.len().min(most)] {
            ascii if ascii.is_ascii() => String::from_utf8_lossy(ascii).into(),
            latin => latin.iter().copied().map(char::from).collect(),
        }
    }

    pub(crate) fn string_of(&mut self, value: Ref, coder: u32) -> Result<Ref> {
        let string = self.new_object(self[STATE].string)?;
        self.set(string.0, VALUE, value);
        self.set(string.0, CODER, coder);
        Ok(string)
    }

    pub fn new_string(&mut self, text: &str) -> Result<Ref> {
        let (value, coder) = match text.is_ascii() {
            true => (self.new_bytes(text.as_bytes())?, 0),
            false => {
                let (bytes, coder) = encode(&Vec::from_iter(text.encode_utf16()));
                (self.new_bytes(&bytes)?, coder)
            }
        };
        self.string_of(value, coder)
    }

    /// Gives the address at which the string of a class file's constant can be read.
    pub(crate) fn literal(&mut self, text: &[u8]) -> u32 {
        let (bytes, coder) = encode(&units_of_constant(text));
        self.interned(&bytes, coder, |vm| {
            let value = vm.new_permanent(vm[STATE].bytes, bytes.len() as u32);
            vm.contents_mut(value).copy_from_slice(&bytes);
            let string = vm.new_permanent(vm[STATE].string, 0);
            vm.set(string.0, VALUE, value);
            vm.set(string.0, CODER, coder);
            string
        })
    }

    /// An entry of the table is an array of the string and the next entry.
    pub(crate) fn interned(
        &mut self,
        bytes: &[u8],
        coder: u32,
        make: impl FnOnce(&mut Vm) -> Ref,
    ) -> u32 {
        let bucket = STRINGS.plus((hash_of(bytes) % BUCKETS) as i32);
        let mut chain =
            std::iter::successors(self[bucket].non_null(), |&own| self.element(own, 1).non_null());
        let is_same = |string| self.coder(string) == coder && self.bytes_of(string) == bytes;
        let found = chain.find(|&own| is_same(self.element(own, 0)));
        let entry = found.unwrap_or_else(|| {
            let (string, entry) = (make(self), self.new_permanent(self[STATE].objects, 2));
            self.set(entry.0, FIRST_ELEMENT, [string, self[bucket]]);
            if string.0 >= crate::layout::YOUNG {
                self.note_store(entry);
            }
            self[bucket] = entry;
            entry
        });
        entry.0 + FIRST_ELEMENT
    }
}

/// Java's, for Latin-1.
pub(crate) fn hash_of(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}
