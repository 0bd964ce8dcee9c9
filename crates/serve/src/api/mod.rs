//! The routes. Each handler's attribute both routes it and describes it in `/openapi.json`.

mod analysis;
mod correcting;
mod library;
mod masking;
mod request;
mod research;
mod reviews;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::Shared;
use crate::reply::{Refusal, json};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "peshkar",
        description = "Analyses Indian court judgments, searches a library of them, and keeps \
                       corrections. Offsets count Unicode code points, end exclusive."
    ),
    security((), ("token" = []))
)]
struct Description;

pub(crate) fn router() -> Router<Shared> {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(analysis::analyze))
        .routes(routes!(analysis::labels))
        .routes(routes!(analysis::explain))
        .routes(routes!(masking::mask))
        .routes(routes!(masking::mask_kept))
        .routes(routes!(library::info, library::add))
        .routes(routes!(library::document, library::remove))
        .routes(routes!(library::backup, library::restore))
        .routes(routes!(research::search))
        .routes(routes!(research::like))
        .routes(routes!(research::cites))
        .routes(routes!(research::check))
        .routes(routes!(reviews::list, reviews::add))
        .routes(routes!(reviews::document, reviews::remove))
        .routes(routes!(reviews::page))
        .routes(routes!(reviews::export))
        .routes(routes!(correcting::view))
        .routes(routes!(correcting::correct))
        .routes(routes!(correcting::undo))
        .routes(routes!(correcting::redo))
        .split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", bearer);

    let refuse = |status, kind| {
        move || async move { Refusal::new(status, kind, "/openapi.json lists what this server does") }
    };
    let description = std::sync::Arc::new(description);
    router
        .route("/openapi.json", get(move || async move { json(&*description) }))
        .fallback(refuse(StatusCode::NOT_FOUND, "not_found"))
        .method_not_allowed_fallback(refuse(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed"))
}
