//! pack LIBRARY WARM_UP MODULE OUT: warms two machines up, and adds their images and the library to the module.

use std::path::{Path, PathBuf};

use java_runtime::{COMPILER_IMAGE, NATIVES, PLAYER_IMAGE, SDK};
use java_vm::{Host, Problem, Vm};
use wasm_encoder::{CustomSection, Section};

/// Most programs are compiled without a collection.
const COMPILERS_ROOM: u32 = 12 << 20;
/// The compiler reads the SDK's classes for it.
const SAMPLE_BOT: &str = "class Sample extends Tank { public void maneuver() {
    Target enemy = A.Targ[1 - ID];
    if (!inrange(enemy)) move(walls().directionTo(position(), cell().center())); else drawLabel(1, 2, pose(), Color.RED);
} }";

/// It gives the same numbers in every build.
struct Folder(PathBuf, u64);

impl Host for Folder {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        std::fs::read(self.0.join(path)).ok()
    }

    fn print(&mut self, _: &str) {}

    fn random_bits(&mut self) -> u64 {
        self.1 = self.1.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        self.1
    }

    fn nanoseconds(&mut self) -> u64 {
        0
    }
}

fn image(library: &Path, warm_up: impl FnOnce(&mut Vm) -> Result<(), Problem>) -> Vec<u8> {
    let mut vm = Vm::new(Box::new(Folder(library.into(), 1)), NATIVES);
    let warmed = vm.boot().map_err(|stop| vm.problem(stop)).and_then(|()| warm_up(&mut vm));
    warmed.unwrap_or_else(|problem| panic!("{problem:?}\n{}", vm.library_trace()));
    vm.save_image()
}

fn warm_player(vm: &mut Vm, files: &[(String, Vec<u8>)]) -> java_vm::Result<()> {
    vm.call_static("jdk/internal/misc/WarmUp", "run", "()V", &[])?;
    for name in files
        .iter()
        .filter(|own| own.0.starts_with(SDK))
        .filter_map(|own| own.0.strip_suffix(".class"))
    {
        let class = vm.class(name)?;
        vm.link_class(class)?;
    }
    Ok(())
}

fn warm_compiler(vm: &mut Vm, sample: String) -> Result<(), Problem> {
    vm.set_least_room(COMPILERS_ROOM);
    for mistake in ["class A { int a = 1 }", "class A { int a = b; String c = 1; }"] {
        match vm.compile(&[("A.java".into(), mistake.into())], SDK) {
            Err(failure) if failure.place.is_none() => return Err(failure),
            result => assert!(result.is_err()),
        }
    }
    vm.compile(&[("WarmUp.java".into(), sample.replacen("package", "//", 1))], SDK)?;
    vm.compile(&[("Sample.java".into(), SAMPLE_BOT.into())], SDK)?;
    vm.prepare_compiler().map_err(|stop| vm.problem(stop))
}

fn main() -> std::io::Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [library, warm_up, module, out] = &arguments[..] else {
        panic!("give LIBRARY WARM_UP MODULE OUT")
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(library).sort_by_file_name() {
        let path = entry?.into_path();
        if let (true, Ok(name)) = (path.is_file(), path.strip_prefix(library)) {
            files.push((name.to_string_lossy().into_owned(), std::fs::read(&path)?));
        }
    }
    let sample = std::fs::read_to_string(warm_up)?;
    let player = image(library, |vm| warm_player(vm, &files).map_err(|stop| vm.problem(stop)));
    let compiler = image(library, |vm| warm_compiler(vm, sample));
    // The machine's own tests start from these.
    for (name, image) in [(PLAYER_IMAGE, player), (COMPILER_IMAGE, compiler)] {
        std::fs::write(out.with_file_name(name), &image)?;
        files.push((name.into(), image));
    }

    let mut wasm = std::fs::read(module)?;
    CustomSection { name: "estimated_fuel_v1".into(), data: [][..].into() }.append_to(&mut wasm);
    for (name, bytes) in files {
        let data = lz4_flex::block::compress_prepend_size(&bytes).into();
        CustomSection { name: format!("lz4_v1:{name}").into(), data }.append_to(&mut wasm);
    }
    std::fs::write(out, wasm)
}
