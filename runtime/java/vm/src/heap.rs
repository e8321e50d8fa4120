//! Makes objects. Nothing moves except at a safe point, where all references are in frames.

use crate::layout::{FRAMES, PERMANENT_END, REMEMBERED, SPACE_BYTES, STATE, YOUNG};
use crate::memory::Ptr;
use crate::model::{Class, FIRST_ELEMENT, Ref, SLOT};
use crate::{Result, Vm};

pub(crate) const IS_REMEMBERED: u32 = 1 << 31;
/// Objects never take this much of the permanent space, since methods are still to be translated.
pub(crate) const ROOM_FOR_CODE: u32 = 2 << 20;

impl Vm {
    /// Free memory is all zeros.
    #[inline(always)]
    fn bump(&mut self, class: Ptr<Class>, bytes: u32) -> Ref {
        let object = Ref::at(self[STATE].free);
        self[STATE].free += bytes;
        self[object].class = class;
        object
    }

    pub(crate) fn allocate(&mut self, class: Ptr<Class>, bytes: u64) -> Result<Ref> {
        let end = u64::from(self[STATE].free) + bytes;
        if !self.is_throwing && end > self[STATE].hard_limit.into() {
            // Whatever the program lets go of is found at the next safe point.
            self[STATE].soft_limit = 0;
            return Err(self.throw("java/lang/OutOfMemoryError", "Java heap space"));
        }
        assert!(end <= (self[STATE].space + SPACE_BYTES).into(), "Java's memory is full");
        Ok(self.bump(class, bytes as u32))
    }

    pub fn new_object(&mut self, class: Ptr<Class>) -> Result<Ref> {
        self.allocate(class, self[class].size.into())
    }

    #[inline(always)]
    pub(crate) fn new_at_safe_point(&mut self, class: Ptr<Class>) -> Result<Ref> {
        let bytes = self[class].size;
        if self[STATE].free + bytes > self[STATE].soft_limit {
            self.collect();
            return self.new_object(class);
        }
        Ok(self.bump(class, bytes))
    }

    pub(crate) fn array_bytes(&self, class: Ptr<Class>, length: u32) -> u64 {
        (u64::from(FIRST_ELEMENT) + u64::from(self[class].size) * u64::from(length) + 3) & !3
    }

    pub fn new_array(&mut self, class: Ptr<Class>, length: i32) -> Result<Ref> {
        self.check_length(length)?;
        let array = self.allocate(class, self.array_bytes(class, length as u32))?;
        self[array].length = length as u32;
        Ok(array)
    }

    fn check_length(&mut self, length: i32) -> Result<()> {
        match length {
            0.. => Ok(()),
            _ => Err(self.throw("java/lang/NegativeArraySizeException", &length.to_string())),
        }
    }

    /// `lengths` is the address of the first of `count` slots.
    #[inline(never)]
    pub(crate) fn new_arrays_at_safe_point(
        &mut self,
        class: Ptr<Class>,
        lengths: u32,
        count: u32,
    ) -> Result<Ref> {
        let (mut level, mut arrays, mut bytes) = (class, 1_u64, 0_u64);
        for slot in 0..count {
            let length: i32 = self.get(lengths, slot * SLOT);
            self.check_length(length)?;
            bytes =
                bytes.saturating_add(arrays.saturating_mul(self.array_bytes(level, length as u32)));
            (level, arrays) = (self[level].element, arrays.saturating_mul(length as u64));
        }
        if bytes.saturating_add(self[STATE].free.into()) > self[STATE].soft_limit.into() {
            self.collect();
        }
        self.new_arrays(class, lengths, count)
    }

    fn new_arrays(&mut self, class: Ptr<Class>, lengths: u32, count: u32) -> Result<Ref> {
        let array = self.new_array(class, self.get(lengths, 0))?;
        for index in 0..if count > 1 { self[array].length } else { 0 } {
            let inner = self.new_arrays(self[class].element, lengths + SLOT, count - 1)?;
            self.set_element(array, index, inner);
        }
        Ok(array)
    }

    /// For what lives as long as the machine. `length` is ignored unless it is an array.
    pub(crate) fn new_permanent(&mut self, class: Ptr<Class>, length: u32) -> Ref {
        let is_array = !self[class].element.is_null();
        let bytes =
            if is_array { self.array_bytes(class, length) as u32 } else { self[class].size };
        let object = Ref::at(self.reserve(bytes));
        self[object].class = class;
        if is_array {
            self[object].length = length;
        }
        object
    }

    pub(crate) fn permanent_room(&self) -> u32 {
        PERMANENT_END - self[STATE].permanent_top
    }

    pub(crate) fn size_of(&self, object: Ref) -> u32 {
        let class = self[object].class;
        match self[class].element.is_null() {
            true => self[class].size,
            false => self.array_bytes(class, self[object].length) as u32,
        }
    }

    pub fn length(&self, array: Ref) -> u32 {
        self[array].length
    }

    pub fn element(&self, array: Ref, index: u32) -> Ref {
        self.get(array.0, FIRST_ELEMENT + 4 * index)
    }

    pub fn set_element(&mut self, array: Ref, index: u32, value: Ref) {
        self.set_reference(array, FIRST_ELEMENT + 4 * index, value);
    }

    /// Those of an array.
    pub fn contents(&self, array: Ref) -> &[u8] {
        self.memory.bytes(array.0, FIRST_ELEMENT, self[array].length * self[self[array].class].size)
    }

    pub fn contents_mut(&mut self, array: Ref) -> &mut [u8] {
        let bytes = self[array].length * self[self[array].class].size;
        self.memory.bytes_mut(array.0, FIRST_ELEMENT, bytes)
    }

    pub fn new_bytes(&mut self, bytes: &[u8]) -> Result<Ref> {
        let array = self.new_array(self[STATE].bytes, bytes.len() as i32)?;
        self.contents_mut(array).copy_from_slice(bytes);
        Ok(array)
    }

    pub fn set_reference(&mut self, object: Ref, offset: u32, value: Ref) {
        self.set(object.0, offset, value);
        self.note_store(object);
    }

    /// A collection looks at a permanent object only if a reference was stored in it.
    #[inline(always)]
    pub(crate) fn note_store(&mut self, object: Ref) {
        if object.0 < YOUNG && self[object].hash & IS_REMEMBERED == 0 {
            self.remember(object);
        }
    }

    #[cold]
    #[inline(never)]
    fn remember(&mut self, object: Ref) {
        let top = self[STATE].remembered_top;
        assert!((REMEMBERED..FRAMES.0).contains(&top), "Java's memory is full");
        self.set(top, 0, object);
        self[STATE].remembered_top += 4;
        self[object].hash |= IS_REMEMBERED;
    }

    /// They are the same in every run of a program.
    pub(crate) fn identity_hash(&mut self, object: Ref) -> u32 {
        while self[object].hash & !IS_REMEMBERED == 0 {
            let count = self[STATE].last_hash.wrapping_add(0x9E37_79B9);
            self[STATE].last_hash = count;
            self[object].hash |= (count ^ count >> 15).wrapping_mul(0x2C1B_3C6D) >> 1;
        }
        self[object].hash & !IS_REMEMBERED
    }

    /// A place for a reference that the collector keeps current.
    pub fn new_root(&mut self) -> Ptr<Ref> {
        let root = self[STATE].roots_top;
        assert!(root < crate::layout::PERMANENT, "the program has too many static fields");
        self[STATE].roots_top += 4;
        Ptr::at(root)
    }
}
