//! Where a program is, and why it has stopped. Nothing here runs Java.

use crate::layout::{FRAMES, STATE};
use crate::memory::Ptr;
use crate::model::{Class, Frame, Method, Ref, flag};
use crate::{Stop, Vm, bytecode, descriptor};

const MAX_MESSAGE_CHARACTERS: usize = 400;
const MAX_CAUSES: usize = 4;
/// Of each exception in a chain of causes.
const MAX_SHOWN_FRAMES: usize = 12;

/// A line of the program's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub path: String,
    /// 0 if it is about the whole file.
    pub line: u32,
    /// With its class, such as `Bot.aim`.
    pub function: String,
}

#[derive(Debug)]
pub struct Problem {
    pub message: String,
    pub place: Option<Place>,
}

impl Problem {
    pub fn in_file(message: String, path: String) -> Self {
        Problem { message, place: Some(Place { path, line: 0, function: String::new() }) }
    }
}

impl Vm {
    /// Those of Java's methods, innermost first.
    pub(crate) fn frames_from(&self, innermost: Ptr<Frame>) -> impl Iterator<Item = Ptr<Frame>> {
        let all =
            std::iter::successors(Some(innermost), |own| (*own != FRAMES).then(|| own.plus(-1)));
        all.filter(|&frame| !self[frame].method.is_null())
    }

    fn is_own_method(&self, method: Ptr<Method>) -> bool {
        self.is_own(self[method].class) && self[method].flags & flag::HIDDEN == 0
    }

    /// The calls of the program's own methods that are under way, innermost first.
    pub fn own_frames(&self) -> impl Iterator<Item = Ptr<Frame>> {
        self.frames_from(self[STATE].frame).filter(|&frame| self.is_own_method(self[frame].method))
    }

    /// The program's innermost frame as it was when it last threw. It is gone once more Java runs.
    pub fn frame_that_threw(&self) -> Option<Ptr<Frame>> {
        let mut frames = self.frames_from(self[STATE].thrown_in.non_null()?);
        frames.find(|&frame| self.is_own_method(self[frame].method))
    }

    /// It is larger inside a call.
    pub fn depth(&self, frame: Ptr<Frame>) -> u32 {
        (frame.0 - FRAMES.0) / size_of::<Frame>() as u32
    }

    /// For [`Vm::on_line`]: the frame and its line.
    pub fn line_that_begins(&self) -> (Ptr<Frame>, u32) {
        let frame = self[STATE].frame;
        (frame, self[self[frame].op].k)
    }

    /// Its source's path, its class without the package, and its method. Nothing is allocated.
    pub fn names_of(&self, frame: Ptr<Frame>) -> [&[u8]; 3] {
        let Method { class, name, .. } = self[self[frame].method];
        [self.name(self[class].path), descriptor::last_part(self.name_of(class)), self.name(name)]
    }

    /// How many calls of the library's are under way inside this frame.
    pub fn calls_inside(&self, frame: Ptr<Frame>) -> u32 {
        self.depth(self[STATE].frame) - self.depth(frame)
    }

    pub(crate) fn line_of(&self, method: Ptr<Method>, origin: bytecode::Place) -> u32 {
        if self[method].source == 0 {
            return 0;
        }
        let file = self.file_of(method);
        let lines = file.lines(&file.body(self[method].source));
        lines
            .into_iter()
            .filter(|own| own.0 <= origin)
            .max_by_key(|own| own.0)
            .map_or(0, |own| own.1.into())
    }

    pub(crate) fn place(&self, method: Ptr<Method>, origin: bytecode::Place) -> Place {
        let class = self[method].class;
        let function = self.method_name(method).split_off(self.package_length(class));
        Place { path: self.path_of(class), line: self.line_of(method, origin), function }
    }

    /// With its dot.
    fn package_length(&self, class: Ptr<Class>) -> usize {
        self.class_name(class).rfind('.').map_or(0, |dot| dot + 1)
    }

    pub fn place_of(&self, frame: Ptr<Frame>) -> Place {
        self.place(self[frame].method, self.origin(frame))
    }

