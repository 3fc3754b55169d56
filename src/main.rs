//! The `kenken` program.

fn main() -> std::process::ExitCode {
    kenken::cli::main()
}
