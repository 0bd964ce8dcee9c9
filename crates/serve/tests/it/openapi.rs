//! `/openapi.json` against what the server really does.

use serde_json::{Value, json};

use crate::{Desk, JUDGMENT, example};

#[test]
fn replies_have_the_shapes_that_openapi_describes() {
    let desk = Desk::new(&example("library/nair.txt"));
    let (server, id) = (&desk.server, &desk.id);
    let description = server.ok("GET /openapi.json", "");
    let (khan, draft) = (example("library/khan.txt"), example("draft.txt"));
    let like = json!({"key": id}).to_string();
    let query = format!("at={}&case={id}", desk.range("Section 420")[0]);
    for (method, path, body, status) in [
        ("post", "/api/analyze", JUDGMENT, "200"),
        ("post", "/api/analyze", "", "4XX"),
        ("post", "/api/mask", JUDGMENT, "200"),
        ("get", "/api/labels", "", "200"),
        ("post", "/api/library", &khan, "200"),
        ("get", "/api/library", "", "200"),
        ("get", "/api/library/{id}", "", "200"),
        ("get", "/api/library/{id}/backup", "", "200"),
        ("post", "/api/library/{id}/mask", "{}", "200"),
        ("post", "/api/search", r#"{"words": "bail", "counts": true}"#, "200"),
        ("post", "/api/like", &like, "200"),
        ("get", "/api/cites", "", "200"),
        ("post", "/api/check", &draft, "200"),
        ("get", "/api/reviews", "", "200"),
        ("get", "/api/reviews/{id}", "", "200"),
        ("get", "/api/reviews/{id}/explanation", "", "200"),
        ("post", "/api/reviews/{id}/undo", "", "200"),
    ] {
        let request = format!("{} {}?{query}", method.to_uppercase(), path.replace("{id}", id));
        let content = &description["paths"][path][method]["responses"][status]["content"];
        let reply = server.send(&request, "", body).json();
        let schema = &content["application/json"]["schema"];
        assert_eq!(misfit(&reply, schema, &description), None, "{request}");
    }
}

#[test]
fn every_reference_leads_somewhere_and_no_operation_is_named_twice() {
    let description = Desk::new(JUDGMENT).server.ok("GET /openapi.json", "");
    let text = description.to_string();
    let after = |key| text.split(key).skip(1).map(|rest| rest.split('"').next().unwrap());
    for reference in after(r##""$ref":"#"##) {
        assert!(description.pointer(reference).is_some(), "{reference}");
    }
    let names: Vec<_> = after(r#""operationId":""#).collect();
    assert_eq!(names.len(), std::collections::BTreeSet::from_iter(&names).len(), "{names:?}");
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
        Value::Object(_) if is("object") && schema["properties"].is_null() => None,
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
        Value::Bool(_) if is("boolean") => None,
        Value::Null if is("null") => None,
        _ => Some(format!("{value} is not {}", schema["type"])),
    }
}
