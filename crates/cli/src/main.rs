//! The peshkar command.

fn main() -> std::process::ExitCode {
    peshkar_cli::run(std::env::args_os()).into()
}
