//! Replies. Every refusal is a status and the error object of the document format.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use peshkar_document::Failure;
use peshkar_library::{Cited, Error};
use serde::Serialize;

/// Serialises on the calling thread, which for a document is a worker.
pub(crate) fn json(value: &impl Serialize) -> Response {
    match serde_json::to_vec(value) {
        Ok(bytes) => ([(header::CONTENT_TYPE, "application/json")], bytes).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// A file to save. A browser must not show it as a page of this server's.
pub(crate) fn file(media: &'static str, bytes: std::io::Result<Vec<u8>>) -> Result {
    let headers = [(header::CONTENT_TYPE, media), (header::CONTENT_DISPOSITION, "attachment")];
    Ok((headers, bytes.map_err(Refusal::internal)?).into_response())
}

#[derive(Debug, Serialize)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    #[serde(flatten)]
    failure: Failure,
    /// The cases that an ambiguous name fits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<Cited>,
}

pub(crate) type Result<T = Response> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn new(status: StatusCode, kind: &'static str, message: impl ToString) -> Self {
        let failure = Failure { id: "request".into(), kind, message: message.to_string() };
        Self { status, failure, candidates: Vec::new() }
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub fn internal(message: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
    }

    pub fn busy() -> Self {
        let message = "the server has all the work that it can hold; try again shortly";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        let status = match failure.kind {
            "too_large" => StatusCode::PAYLOAD_TOO_LARGE,
            "unsupported" => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { status, failure, candidates: Vec::new() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::NotFound(_) => Self::new(StatusCode::NOT_FOUND, "not_found", message),
            Error::Usage(_) => Self::bad_request(message),
            Error::Ambiguous { candidates, .. } => {
                Self { candidates, ..Self::new(StatusCode::CONFLICT, "ambiguous", message) }
            }
            _ => Self::new(StatusCode::INTERNAL_SERVER_ERROR, "store", message),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, json(&self)).into_response();
        let (name, value) = match self.status {
            StatusCode::SERVICE_UNAVAILABLE => (header::RETRY_AFTER, "1"),
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
