//! Prints the text that peshkar reads from each input: `cargo run --release -p peshkar-read --example extract FILE...`

use std::io::Write;
use std::process::ExitCode;

fn main() -> std::io::Result<ExitCode> {
    let paths = std::env::args_os().skip(1).map(Into::into).collect();
    let (mut out, mut status) = (std::io::stdout().lock(), ExitCode::SUCCESS);
    let items = peshkar_read::inputs(paths, &peshkar_read::Options::default());
    for result in items.flat_map(peshkar_read::Item::read_all) {
        match result {
            Ok(judgment) => writeln!(out, "{}", judgment.text)?,
            Err(failure) => {
                eprintln!("{failure} [{}]", failure.kind);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