    pub fn simple_name(&self, class: Ptr<Class>) -> String {
        if let Some(element) = self[class].element.non_null() {
            return self.simple_name(element) + "[]";
        }
        let name = self.class_name(class).split_off(self.package_length(class));
        let nested = || {
            let file = self.class_file(class, false)?;
            let all = file
                .class_attribute("InnerClasses")?
                .list(|own| [own.u16(), own.u16(), own.u16(), own.u16()]);
            let [.., name, _] =
                all.into_iter().find(|own| file.name(own[0]) == self.name_of(class))?;
            Some(if name == 0 { String::new() } else { descriptor::dotted(file.text(name)) })
        };
        name.contains('$').then(nested).flatten().unwrap_or(name)
    }

    fn causes(&self) -> impl Iterator<Item = Ref> {
        let cause = |&own: &Ref| {
            self.get::<Ref>(own.0, self.throwable_offset(own, "cause"))
                .non_null()
                .filter(|&cause| cause != own)
        };
        std::iter::successors(self[STATE].exception.non_null(), cause).take(MAX_CAUSES)
    }

    /// As its `toString` would give it, unless that is overridden.
    fn heading(&self, exception: Ref) -> String {
        let given: Ref = self.get(exception.0, self.throwable_offset(exception, "detailMessage"));
        let message = given.non_null().map(|text| self.text(text, MAX_MESSAGE_CHARACTERS));
        let is_null = self.is_named(exception, b"java/lang/NullPointerException");
        let message = message.or_else(|| is_null.then(|| self.null_message(exception)).flatten());
        self.class_name(self[exception].class)
            + &message.map_or(String::new(), |text| format!(": {text}"))
    }

    fn own_places(&self, exception: Ref) -> impl Iterator<Item = Place> {
        let own = self.trace_of(exception).into_iter().filter(|own| self.is_own_method(own.0));
        own.map(|(method, origin)| self.place(method, origin))
    }

    /// In one line, for what has just ended a call.
    pub fn problem(&self, stop: Stop) -> Problem {
        let is_cause = |&own: &Ref| !self.is_named(own, b"java/lang/ExceptionInInitializerError");
        match self.causes().find(is_cause).or(self.causes().next()).filter(|_| stop == Stop::Thrown)
        {
            Some(exception) => Problem {
                message: self.heading(exception),
                place: self.own_places(exception).next(),
            },
            None => Problem {
                message: self.refusal.clone(),
                place: self.own_frames().next().map(|own| self.place_of(own)),
            },
        }
    }

    /// Of the exception that has ended a call, with only the program's own frames. `first` takes the
    /// place of its heading.
    pub fn stack_trace(&self, first: Option<String>) -> String {
        let mut lines = Vec::new();
        for (index, exception) in self.causes().enumerate() {
            lines.push(match index {
                0 => first.clone().unwrap_or_else(|| self.heading(exception)),
                _ => format!("Caused by: {}", self.heading(exception)),
            });
            let mut places = self.own_places(exception);
            let shown = places.by_ref().take(MAX_SHOWN_FRAMES);
            lines.extend(
                shown.map(|Place { path, line, function }| {
                    format!("    at {function}({path}:{line})")
                }),
            );
            lines.extend(places.next().map(|_| "    ... and more".into()));
        }
        lines.join("\n")
    }

    /// With the library's frames too, for whoever works on the machine.
    pub fn library_trace(&self) -> String {
        let live =
            self.frames_from(self[STATE].frame).map(|own| (self[own].method, self.origin(own)));
        let all = self.causes().flat_map(|own| self.trace_of(own)).chain(live).take(40);
        all.map(|(method, origin)| {
            format!("    at {}:{}\n", self.method_name(method), self.line_of(method, origin))
        })
        .collect()
    }

    /// Runs the `toString` of the exception that has ended a call, which stays the current one.
    pub fn exception_to_string(&mut self) -> Option<String> {
        let (root, exception) = (self.new_root(), self[STATE].exception.non_null()?);
        self[root] = exception;
        let text = self.call_static(
            "java/lang/String",
            "valueOf",
            "(Ljava/lang/Object;)Ljava/lang/String;",
            &[root],
        );
        self[STATE].exception = self[root];
        Ref::at(text.ok()? as u32).non_null().map(|text| self.text(text, MAX_MESSAGE_CHARACTERS))
    }
}
