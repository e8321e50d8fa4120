//! The exports of `java-runtime.wasm`, which `docs/development/runtimes.md` describes.

#![warn(unreachable_pub)]

mod bot;
mod games;
mod host;
mod imports;
mod watch;

use bot::Bot;
pub use games::NATIVES;
use host::fault;
use java_vm::{Place, Problem, Stop, Vm};

/// The package that every file imports.
pub const SDK: &str = "tankharness";
/// The names of the two images in the runtime's file.
pub const COMPILER_IMAGE: &str = "compiler.image";
pub const PLAYER_IMAGE: &str = "player.image";

const MAIN_FILE: &str = "Bot.java";
/// If another of the bot's files has that name.
const OTHER_MAIN_FILE: &str = "MainBot.java";
/// Rust's allocator takes this much at once. If memory grew in a match, the instance could not be reset.
const RUST_HEAP_BYTES: usize = 4 << 20;
/// What start-up made is never looked at again by the collector, up to this size.
const MAX_FROZEN_BYTES: u32 = 2 << 20;
const MAX_LOCATED_FRAMES: usize = 16;

struct Runtime {
    vm: Vm,
    bot: Option<Bot>,
    main_file: &'static str,
    has_thrown: bool,
}

static mut RUNTIME: Option<Runtime> = None;

fn runtime() -> &'static mut Runtime {
    // SAFETY: there is one thread, and each export takes this once. The host calls an export only
    // when the last has returned, or has been stopped for good.
    unsafe { (&raw mut RUNTIME).as_mut() }.and_then(Option::as_mut).expect("`boot` comes first")
}

impl Runtime {
    fn load_image(&mut self, name: &str) {
        let length = host::length_of(name).expect("the runtime has both images");
        self.vm.load_image(length, |room| host::read_into(name, room));
    }

    /// Such as "line 7", or "line 7 of Gun.java" outside the main file.
    fn words_for(&self, Place { path, line, .. }: &Place) -> String {
        match (line, path == self.main_file) {
            (0, _) => path.clone(),
            (_, true) => format!("line {line}"),
            (_, false) => format!("line {line} of {path}"),
        }
    }

    fn point_at(&self, place: &Place) -> String {
        imports::place(place.path.as_ptr(), place.path.len(), place.line.max(1));
        self.words_for(place)
    }

    fn refuse(&self, Problem { message, place }: Problem) -> ! {
        fault(
            &place.map_or(message.clone(), |place| format!("{}: {message}", self.point_at(&place))),
        )
    }

    /// It faults at once, with one line. `describe` gives the rest.
    fn check(&mut self, result: Result<(), Stop>) {
        let Err(stop) = result else { return };
        self.has_thrown = stop == Stop::Thrown;
        match self.vm.problem(stop) {
            Problem { message, place: Some(place) } if self.has_thrown => {
                let (class, rest) = message.split_at(message.find(':').unwrap_or(message.len()));
                fault(&format!(
                    "{} in {}{rest}",
                    class.rsplit('.').next().unwrap_or(class),
                    self.point_at(&place)
                ))
            }
            problem => self.refuse(problem),
        }
    }

    fn bot(&self) -> Bot {
        self.bot.expect("`compile` comes first")
    }

    fn play(&mut self, game: usize) {
        if self.bot().game != game {
            fault("the bot's class extends the class of another game");
        }
        let result = self.bot().play(&mut self.vm);
        self.check(result);
    }

    fn compile(&mut self) -> Result<Bot, Problem> {
        let text = |name: &str| {
            String::from_utf8_lossy(&host::read(name).unwrap_or_default()).into_owned()
        };
        let others = Vec::from_iter(
            text("__files__").lines().map(|path| (path.to_owned(), text(&format!("./{path}")))),
        );
        if others.iter().any(|own| own.0 == MAIN_FILE) {
            self.main_file = OTHER_MAIN_FILE;
        }
        let files =
            Vec::from_iter([(self.main_file.into(), text("__main__"))].into_iter().chain(others));
        self.load_image(COMPILER_IMAGE);
        let classes = self.vm.compile(&files, SDK)?;
        // This wipes the compiler out, so the bot's snapshot shares nearly all with that of `boot`.
        self.load_image(PLAYER_IMAGE);
        let classes = self.vm.add_program(classes, SDK)?;
        Bot::find(&mut self.vm, &classes, self.main_file)
    }
}

#[unsafe(no_mangle)]
extern "C" fn boot() {
    std::panic::set_hook(Box::new(|panic| {
        fault(&format!("Java cannot go on: {}", panic.payload_as_str().unwrap_or("it has a fault")))
    }));
    drop(std::hint::black_box(Vec::<u8>::with_capacity(RUST_HEAP_BYTES)));
    let mut vm = Vm::new(Box::new(host::Sandbox), NATIVES);
    vm.on_line = watch::line;
    let mut own = Runtime { vm, bot: None, main_file: MAIN_FILE, has_thrown: false };
    own.load_image(PLAYER_IMAGE);
    // SAFETY: as in `runtime`.
    unsafe { (&raw mut RUNTIME).write(Some(own)) };
}

#[unsafe(no_mangle)]
extern "C" fn compile() {
    let own = runtime();
    own.bot = Some(own.compile().unwrap_or_else(|problem| own.refuse(problem)));
}

/// All of start-up is one step.
#[unsafe(no_mangle)]
extern "C" fn run_ahead() {
    let own = runtime();
    if own.bot().is_made(&own.vm) || own.bot().make(&mut own.vm).is_err() {
        fault("nothing more can run ahead");
    }
}

#[unsafe(no_mangle)]
extern "C" fn settle() {
    runtime().vm.freeze(MAX_FROZEN_BYTES);
}

#[unsafe(no_mangle)]
extern "C" fn start_match() {
    let own = runtime();
    if !own.bot().is_made(&own.vm) {
        let result = own.bot().make(&mut own.vm);
        own.check(result);
    }
}

#[unsafe(no_mangle)]
extern "C" fn maneuver() {
    runtime().play(0);
}

#[unsafe(no_mangle)]
extern "C" fn hunt() {
    runtime().play(1);
}

#[unsafe(no_mangle)]
extern "C" fn take_turn() {
    runtime().play(2);
}

#[unsafe(no_mangle)]
extern "C" fn describe() {
    let Runtime { vm, has_thrown, .. } = runtime();
    let frame = match has_thrown {
        // After a `finally`, the frame that threw last is no longer that of the fault.
        true => vm.frame_that_threw().filter(|&own| {
            vm.problem(Stop::Thrown)
                .place
                .is_some_and(|place| place.function == vm.place_of(own).function)
        }),
        false => vm.own_frames().next(),
    };
    frame.into_iter().for_each(|frame| watch::show_variables(vm, frame));
    if *has_thrown {
        vm.on_line = |_| {};
        let heading = vm.exception_to_string();
        fault(&vm.stack_trace(heading));
    }
}

#[unsafe(no_mangle)]
extern "C" fn locate() {
    let own = runtime();
    let places = Vec::from_iter(
        own.vm.own_frames().take(MAX_LOCATED_FRAMES).map(|frame| own.vm.place_of(frame)),
    );
    places.first().map(|place| own.point_at(place));
    fault(&String::from_iter(
        places.iter().map(|place| format!("{} ({})\n", own.words_for(place), place.function)),
    ));
}
