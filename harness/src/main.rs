fn main() -> std::process::ExitCode {
    tank_harness::cli::main()
}
