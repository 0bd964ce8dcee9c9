//! Runs another program, such as Tesseract, within a time limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) enum Ending {
    /// What it wrote to standard output.
    Done(String),
    /// What it wrote to standard error.
    Failed(String),
    TooSlow,
}

/// `time` starts again whenever the program reports on standard error, as Tesseract does for each page.
pub(crate) fn run(command: &mut Command, time: Duration) -> io::Result<Ending> {
    // Files rather than pipes, so that neither side can block the other.
    let [output, errors] = [tempfile::tempfile()?, tempfile::tempfile()?];
    let mut child = command
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?)
        .spawn()?;
    let mut progress = (0, Instant::now());
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return text_of(output).map(Ending::Done),
            Some(_) => return text_of(errors).map(Ending::Failed),
            None => std::thread::sleep(Duration::from_millis(20)),
        }
        let written = errors.metadata()?.len();
        if written != progress.0 {
            progress = (written, Instant::now());
        } else if progress.1.elapsed() > time {
            return stop(child).map(|()| Ending::TooSlow);
        }
    }
}

fn stop(mut child: Child) -> io::Result<()> {
    // LibreOffice's launcher takes the real program with it only if it is asked to end.
    if cfg!(unix) && Command::new("kill").arg(child.id().to_string()).output().is_ok() {
        std::thread::sleep(Duration::from_millis(500));
    }
    child.kill().and_then(|()| child.wait()).map(drop)
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
