//! A real server on loopback, called over its socket.

mod api;
mod reviews;
mod stored;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::thread::JoinHandle;

use peshkar::Analyzer;
use peshkar_serve::{Server, Settings, Store};
use serde_json::Value;
use tokio::sync::oneshot;

const JUDGMENT: &str = "IN THE HIGH COURT OF KERALA AT ERNAKULAM\n\nMeera Rao ...Appellant\nVersus\n\
    State of Kerala ...Respondent\n\nJUDGMENT\n\n\
    1. She paid ₹40,000 for a loom. The blue heron mill never delivered it.\n\n\
    2. She was convicted under Section 420 of the Indian Penal Code, 1860.\n\n\
    3. We follow Nair v. Union of India, (2004) 3 SCC 101. The appeal is allowed.\n";

fn analyzer() -> Analyzer {
    Analyzer::new(peshkar::Options { fast: true, ..Default::default() }).unwrap()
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
    fn start(store: &Path, mut settings: Settings) -> Self {
        settings.address.set_port(0);
        let server = Server::bind(analyzer(), Store::new(store), settings).unwrap();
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
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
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
