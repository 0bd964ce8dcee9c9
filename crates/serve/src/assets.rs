//! The page's files, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::app::Shared;

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../assets/", $name)))),*] };
}

const OWN: &[(&str, &str)] = &files!(
    "app.css" "library.css" "review.css"
    "main.js" "api.js" "alerts.js" "clicks.js" "router.js" "uploads.js" "words.js"
    "library/view.js" "library/facets.js" "library/intake.js" "library/upkeep.js"
    "judgment/view.js" "judgment/article.js" "judgment/citator.js" "judgment/tools.js"
    "judgment/masking.js" "check.js"
    "review/view.js" "review/commands.js" "review/session.js" "review/selection.js"
    "review/inspector.js" "review/structure.js" "review/card.js" "review/spans.js" "review/why.js"
);

pub(crate) fn router() -> Router<Shared> {
    let serve = |media, content| get(move || async move { ([(CONTENT_TYPE, media)], content) });
    let index = serve("text/html; charset=utf-8", include_str!("../assets/index.html"));
    let files =
        OWN.iter().copied().chain(peshkar_page::SCRIPTS).chain([("page.css", peshkar_page::STYLE)]);
    files.fold(Router::new().route("/", index), |router, (name, content)| {
        let is_style = name.ends_with(".css");
        let media =
            if is_style { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
        router.route(&format!("/assets/{name}"), serve(media, content))
    })
}
