//! Throws and catches, with the messages of a real machine.

use crate::bytecode::Place;
use crate::layout::STATE;
use crate::memory::Ptr;
use crate::model::{Class, FIRST_ELEMENT, Frame, Handler, Method, Ref, flag};
use crate::{Result, Stop, Vm};

const THROWABLE: &str = "java/lang/Throwable";
const MAX_TRACE_FRAMES: usize = 1_024;

impl Vm {
    /// It runs no Java, so it works on a full stack too.
    #[cold]
    #[inline(never)]
    pub fn throw(&mut self, class: &str, message: &str) -> Stop {
        self.throw_with(class, Some(message))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_plain(&mut self, class: &str) -> Stop {
        self.throw_with(class, None)
    }

    fn throw_with(&mut self, class: &str, message: Option<&str>) -> Stop {
        self.is_throwing = true;
        let made = self.new_exception(class, message);
        self.is_throwing = false;
        made.map_or_else(|stop| stop, |exception| self.throw_object(exception))
    }

    fn new_exception(&mut self, class: &str, message: Option<&str>) -> Result<Ref> {
        let (class, base) = (self.class(class)?, self.class(THROWABLE)?);
        let exception = self.new_object(class)?;
        let message = message.map_or(Ok(Ptr::NULL), |text| self.new_string(text))?;
        let [trace, suppressed] = ["UNASSIGNED_STACK", "SUPPRESSED_SENTINEL"]
            .map(|name| self.get(self.offset_of(base, name), 0));
        for (field, value) in [
            ("detailMessage", message),
            ("cause", exception),
            ("stackTrace", trace),
            ("suppressedExceptions", suppressed),
        ] {
            self.set(exception.0, self.offset_of(base, field), value);
        }
        self.fill_in_trace(exception).map(|()| exception)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_object(&mut self, exception: Ref) -> Stop {
        (self[STATE].exception, self[STATE].thrown_in) = (exception, self[STATE].frame);
        Stop::Thrown
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_null(&mut self) -> Stop {
        self.throw_plain("java/lang/NullPointerException")
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_division(&mut self) -> Stop {
        self.throw("java/lang/ArithmeticException", "/ by zero")
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_index(&mut self, array: Ref, index: i32) -> Stop {
        let message = format!("Index {index} out of bounds for length {}", self[array].length);
        self.throw("java/lang/ArrayIndexOutOfBoundsException", &message)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_store(&mut self, value: Ref) -> Stop {
        self.throw("java/lang/ArrayStoreException", &self.class_name(self[value].class))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn throw_cast(&mut self, object: Ref, wanted: Ptr<Class>) -> Stop {
        let module = |class| {
            let inner = std::iter::successors(Some(class), |&own: &Ptr<Class>| {
                self[own].element.non_null()
            })
            .last();
            match inner.is_some_and(|own| self.is_own(own)) {
                true => "unnamed module of loader 'app'",
                false => "module java.base of loader 'bootstrap'",
            }
        };
        let [(from, first), (to, second)] =
            [self[object].class, wanted].map(|own| (self.class_name(own), module(own)));
        let places = match first == second {
            true => format!("{from} and {to} are in {first}"),
            false => format!("{from} is in {first}; {to} is in {second}"),
        };
        self.throw(
            "java/lang/ClassCastException",
            &format!("class {from} cannot be cast to class {to} ({places})"),
        )
    }

    pub(crate) fn throw_from_initialiser(&mut self) -> Stop {
        let (cause, thrown_in) = (self[STATE].exception, self[STATE].thrown_in);
        if self.is_named(cause, b"java/lang/Error") {
            return Stop::Thrown;
        }
        let stop = self.throw_plain("java/lang/ExceptionInInitializerError");
        let wrapper = self[STATE].exception;
        self.set_reference(wrapper, self.throwable_offset(wrapper, "cause"), cause);
        self[STATE].thrown_in = thrown_in;
        stop
    }

    /// Whether it is of a class of this name, or of one that extends that.
    pub(crate) fn is_named(&self, object: Ref, class: &[u8]) -> bool {
        self.ancestors(self[object].class).any(|own| self.name_of(own) == class)
    }

    /// A class that extends `Throwable` may have a field of the same name.
    pub(crate) fn throwable_offset(&self, exception: Ref, field: &str) -> u32 {
        let mut classes = self.ancestors(self[exception].class);
        let base = classes.find(|&own| self.name_of(own) == THROWABLE.as_bytes());
        self.offset_of(base.expect("it is an exception"), field)
    }

    /// Goes to the handler, if there is one inside the innermost call from Rust.
    pub(crate) fn catch(&mut self) -> bool {
        let (exception, mut frame) = (self[STATE].exception, self[STATE].frame);
        while let Some(method) = self[frame].method.non_null() {
            let covers = |own: &&Handler| {
                let mut classes = self.ancestors(self[exception].class);
                (own.start..own.end).contains(&self.origin(frame).into())
                    && (own.caught.is_null() || classes.any(|class| self[class].name == own.caught))
            };
            if let Some(&Handler { target, slot, .. }) =
                self.slice(self[method].handlers).iter().find(covers)
            {
                self.set(self[frame].slots, slot, exception);
                (self[frame].op, self[STATE].frame, self[STATE].exception) =
                    (target, frame, Ptr::NULL);
                return true;
            }
            frame = frame.plus(-1);
        }
        false
    }

    /// Its place in the bytecode.
    pub(crate) fn origin(&self, frame: Ptr<Frame>) -> Place {
        let Frame { method, op, .. } = self[frame];
        let index =
            op.0.wrapping_sub(self[method].code.start.0) / size_of::<crate::ops::Op>() as u32;
        if index < self[method].code.length {
            self.get(self[method].origins.0, 2 * index)
        } else {
            0
        }
    }

    /// The trace is an array of numbers, with a method and a place for each frame.
    pub(crate) fn fill_in_trace(&mut self, exception: Ref) -> Result<()> {
        let makes_it = |&frame: &Ptr<Frame>| {
            let Method { class, name, .. } = self[self[frame].method];
            matches!(self.name(name), b"<init>" | b"fillInStackTrace")
                && self.descends(self[exception].class, class)
        };
        let frames = self.frames_from(self[STATE].frame).skip_while(makes_it);
        let shown = frames.filter(|&frame| self[self[frame].method].flags & flag::HIDDEN == 0);
        let entry = |frame: Ptr<Frame>| [self[frame].method.0, self.origin(frame).into()];
        let entries = Vec::from_iter(shown.take(MAX_TRACE_FRAMES).map(entry));
        let numbers = self.class("[I")?;
        let trace = self.new_array(numbers, 2 * entries.len() as i32)?;
        self.contents_mut(trace).copy_from_slice(bytemuck::cast_slice(&entries));
        self.set_reference(exception, self.throwable_offset(exception, "backtrace"), trace);
        self.set(exception.0, self.throwable_offset(exception, "depth"), entries.len() as u32);
        Ok(())
    }

    /// Innermost first.
    pub(crate) fn trace_of(&self, exception: Ref) -> Vec<(Ptr<Method>, Place)> {
        let trace: Ref = self.get(exception.0, self.throwable_offset(exception, "backtrace"));
        let entry = |index| self.get::<[u32; 2]>(trace.0 + FIRST_ELEMENT, 8 * index);
        let count = trace.non_null().map_or(0, |own| self[own].length / 2);
        (0..count).map(entry).map(|[method, place]| (Ptr::at(method), place as Place)).collect()
    }
}
