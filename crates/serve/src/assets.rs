//! The review page's files, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::Shared;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../assets/index.html")),
    ("/assets/page.css", CSS, peshkar_page::STYLE),
    ("/assets/review.css", CSS, include_str!("../assets/review.css")),
    ("/assets/page.js", SCRIPT, peshkar_page::SCRIPT),
    ("/assets/api.js", SCRIPT, include_str!("../assets/api.js")),
    ("/assets/dom.js", SCRIPT, include_str!("../assets/dom.js")),
    ("/assets/home.js", SCRIPT, include_str!("../assets/home.js")),
    ("/assets/inspector.js", SCRIPT, include_str!("../assets/inspector.js")),
    ("/assets/main.js", SCRIPT, include_str!("../assets/main.js")),
    ("/assets/review.js", SCRIPT, include_str!("../assets/review.js")),
    ("/assets/spans.js", SCRIPT, include_str!("../assets/spans.js")),
    ("/assets/why.js", SCRIPT, include_str!("../assets/why.js")),
];

pub(crate) fn router() -> Router<Shared> {
    FILES.iter().fold(Router::new(), |router, &(path, media, content)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, media)], content) }))
    })
}
