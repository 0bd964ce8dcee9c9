//! The parts of a request that several routes share.

use axum::extract::{FromRequestParts, Path, Query};
use axum::http::request::Parts;
use peshkar_document::Document;
use peshkar_library::{Error, Key};
use peshkar_write::{Format, Options};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use crate::app::App;
use crate::reply::{self, Refusal, Result, json};
use crate::upload::Upload;

/// The query string, refused with the usual error object if it does not fit.
pub(super) struct Parameters<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Parameters<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Refusal::bad_request(error.body_text()))
    }
}

/// The judgment that the path names.
pub(super) struct Kept(pub Key);

impl<S: Send + Sync> FromRequestParts<S> for Kept {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let id = Path::<String>::from_request_parts(parts, state).await.map(|path| path.0);
        let id = id.unwrap_or_default();
        Ok(Self(id.parse().map_err(|_| Error::NotFound(id))?))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Named {
    /// The file's name, which becomes the document's `id`.
    name: Option<String>,
}

impl Named {
    pub fn or_default(self) -> String {
        self.name.unwrap_or_else(|| "upload".to_owned())
    }

    /// Analyses the one judgment in a body.
    pub fn analyse(self, app: &App, upload: Upload) -> Result<Document> {
        upload.read(|bytes| {
            let judgment = peshkar_read::read_bytes(self.or_default(), bytes, &app.reading)?;
            Ok(app.store.analyzer.analyze(judgment))
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Shape {
    /// Any format of `peshkar analyze`, such as `docx` for the case note, `csv` or `html`.
    format: Option<String>,
    /// `sentences`, `entities`, `judgments`, `chunks`, `dates` or `precedents`: an array of these
    /// in place of the document, or a file of them.
    rows: Option<String>,
    /// The most code points in a chunk.
    chunk_size: Option<usize>,
}

impl Shape {
    /// `None` asks for the document itself.
    pub fn options(&self) -> Result<Option<Options>> {
        let Self { format, rows, chunk_size } = self;
        let is_asked = format.is_some() || rows.is_some() || chunk_size.is_some();
        let format = format.as_deref().unwrap_or(Format::Json.name());
        let options = is_asked.then(|| Options::named(format, rows.as_deref(), *chunk_size));
        options.transpose().map_err(Refusal::bad_request)
    }
}

/// Replies with a file of a document, or with `value` as JSON if no file was asked for.
pub(super) fn shaped<T: Serialize>(
    options: Option<Options>,
    value: T,
    document: fn(T) -> Document,
) -> Result {
    match options {
        Some(options) => reply::file(options.format.media_type(), options.render(document(value))),
        None => Ok(json(&value)),
    }
}
