//! Copies with private people masked.

use axum::extract::State;
use peshkar_document::Document;
use peshkar_mask::Options;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::request::{Kept, Named, Parameters};
use crate::app::{App, Shared};
use crate::reply::{self, Refusal, Result, json};
use crate::schema;
use crate::upload::Upload;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Copy {
    /// `text`, `html` or `docx`: the copy alone as a file, without the lists of real names.
    format: Option<String>,
}

impl Copy {
    fn of(self, document: &Document, options: &Options) -> Result {
        let masked = peshkar_mask::mask(document, options);
        let Some(name) = self.format else { return Ok(json(&masked)) };
        let format = name.parse().map_err(Refusal::bad_request)?;
        let media = name.parse::<peshkar_write::Format>().map_err(Refusal::bad_request)?;
        reply::file(media.media_type(), masked.write(format))
    }
}

/// A judgment as text, with who to mask or keep.
#[derive(ToSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct RowToMask {
    text: String,
    mask: Option<Vec<String>>,
    keep: Option<Vec<String>>,
}

/// Masks the private people of one judgment, and stores nothing.
#[utoipa::path(
    post,
    path = "/api/mask",
    params(Named, Copy),
    request_body(content(
        (schema::File = "application/octet-stream"),
        (RowToMask = "application/json"),
    )),
    responses((status = OK, description = "The copy, and what was masked.", body = schema::Masked), schema::Refusals)
)]
pub(super) async fn mask(
    State(app): State<Shared>,
    Parameters(name): Parameters<Named>,
    Parameters(copy): Parameters<Copy>,
    upload: Upload,
) -> Result {
    let job = move |app: &App| {
        let options = upload.settings()?;
        copy.of(&name.analyse(app, upload)?, &options)
    };
    app.by_analyst(job).await
}

/// Masks the private people of a judgment in the library, as it has been corrected.
#[utoipa::path(
    post,
    path = "/api/library/{id}/mask",
    params(schema::ReviewId, Copy),
    request_body = schema::MaskOptions,
    responses((status = OK, description = "The copy, and what was masked.", body = schema::Masked), schema::Refusals)
)]
pub(super) async fn mask_kept(
    State(app): State<Shared>,
    Kept(key): Kept,
    Parameters(copy): Parameters<Copy>,
    upload: Upload,
) -> Result {
    app.by_clerk(move |app: &App| copy.of(&app.store.library.document(key)?, &upload.parse()?))
        .await
}
