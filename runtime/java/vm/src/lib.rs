//! A small Java virtual machine. It runs OpenJDK's class library, and the Eclipse compiler on that.
//!
//! It has one thread and no verifier, and so must be given only classes that a compiler wrote. All
//! its state is one block of memory, so a machine that has warmed up can be saved as an image.

#![warn(unreachable_pub)]

mod bytecode;
mod class_file;
mod collector;
mod compiler;
mod descriptor;
mod dynamic;
mod exceptions;
mod heap;
mod image;
mod inspect;
mod interpret;
mod layout;
mod link;
mod loader;
mod memory;
mod model;
mod natives;
mod null_message;
mod operands;
mod ops;
mod program;
mod refusals;
mod selection;
mod strings;
mod translate;
mod values;

pub use compiler::CompiledClass;
pub use inspect::{Place, Problem};
pub use memory::Ptr;
pub use model::{Class, Frame, Method, Ref};
pub use natives::{Arguments, Native, Natives};

/// All that a machine can reach outside itself.
pub trait Host {
    /// A class or another file of the library, such as `java/util/List.class`.
    fn read(&self, path: &str) -> Option<Vec<u8>>;

    fn print(&mut self, text: &str);

    fn random_bits(&mut self) -> u64;

    /// Since 1970.
    fn nanoseconds(&mut self) -> u64;
}

/// Why Java code has not given a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// An exception, which Java code may catch.
    Thrown,
    /// It needs what this machine does not have. Nothing catches that.
    Refused,
    /// Only from a native function: the method's own bytecode is to run instead.
    Declined,
}

pub type Result<T, E = Stop> = std::result::Result<T, E>;

/// In WebAssembly there can be only one.
pub struct Vm {
    memory: memory::Memory,
    host: Box<dyn Host>,
    /// An image has their numbers, so it must be loaded with the same ones.
    further_natives: &'static [Natives],
    /// It is called as each line of the program's own code begins.
    pub on_line: fn(&Vm),
    /// The program's classes that are not loaded yet.
    own_files: Vec<(Ptr<model::Symbol>, class_file::ClassFile)>,
    /// The operations that were linked to a class while it was initialised, as they were before.
    provisional: Vec<(Ptr<Class>, Ptr<ops::Op>, ops::Op)>,
    is_throwing: bool,
    refusal: String,
}

impl Vm {
    /// It is of use after [`Vm::boot`] or [`Vm::load_image`].
    pub fn new(host: Box<dyn Host>, further_natives: &'static [Natives]) -> Vm {
        Vm {
            memory: memory::Memory::new(),
            host,
            further_natives,
            on_line: |_| {},
            own_files: Vec::new(),
            provisional: Vec::new(),
            is_throwing: false,
            refusal: String::new(),
        }
    }
}
