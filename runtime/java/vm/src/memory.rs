//! The one block of memory that holds all of a machine, so that an image is only a copy of it.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use bytemuck::{Pod, Zeroable};

use crate::Vm;
use crate::layout::{END, PERMANENT_END, STATE};

/// The address of a record, or 0.
#[repr(transparent)]
pub struct Ptr<T>(pub u32, PhantomData<T>);

impl<T> Ptr<T> {
    pub const NULL: Self = Ptr::at(0);

    pub const fn at(address: u32) -> Self {
        Ptr(address, PhantomData)
    }

    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    pub fn non_null(self) -> Option<Self> {
        (!self.is_null()).then_some(self)
    }

    pub(crate) fn plus(self, count: i32) -> Self {
        Ptr::at(self.0.wrapping_add_signed(count * size_of::<T>() as i32))
    }
}

impl<T> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ptr<T> {}

impl<T> PartialEq for Ptr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

// SAFETY: it is a `u32` and nothing else.
unsafe impl<T> Zeroable for Ptr<T> {}
// SAFETY: as above.
unsafe impl<T: 'static> Pod for Ptr<T> {}

/// Records that lie in a row.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct List<T> {
    pub start: Ptr<T>,
    pub length: u32,
}

// SAFETY: it is two `u32`s, with no padding.
unsafe impl<T> Zeroable for List<T> {}
// SAFETY: as above.
unsafe impl<T: Copy + 'static> Pod for List<T> {}

impl<T: Copy> List<T> {
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = Ptr<T>> {
        (0..self.length as i32).map(move |index| self.start.plus(index))
    }
}

/// Natively, every access is checked.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) struct Memory(Box<[u32]>);

#[cfg(not(target_arch = "wasm32"))]
impl Memory {
    pub(crate) fn new() -> Self {
        Memory(vec![0; END as usize / 4].into())
    }

    #[inline(always)]
    pub(crate) fn bytes(&self, base: u32, offset: u32, length: u32) -> &[u8] {
        &bytemuck::cast_slice(&self.0)[base.wrapping_add(offset) as usize..][..length as usize]
    }

    #[inline(always)]
    pub(crate) fn bytes_mut(&mut self, base: u32, offset: u32, length: u32) -> &mut [u8] {
        let all = bytemuck::cast_slice_mut(&mut self.0);
        &mut all[base.wrapping_add(offset) as usize..][..length as usize]
    }

    #[inline(always)]
    fn record<T: Pod>(&self, at: u32) -> &T {
        bytemuck::from_bytes(self.bytes(at, 0, size_of::<T>() as u32))
    }

    #[inline(always)]
    fn record_mut<T: Pod>(&mut self, at: u32) -> &mut T {
        bytemuck::from_bytes_mut(self.bytes_mut(at, 0, size_of::<T>() as u32))
    }

    pub(crate) fn copy(&mut self, from: u32, to: u32, length: u32) {
        let all: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        all.copy_within(from as usize..(from + length) as usize, to as usize);
    }
}

/// In WebAssembly, an address of ours is the module's own address, and no access is checked. The
/// checks would be most of an instruction's fuel.
///
/// That is sound because only the compiler's bytecode runs, which keeps references and numbers
/// apart, and so every address is one that this crate made. The native tests check each of them.
#[cfg(target_arch = "wasm32")]
pub(crate) struct Memory(());

#[cfg(target_arch = "wasm32")]
impl Memory {
    pub(crate) fn new() -> Self {
        use std::sync::atomic::{AtomicBool, Ordering};
        static mut BLOCK: [u8; END as usize] = [0; END as usize];
        static IS_TAKEN: AtomicBool = AtomicBool::new(false);
        let start = (&raw mut BLOCK).expose_provenance();
        assert!(start <= STATE.0 as usize && !IS_TAKEN.swap(true, Ordering::Relaxed));
        Memory(())
    }

    #[inline(always)]
    fn pointer(base: u32, offset: u32) -> *mut u8 {
        // SAFETY: both addresses are in the block, as the type's comment explains.
        unsafe { std::ptr::with_exposed_provenance_mut::<u8>(base as usize).add(offset as usize) }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self, base: u32, offset: u32, length: u32) -> &[u8] {
        // SAFETY: the bytes are in the block, which only this one value lends out.
        unsafe { std::slice::from_raw_parts(Self::pointer(base, offset), length as usize) }
    }

    #[inline(always)]
    pub(crate) fn bytes_mut(&mut self, base: u32, offset: u32, length: u32) -> &mut [u8] {
        // SAFETY: as in `bytes`.
        unsafe { std::slice::from_raw_parts_mut(Self::pointer(base, offset), length as usize) }
    }

    #[inline(always)]
    fn record<T: Pod>(&self, at: u32) -> &T {
        // SAFETY: as in `bytes`. Records start at multiples of 4, and need no more.
        unsafe { &*Self::pointer(at, 0).cast() }
    }

    #[inline(always)]
    fn record_mut<T: Pod>(&mut self, at: u32) -> &mut T {
        // SAFETY: as in `record`.
        unsafe { &mut *Self::pointer(at, 0).cast() }
    }

    pub(crate) fn copy(&mut self, from: u32, to: u32, length: u32) {
        // SAFETY: as in `bytes`.
        unsafe { std::ptr::copy(Self::pointer(from, 0), Self::pointer(to, 0), length as usize) }
    }
}

impl<T: Pod> Index<Ptr<T>> for Vm {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: Ptr<T>) -> &T {
        self.memory.record(at.0)
    }
}

impl<T: Pod> IndexMut<Ptr<T>> for Vm {
    #[inline(always)]
    fn index_mut(&mut self, at: Ptr<T>) -> &mut T {
        self.memory.record_mut(at.0)
    }
}

impl Vm {
    #[inline(always)]
    pub fn get<T: Pod>(&self, base: u32, offset: u32) -> T {
        bytemuck::pod_read_unaligned(self.memory.bytes(base, offset, size_of::<T>() as u32))
    }

    /// A reference that goes into an object needs [`Vm::set_reference`] instead.
    #[inline(always)]
    pub fn set<T: Pod>(&mut self, base: u32, offset: u32, value: T) {
        let place = self.memory.bytes_mut(base, offset, size_of::<T>() as u32);
        place.copy_from_slice(bytemuck::bytes_of(&value));
    }

    pub(crate) fn clear(&mut self, range: Range<u32>) {
        self.memory.bytes_mut(range.start, 0, range.end - range.start).fill(0);
    }

    /// Zeros that are never collected.
    pub(crate) fn reserve(&mut self, bytes: u32) -> u32 {
        let start = self[STATE].permanent_top;
        self[STATE].permanent_top += bytes.next_multiple_of(4);
        assert!(self[STATE].permanent_top <= PERMANENT_END, "the program has too much code");
        start
    }

    pub(crate) fn store<T: Pod>(&mut self, record: T) -> Ptr<T> {
        self.store_all(&[record]).start
    }

    pub(crate) fn store_all<T: Pod>(&mut self, records: &[T]) -> List<T> {
        let bytes = bytemuck::cast_slice(records);
        let start = self.reserve(bytes.len() as u32);
        self.memory.bytes_mut(start, 0, bytes.len() as u32).copy_from_slice(bytes);
        List { start: Ptr::at(start), length: records.len() as u32 }
    }

    pub(crate) fn slice<T: Pod>(&self, list: List<T>) -> &[T] {
        match list.length {
            0 => &[],
            length => bytemuck::cast_slice(self.memory.bytes(
                list.start.0,
                0,
                length * size_of::<T>() as u32,
            )),
        }
    }
}
