//! A real server on loopback, called over its socket.

mod api;
mod corrections;
mod library;
mod openapi;
mod reviews;
mod stored;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::thread::JoinHandle;

use peshkar::Analyzer;
use peshkar_library::Library;
use peshkar_serve::{Server, Settings, Store};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use tokio::sync::oneshot;

const JUDGMENT: &str = "IN THE HIGH COURT OF KERALA AT ERNAKULAM\n\nMeera Rao ...Appellant\nVersus\n\
    State of Kerala ...Respondent\n\nJUDGMENT\n\n\
    1. She paid ₹40,000 for a loom. The blue heron mill never delivered it.\n\n\
    2. She was convicted under Section 420 of the Indian Penal Code, 1860.\n\n\
    3. We follow Nair v. Union of India, (2004) 3 SCC 101. The appeal is allowed.\n";

fn analyzer() -> Analyzer {
    Analyzer::new(peshkar::Options { fast: true, ..Default::default() }).unwrap()
}

fn store(folder: &Path) -> Store {
    let library = Library::open(folder);
    Store::migrate(&library).unwrap();
    Store::new(library, analyzer())
}

/// A file of the repository's examples.
fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

struct Running {
    address: SocketAddr,
    stop: oneshot::Sender<()>,
    thread: JoinHandle<std::io::Result<()>>,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Running {
    fn start(folder: &Path, mut settings: Settings) -> Self {
        settings.address.set_port(0);
        let server = Server::bind(store(folder), settings).unwrap();
        let (address, (stop, stopped)) = (server.address().unwrap(), oneshot::channel());
        let thread = std::thread::spawn(|| server.run_until(async { drop(stopped.await) }));
        Self { address, stop, thread }
    }

    /// Sends a request's head. Each of `headers` ends in CRLF.
    fn open(&self, request: &str, headers: &str, length: usize) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let head = format!(
            "{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> Reply {
        Reply::to(self.open(request, headers, body.len()), body)
    }

    fn ok(&self, request: &str, body: &str) -> Value {
        let reply = self.send(request, "", body);
        assert_eq!(reply.status, 200, "{request}: {}", reply.body);
        reply.json()
    }
}

impl Reply {
    fn to(mut stream: TcpStream, body: &str) -> Self {
        stream.write_all(body.as_bytes()).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    /// The status and the kind, as in `404 not_found`.
    fn refusal(&self) -> String {
        format!("{} {}", self.status, self.json()["error"]["kind"].as_str().unwrap_or("none"))
    }
}

/// One judgment under review.
struct Desk {
    store: TempDir,
    server: Running,
    text: String,
    id: String,
}

impl Desk {
    fn new(text: &str) -> Self {
        let store = tempdir().unwrap();
        let server = Running::start(store.path(), Settings::default());
        let id = server.ok("POST /api/reviews", text)[0]["id"].as_str().unwrap().to_owned();
        Self { store, server, text: text.into(), id }
    }

    /// Where some words first stand, in code points.
    fn range(&self, words: &str) -> [usize; 2] {
        let start = self.text[..self.text.find(words).unwrap()].chars().count();
        [start, start + words.chars().count()]
    }

    fn send(&self, correction: &Value) -> Reply {
        let request = format!("POST /api/reviews/{}/corrections", self.id);
        self.server.send(&request, "", &correction.to_string())
    }

    /// Makes a correction to some words, which must be taken.
    fn correct(&self, action: &str, words: &str, mut correction: Value) {
        let [start, end] = self.range(words);
        (correction["action"], correction["start"], correction["end"]) =
            (json!(action), json!(start), json!(end));
        let reply = self.send(&correction);
        assert_eq!(reply.status, 200, "{correction}: {}", reply.body);
    }

    fn post(&self, path: &str) -> Value {
        self.server.ok(&format!("POST /api/reviews/{}/{path}", self.id), "")
    }

    fn document(&self) -> Value {
        self.server.ok(&format!("GET /api/reviews/{}", self.id), "")
    }

    /// How many judgments a search finds.
    fn found(&self, search: &Value) -> Value {
        self.server.ok("POST /api/search", &search.to_string())["total"].take()
    }
}
