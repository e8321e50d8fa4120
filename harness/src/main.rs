#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    tank_harness::cli::main()
}
