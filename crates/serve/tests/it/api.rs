use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use peshkar_document::Judgment;
use peshkar_serve::{Server, Settings, StartError};
use serde_json::json;
use tempfile::tempdir;

use crate::{JUDGMENT, Reply, Running, analyzer};

const JSON: &str = "Content-Type: application/json\r\n";

#[test]
fn a_file_and_a_row_give_the_librarys_document_and_nothing_is_kept() {
    let store = tempdir().unwrap();
    let server = Running::start(store.path(), Settings::default());
    let expected = json!(analyzer().analyze(Judgment::from_text("rao v.txt", JUDGMENT)));
    assert_eq!(server.ok("POST /api/analyze?name=rao%20v.txt", JUDGMENT), expected);
    let row = json!({"id": "rao v.txt", "text": JUDGMENT});
    for body in [format!("{row}"), format!("\u{feff}{row:#}")] {
        assert_eq!(server.send("POST /api/analyze", JSON, &body).json(), expected);
    }
    assert_eq!(store.path().read_dir().unwrap().count(), 0);
}

#[test]
fn bad_requests_get_a_status_and_the_error_object() {
    let store = tempdir().unwrap();
    let server =
        Running::start(store.path(), Settings { max_body: 1 << 20, ..Settings::default() });
    let form = "Content-Type: multipart/form-data; boundary=x\r\n";
    let huge = "word ".repeat(1 << 20);
    for (request, headers, body, expected) in [
        ("POST /api/analyze", "", "", "422 empty"),
        ("POST /api/analyze", JSON, r#"{"text": " "}"#, "422 empty"),
        ("POST /api/analyze", JSON, r#"{"text": "The appe"#, "422 bad_row"),
        ("POST /api/analyze", JSON, "The appeal is allowed.", "400 bad_request"),
        ("POST /api/analyze", JSON, "{text: 'The appeal is allowed.'}", "400 bad_request"),
        ("POST /api/analyze", form, "--x", "415 unsupported"),
        ("POST /api/analyze", "", &huge, "413 too_large"),
        ("GET /api/analyze", "", "", "405 method_not_allowed"),
        ("GET /api/reviews/..%2Flock", "", "", "404 not_found"),
        ("GET /api/reviews/5ee1c0e511b384991a384e23/explanation?at=x", "", "", "400 bad_request"),
        ("POST /api/analyze?rows=verses", "", JUDGMENT, "400 bad_request"),
        ("POST /api/search", JSON, r#"{"wrods": "bail"}"#, "400 bad_request"),
        ("POST /api/like", JSON, "{}", "400 bad_request"),
        ("POST /api/mask?format=csv", "", JUDGMENT, "400 bad_request"),
        ("GET /nowhere", "", "", "404 not_found"),
    ] {
        assert_eq!(server.send(request, headers, body).refusal(), expected, "{request} {body:.30}");
    }
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let store = tempdir().unwrap();
    let settings = Settings { allowed_hosts: vec!["chambers.test".into()], ..Settings::default() };
    let server = Running::start(store.path(), settings);
    for (headers, status) in [
        ("Host: localhost:7150\r\nOrigin: http://localhost:7150\r\n", 200),
        ("Host: [::1]:7150\r\n", 200),
        ("Host: chambers.test\r\nOrigin: https://chambers.test\r\n", 200),
        ("Host: other.test\r\n", 403),
        ("Host: localhost.other.test\r\n", 403),
        ("Host: 192.0.2.1\r\n", 403),
        ("Origin: http://other.test\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Host: localhost:7150\r\nOrigin: http://localhost:3000\r\n", 403),
        ("Sec-Fetch-Site: cross-site\r\n", 403),
    ] {
        assert_eq!(server.send("GET /api/reviews", headers, "").status, status, "{headers}");
    }
}

#[test]
fn a_token_is_needed_off_loopback_and_is_checked() {
    let store = tempdir().unwrap();
    for token in [None, Some(String::new())] {
        let settings =
            Settings { address: ([192, 0, 2, 1], 0).into(), token, ..Settings::default() };
        let refused = Server::bind(crate::store(store.path()), settings);
        assert!(matches!(refused, Err(StartError::NeedsToken(_))));
    }
    let server = Running::start(
        store.path(),
        Settings { token: Some("sesame".into()), ..Settings::default() },
    );
    for (given, status) in
        [("Bearer sesame", 200), ("Bearer sesam", 401), ("sesame", 401), ("", 401)]
    {
        let headers = format!("Authorization: {given}\r\n");
        assert_eq!(server.send("GET /api/reviews", &headers, "").status, status, "{given}");
    }
}

#[test]
fn a_full_queue_answers_503() {
    let store = tempdir().unwrap();
    let server = Running::start(store.path(), Settings { queue: 0, ..Settings::default() });
    let reply = server.send("POST /api/analyze", "", JUDGMENT);
    assert_eq!(reply.refusal(), "503 busy");
    assert!(reply.head.contains("retry-after: 1"));
}

#[test]
fn each_of_many_clients_gets_its_own_reply() {
    let store = tempdir().unwrap();
    let server = &Running::start(store.path(), Settings::default());
    std::thread::scope(|scope| {
        for client in 0..64 {
            let text = format!("{JUDGMENT}\nCosts of Rs. {client} are awarded.");
            scope.spawn(move || assert_eq!(server.ok("POST /api/analyze", &text)["text"], text));
        }
    });
}

#[test]
fn stopping_finishes_the_request_in_hand() {
    let store = tempdir().unwrap();
    let server = Running::start(store.path(), Settings::default());
    let mut stream = server.open("POST /api/analyze", "Expect: 100-continue\r\n", JUDGMENT.len());
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    server.stop.send(()).unwrap();
    assert_eq!(Reply::to(stream, JUDGMENT).json()["text"], JUDGMENT);
    server.thread.join().unwrap().unwrap();
    assert!(TcpStream::connect(server.address).is_err());
}

/// Sends half of a request's head. Reading from it fails the test if the server does not close it.
fn stalled(server: &Running) -> TcpStream {
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(b"GET / HTTP/1.1\r\nHo").unwrap();
    stream
}

#[test]
fn a_connection_that_stalls_in_its_headers_is_closed() {
    let store = tempdir().unwrap();
    let settings = Settings { header_timeout: Duration::from_millis(100), ..Settings::default() };
    let server = Running::start(store.path(), settings);
    assert_eq!(stalled(&server).read(&mut [0]).unwrap(), 0);
}

#[test]
fn many_stalled_connections_give_way_to_one_that_asks() {
    let store = tempdir().unwrap();
    let settings = Settings { header_timeout: Duration::from_secs(600), ..Settings::default() };
    let server = Running::start(store.path(), settings);
    let mut streams: Vec<_> = (0..140).map(|_| stalled(&server)).collect();
    // Once this is answered, all of them have been accepted.
    server.ok("GET /api/labels", "");
    std::thread::sleep(Duration::from_millis(1100));
    server.ok("GET /api/labels", "");
    assert_eq!(streams[0].read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_judgment_is_given_as_rows_as_a_note_and_masked_and_nothing_is_kept() {
    let store = tempdir().unwrap();
    let server = Running::start(store.path(), Settings::default());
    let text = crate::example("judgment.txt");
    assert_eq!(server.ok("POST /api/analyze?rows=dates", &text)[0]["date"], "2016-06-12");
    let chunks = server.ok("POST /api/analyze?rows=chunks&chunk_size=200", &text);
    assert!(chunks.as_array().unwrap().iter().all(|it| it["text"].as_str().unwrap().len() <= 200));
    let note = server.send("POST /api/analyze?format=docx", "", &text);
    assert!(note.head.contains("wordprocessingml") && note.body.starts_with("PK"));

    let row = json!({"text": text, "keep": ["Suresh Babu"], "mask": ["chit fund"]}).to_string();
    let copy = server.send("POST /api/mask?format=text", JSON, &row).body;
    assert!(copy.contains("Suresh Babu") && !copy.contains("Meera") && !copy.contains("chit fund"));
    assert_eq!(store.path().read_dir().unwrap().count(), 0);
}
