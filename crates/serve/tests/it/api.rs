use std::io::Read;
use std::net::TcpStream;

use peshkar_document::Judgment;
use peshkar_serve::{Server, Settings, StartError, Store};
use serde_json::{Value, json};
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
        ("GET /api/reviews/0/explanation?at=x", "", "", "400 bad_request"),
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
        let refused = Server::bind(analyzer(), Store::new(store.path()), settings);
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

#[test]
fn replies_have_the_shapes_that_openapi_describes() {
    let store = tempdir().unwrap();
    let server = Running::start(store.path(), Settings::default());
    let description = server.ok("GET /openapi.json", "");
    let id = server.ok("POST /api/reviews", JUDGMENT)[0]["id"].take();
    let at = JUDGMENT[..JUDGMENT.find("Section").unwrap()].chars().count();
    for (method, path, body, status) in [
        ("post", "/api/analyze", JUDGMENT, "200"),
        ("post", "/api/analyze", "", "4XX"),
        ("get", "/api/labels", "", "200"),
        ("get", "/api/reviews", "", "200"),
        ("get", "/api/reviews/{id}", "", "200"),
        ("get", "/api/reviews/{id}/explanation", "", "200"),
        ("post", "/api/reviews/{id}/undo", "", "200"),
    ] {
        let request = format!(
            "{} {}?at={at}",
            method.to_uppercase(),
            path.replace("{id}", id.as_str().unwrap())
        );
        let content = &description["paths"][path][method]["responses"][status]["content"];
        let reply = server.send(&request, "", body).json();
        assert_eq!(
            misfit(&reply, &content["application/json"]["schema"], &description),
            None,
            "{request}"
        );
    }
}

/// The first part of a value that its schema does not describe.
fn misfit(value: &Value, schema: &Value, root: &Value) -> Option<String> {
    if let Some(reference) = schema["$ref"].as_str() {
        return misfit(value, root.pointer(&reference[1..]).unwrap(), root);
    }
    if let Some(choices) = schema["oneOf"].as_array() {
        let faults: Option<Vec<_>> =
            choices.iter().map(|choice| misfit(value, choice, root)).collect();
        return faults.map(|faults| faults.join(" or "));
    }
    let is = |name: &str| schema["type"].to_string().contains(name);
    match value {
        Value::Object(fields) if is("object") => {
            let mut required = schema["required"].as_array().into_iter().flatten();
            let missing = required.find(|key| !fields.contains_key(key.as_str().unwrap()));
            let wrong = |(key, field): (&String, _)| {
                misfit(field, &schema["properties"][key], root)
                    .map(|fault| format!("{key}: {fault}"))
            };
            missing.map(|key| format!("no {key}")).or_else(|| fields.iter().find_map(wrong))
        }
        Value::Array(items) if is("array") => {
            items.iter().find_map(|item| misfit(item, &schema["items"], root))
        }
        Value::Number(number) if is("number") || (is("integer") && number.is_u64()) => None,
        Value::String(_) if is("string") => None,
        Value::Null if is("null") => None,
        _ => Some(format!("{value} is not {}", schema["type"])),
    }
}
