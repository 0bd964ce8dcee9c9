//! The routes. Each handler's attribute both routes it and describes it in `/openapi.json`.

mod analysis;
mod reviews;
mod schema;

use axum::Router;
use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Shared;
use crate::error::{Refusal, Result};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "peshkar",
        description = "Analyses Indian court judgments, and keeps corrections to the analysis. \
                       Offsets count Unicode code points, end exclusive."
    ),
    security((), ("token" = []))
)]
struct Description;

pub(crate) fn router() -> Router<Shared> {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(analysis::analyze))
        .routes(routes!(analysis::labels))
        .routes(routes!(analysis::explain))
        .routes(routes!(reviews::list, reviews::add))
        .routes(routes!(reviews::document, reviews::remove))
        .routes(routes!(reviews::view))
        .routes(routes!(reviews::page))
        .routes(routes!(reviews::correct))
        .routes(routes!(reviews::undo))
        .routes(routes!(reviews::redo))
        .routes(routes!(reviews::export))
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

/// Serialises on the calling thread, which for a document is a worker.
pub(crate) fn json(value: &impl Serialize) -> Response {
    match serde_json::to_vec(value) {
        Ok(bytes) => ([(header::CONTENT_TYPE, "application/json")], bytes).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// The query string, refused with the usual error object if it does not fit.
struct Parameters<T>(T);

impl<T: DeserializeOwned> FromRequestParts<Shared> for Parameters<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &Shared) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Refusal::bad_request(error.body_text()))
    }
}
