//! Keeps other sites and other machines away from the user's judgments.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use crate::reply::{Refusal, Result};
use crate::upload::discard;

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) struct Guard {
    /// Whether the server listens on loopback.
    pub local: bool,
    pub token: Option<String>,
    pub allowed_hosts: Vec<String>,
}

pub(crate) async fn check(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.admit(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => {
            discard(request.into_body()).await;
            refusal.into_response()
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Guard {
    fn admit(&self, request: &Request) -> Result<()> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let forbidden = |message| Err(Refusal::new(StatusCode::FORBIDDEN, "forbidden", message));

        let host = header("host").unwrap_or_default();
        if !host.parse().is_ok_and(|host: Authority| self.is_own(host.host())) {
            return forbidden("the Host header names another server; see --allow-host");
        }
        let is_api = request.uri().path().starts_with("/api/");
        let same = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host))
        };
        // A browser leaves Origin off when another site embeds an address as an image or script.
        let embedded =
            is_api && matches!(header("sec-fetch-site"), Some("cross-site" | "same-site"));
        if embedded || !header("origin").is_none_or(same) {
            return forbidden("pages of another origin may not call this server");
        }

        let Some(token) = self.token.as_ref().filter(|_| is_api) else { return Ok(()) };
        let (scheme, given) =
            header("authorization").and_then(|h| h.split_once(' ')).unwrap_or_default();
        if scheme.eq_ignore_ascii_case("bearer")
            && given.trim().as_bytes().ct_eq(token.trim().as_bytes()).into()
        {
            return Ok(());
        }
        let message = "send this server's token as `Authorization: Bearer TOKEN`";
        Err(Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", message))
    }

    /// Any name could be pointed at this machine by a stranger. A numeric address cannot.
    fn is_own(&self, host: &str) -> bool {
        let mut names = self.allowed_hosts.iter().map(String::as_str).chain(["localhost"]);
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        names.any(|name| name.eq_ignore_ascii_case(host))
            || address.is_ok_and(|address| {
                !self.local || address.is_loopback() || address.is_unspecified()
            })
    }
}
