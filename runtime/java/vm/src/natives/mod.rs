//! The methods that Rust stands for: those that Java cannot express, and some that are too slow in it.
//! One that is missing is refused, and never guessed.

mod arrays;
mod classes;
mod maps;
mod math;
mod memory;
mod system;
mod text;

use bytemuck::Pod;

use crate::layout::STATE;
use crate::memory::Ptr;
use crate::model::{Method, REFERENCE_IN_SLOT, Ref, SLOT};
use crate::{Result, Vm};

/// The address of a call's first slot. The object comes first, and a wide value has two slots.
#[derive(Clone, Copy)]
pub struct Arguments(pub u32);

/// It gives the bits of its result. Nothing moves while it runs, unless it calls Java.
pub type Native = fn(&mut Vm, Arguments) -> Result<u64>;

/// A class and its methods. A method's name may be followed by the start of its descriptor.
pub type Natives = (&'static str, &'static [(&'static str, Native)]);

const BUILT_IN: [Natives; 25] = [
    ("java/lang/Object", system::OBJECT),
    ("java/lang/System", system::SYSTEM),
    ("java/lang/Throwable", system::THROWABLE),
    ("java/lang/StackTraceElement", system::STACK_TRACE_ELEMENT),
    ("java/lang/NullPointerException", system::NULL_POINTER_EXCEPTION),
    ("jdk/internal/misc/Machine", system::MACHINE),
    ("java/lang/Class", classes::CLASS),
    ("java/util/HashMap", maps::HASH_MAP),
    ("java/util/concurrent/ConcurrentHashMap", &[classes::COMPARABLE_CLASS]),
    ("java/lang/reflect/Array", arrays::ARRAY),
    ("java/util/Arrays", arrays::ARRAYS),
    ("jdk/internal/util/ArraysSupport", arrays::SUPPORT),
    ("jdk/internal/misc/Unsafe", memory::UNSAFE),
    ("java/lang/Math", math::MATH),
    ("java/lang/StrictMath", math::STRICT_MATH),
    ("java/lang/Float", math::FLOAT),
    ("java/lang/Double", math::DOUBLE),
    ("java/lang/Integer", text::INTEGER),
    ("java/lang/Long", text::LONG),
    ("java/lang/String", text::STRING),
    ("java/lang/StringUTF16", text::UTF16),
    ("java/lang/StringLatin1", text::LATIN1),
    ("java/lang/StringBuilder", text::BUILDER),
    ("org/eclipse/jdt/core/compiler/CharOperation", text::CHAR_OPERATION),
    ("org/eclipse/jdt/internal/compiler/util/Messages", classes::MESSAGES),
];

const NOTHING: Native = |_, _| Ok(0);

fn of(object: Ref) -> Result<u64> {
    Ok(object.0.into())
}

fn int(value: i32) -> Result<u64> {
    Ok((value as u32).into())
}

impl Vm {
    pub fn argument<T: Pod>(&self, arguments: Arguments, slot: u32) -> T {
        self.get(arguments.0, slot * SLOT)
    }

    pub fn reference(&self, arguments: Arguments, slot: u32) -> Ref {
        self.get(arguments.0, slot * SLOT + REFERENCE_IN_SLOT)
    }

    /// It throws for null.
    pub fn object(&mut self, arguments: Arguments, slot: u32) -> Result<Ref> {
        self.reference(arguments, slot)
            .non_null()
            .ok_or_else(|| self.throw("java/lang/NullPointerException", "an argument is null"))
    }

    /// The method of the native function that is running.
    pub fn running_native(&self) -> Ptr<Method> {
        Ptr::at(self[self[self[STATE].frame].op].k)
    }

    /// Its number, or 0.
    pub(crate) fn find_native(&self, method: Ptr<Method>) -> u32 {
        let Method { class, name, descriptor, .. } = self[method];
        let (name, descriptor) = (self.name(name), self.name(descriptor));
        let is_meant = |own: &(&str, Native)| {
            own.0.as_bytes().strip_prefix(name).is_some_and(|rest| descriptor.starts_with(rest))
        };
        let find = || {
            let mut all = BUILT_IN.iter().chain(self.further_natives).enumerate();
            let (group, natives) = all.find(|(_, own)| own.0.as_bytes() == self.name_of(class))?;
            Some((group + 1) << 8 | natives.1.iter().position(is_meant)?)
        };
        find().unwrap_or(0) as u32
    }

    #[inline(always)]
    pub(crate) fn call_native(&mut self, method: Ptr<Method>, arguments: Arguments) -> Result<u64> {
        if self[STATE].free > self[STATE].soft_limit {
            self.collect();
        }
        let number = self[method].native as usize;
        let group = (number >> 8) - 1;
        let natives =
            BUILT_IN.get(group).unwrap_or_else(|| &self.further_natives[group - BUILT_IN.len()]);
        natives.1[number & 255].1(self, arguments)
    }
}
