//! Turns a subcommand's result into a message and an exit status.

use std::fmt::Display;
use std::io::{self, Write};

use peshkar_write::printable;

pub(crate) const DONE: u8 = 0;
const FAILED: u8 = 1;
pub(crate) const WRONG_CALL: u8 = 2;

/// Some inputs failed, and each has had its message.
#[derive(Debug, thiserror::Error)]
#[error("some inputs failed")]
pub(crate) struct InputsFailed;

/// An error in the call itself.
pub(crate) fn usage(message: impl Display) -> anyhow::Error {
    peshkar_batch::Error::Usage(format!("{message:#}")).into()
}

pub(crate) fn status(result: anyhow::Result<()>) -> u8 {
    let Err(error) = result else { return DONE };
    if error.chain().any(is_closed_pipe) {
        return DONE;
    }
    if !error.is::<InputsFailed>() {
        say(format_args!("{error:#}"));
    }
    match error.downcast_ref() {
        Some(peshkar_batch::Error::Usage(_)) => WRONG_CALL,
        _ => FAILED,
    }
}

/// A message on standard error. File names are users' text, and `eprintln!` panics on a closed pipe.
pub(crate) fn say(message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    io::stderr().write_all(format!("peshkar: {}\n", lines.join("\n  ")).as_bytes()).ok();
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let kind = cause.downcast_ref().map(io::Error::kind);
    let kind = kind.or_else(|| cause.downcast_ref().and_then(serde_json::Error::io_error_kind));
    kind == Some(io::ErrorKind::BrokenPipe)
}
