//! Runs programs natively, and holds them to what the JDK that the runtime was built from prints.

mod generator;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use java_vm::{Host, Problem, Vm};
use rayon::prelude::*;

/// `None` until `runtime/build.sh` has run.
fn built() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../target/java");
    let is_there = folder.join("compiler.image").exists();
    assert!(
        is_there || std::env::var_os("HARNESS_TEST_ALL").is_none(),
        "run runtime/build.sh first"
    );
    (!is_there).then(|| eprintln!("left out: the tests of Java need runtime/build.sh"));
    is_there.then_some(folder)
}

struct Recorder(PathBuf, Rc<RefCell<String>>);

impl Host for Recorder {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        std::fs::read(self.0.join(path)).ok()
    }

    fn print(&mut self, text: &str) {
        self.1.borrow_mut().push_str(text);
    }

    fn random_bits(&mut self) -> u64 {
        fastrand::u64(..)
    }

    fn nanoseconds(&mut self) -> u64 {
        0
    }
}

/// Gives what it printed. With little room, it collects all the time.
fn run(built: &Path, name: &str, text: &str, room: u32) -> Result<String, Problem> {
    let printed = Rc::<RefCell<String>>::default();
    let mut vm = Vm::new(Box::new(Recorder(built.join("library"), Rc::clone(&printed))), &[]);
    let load = |vm: &mut Vm, name| {
        let image = std::fs::read(built.join(name)).unwrap();
        vm.load_image(image.len(), |room| room.copy_from_slice(&image));
    };
    load(&mut vm, "compiler.image");
    let classes = vm.compile(&[(format!("{name}.java"), text.into())], "java/lang")?;
    load(&mut vm, "player.image");
    vm.set_least_room(room);
    vm.add_program(classes, "none")?;
    let main = vm
        .class(name)
        .and_then(|class| vm.method(class, "main", "([Ljava/lang/String;)V"))
        .unwrap();
    vm.link_program(main)?;
    let (no_arguments, texts) = (vm.new_root(), vm.class("[Ljava/lang/String;").unwrap());
    vm[no_arguments] = vm.new_array(texts, 0).unwrap();
    if let Err(stop) = vm.call_static(name, "main", "([Ljava/lang/String;)V", &[no_arguments]) {
        eprintln!("{}", vm.library_trace());
        return Err(vm.problem(stop));
    }
    Ok(printed.take())
}

/// Each program is the name of its class, and its text.
fn assert_as_on_a_real_machine(built: &Path, programs: &[(String, String)]) {
    let folder = tempfile::tempdir().unwrap();
    let tool = |name: &str, arguments: &[String]| {
        let output = Command::new(built.join("jdk/lib/jvm/bin").join(name))
            .current_dir(&folder)
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let mut arguments =
        ["-g", "-encoding", "UTF-8", "-J-XX:TieredStopAtLevel=1"].map(String::from).to_vec();
    for (name, text) in programs {
        arguments.push(format!("{name}.java"));
        std::fs::write(folder.path().join(format!("{name}.java")), text).unwrap();
    }
    tool("javac", &arguments);
    let differs = |(name, text): &(String, String)| {
        let flags = [
            "-Dfile.encoding=UTF-8",
            "-Duser.language=en",
            "-Duser.country=US",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            name,
        ];
        let expected = tool("java", &flags.map(String::from));
        assert!(!expected.is_empty(), "{name} prints nothing");
        let ours = run(built, name, text, 4 << 10).unwrap_or_else(|problem| format!("{problem:?}"));
        let first = ours
            .lines()
            .chain(["the end"])
            .zip(expected.lines().chain(["the end"]))
            .find(|(own, real)| own != real);
        (ours != expected).then(|| format!("{name}: {first:?}"))
    };
    let wrong: Vec<String> = programs.par_iter().filter_map(differs).collect();
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn course_programs_print_what_a_real_machine_prints() {
    let Some(built) = built() else { return };
    let files =
        walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).into_iter();
    let paths = files.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let read = |path: PathBuf| {
        (
            path.file_stem().unwrap().to_string_lossy().into(),
            std::fs::read_to_string(&path).unwrap(),
        )
    };
    let programs = Vec::from_iter(paths.map(read));
    assert!(programs.len() >= 150);
    assert_as_on_a_real_machine(&built, &programs);
}

#[test]
fn generated_programs_print_what_a_real_machine_prints() {
    let Some(built) = built() else { return };
    let count = std::env::var("JAVA_PROGRAMS").map_or(40, |text| text.parse().unwrap());
    assert_as_on_a_real_machine(&built, &Vec::from_iter((0..count).map(generator::program)));
}

fn in_main(body: &str) -> String {
    format!(
        "import java.util.*;\npublic class Main {{\npublic static void main(String[] no) throws Exception {{\n{body}\n}} }}"
    )
}

#[test]
fn what_is_not_supported_is_refused_with_its_line_whatever_is_caught() {
    let Some(built) = built() else { return };
    for (body, words) in [
        ("new Thread(() -> {}).start();", "java.lang.Thread is not supported"),
        ("Runnable later = Thread::yield;", "java.lang.Thread is not supported"),
        ("new Scanner(new java.io.File(\"a\"));", "java.io.File is not supported"),
        ("new java.io.PrintWriter(\"a\");", "is not supported"),
        ("Class.forName(\"Main\");", "java.lang.Class.forName is not supported"),
        ("Main.class.getDeclaredFields();", "getDeclaredFields is not supported"),
        ("new javax.swing.JFrame();", "no threads, files, dates, reflection or windows"),
        ("jdk.internal.misc.Unsafe.getUnsafe();", "Unsafe is not supported"),
        ("no.wait();", "java.lang.Object.wait is not supported"),
        ("List.of(1).parallelStream();", "parallelStream is not supported"),
        ("String.format(Locale.GERMANY, \"%.1f\", 0.5);", "only in English"),
        ("String.format(\"%tY\", 5L);", "is not supported"),
        (
            "Objects.hashCode(switch (no.length) { case 0 -> { try { yield 1 / no.length; } catch (Exception zero) { yield 7; } } default -> 0; });",
            "the compiler made a mistake",
        ),
        ("System.exit(0);", "System.exit is not supported"),
    ] {
        let text = in_main(&format!("try {{ {body} }} catch (Throwable any) {{}}"));
        let Problem { message, place } = run(&built, "Main", &text, 1 << 20).unwrap_err();
        assert!(message.contains(words), "{body}: {message}");
        assert_eq!(place.unwrap().line, 4, "{body}: {message}");
    }
}

#[test]
fn a_full_heap_and_a_full_stack_can_be_caught_and_left_behind() {
    let Some(built) = built() else { return };
    let text = in_main(
        "for (int size : new int[] {1, 1000, 1_000_000}) {
            List<long[]> all = new LinkedList<>();
            try { while (true) all.add(new long[size]); } catch (OutOfMemoryError full) { all.clear(); }
            System.out.println(new int[1_000_000].length);
        }
        try { main(no, 0); } catch (StackOverflowError full) { System.out.println(full); }
        } static void main(String[] no, long depth) { main(no, depth + 1);",
    );
    assert_eq!(
        run(&built, "Main", &text, 1 << 20).unwrap(),
        "1000000\n".repeat(3) + "java.lang.StackOverflowError\n"
    );
}
