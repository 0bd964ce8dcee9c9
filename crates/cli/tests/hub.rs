//! Downloading an encoder, from a stand-in for Hugging Face on this machine.
#![cfg(feature = "encoders")]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};

#[test]
fn a_saved_login_is_sent() {
    let (home, hub) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    std::fs::write(home.path().join("token"), "made-up\n").unwrap();
    std::fs::write(home.path().join("data.txt"), "Heard.\tFAC\nDismissed.\tRPC\n").unwrap();
    let endpoint = format!("http://{}", hub.local_addr().unwrap());
    let request = std::thread::spawn(move || {
        let (mut stream, _) = hub.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n").unwrap();
        head.join("\n").to_lowercase()
    });
    let ran = Command::new(env!("CARGO_BIN_EXE_peshkar"))
        .args(["train", "roles", "data.txt", "--recipe", "loutal-sbert", "-o", "roles.model"])
        .current_dir(&home)
        .env_clear()
        .env("HF_HOME", home.path())
        .env("HF_ENDPOINT", endpoint)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(said.contains("could not download") && said.contains("404"), "{said}");
    assert!(request.join().unwrap().contains("authorization: bearer made-up"));
}
