//! Showing a judgment, and making and taking back corrections to it.

use std::collections::BTreeMap;

use axum::extract::State;
use axum::http::StatusCode;
use peshkar_library::{Card, Key};
use peshkar_page::View;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::request::{Kept, Parameters};
use crate::app::{App, Shared};
use crate::corrections::{Corrected, Correction, Field};
use crate::reply::{Refusal, Result, json};
use crate::schema;
use crate::store::{Opened, Review, Store, Summary};
use crate::upload::Upload;

/// A review with HTML for the page.
#[derive(Serialize, ToSchema)]
struct Shown {
    review: Summary,
    /// Elements, each to replace the one that has its `id`.
    html: Vec<String>,
    /// The card's answers as they stand.
    #[schema(value_type = Object)]
    answers: BTreeMap<Field, Vec<String>>,
    /// The correction that was just made, taken back or restored.
    correction: Option<Correction>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Seen {
    /// The revision that the caller has seen. If the review has changed since, the reply is 409.
    revision: Option<u64>,
}

/// The page's address for each cited case that the library can show.
fn addresses(app: &App, corrected: &Corrected) -> Result<Vec<Option<String>>> {
    let address = |card: Card| card.has_text.then(|| format!("?judgment={}", card.key));
    let cards = app.store.library.links(&corrected.document)?;
    Ok(cards.into_iter().map(|card| card.and_then(address)).collect())
}

fn view_of<'a>(corrected: &'a Corrected, addresses: &'a [Option<String>]) -> View<'a> {
    let Corrected { document, roles, entities, .. } = corrected;
    View::new(document).with_checked(roles, entities).with_addresses(addresses)
}

/// Gives the whole judgment as the page shows it.
#[utoipa::path(
    get,
    path = "/api/reviews/{id}/view",
    params(schema::ReviewId),
    responses((status = OK, description = "One `<article>`.", body = Shown), schema::Refusals)
)]
pub(super) async fn view(State(app): State<Shared>, Kept(key): Kept) -> Result {
    let job = move |app: &App| {
        let Opened { review, corrected, .. } = app.store.opened(key)?;
        let html = vec![view_of(&corrected, &addresses(app, &corrected)?).html()];
        let answers = corrected.answers();
        Ok(json(&Shown { review: review.summary, html, answers, correction: None }))
    };
    app.by_clerk(job).await
}

/// Makes a correction. It is on disk before the reply is sent.
#[utoipa::path(
    post,
    path = "/api/reviews/{id}/corrections",
    params(schema::ReviewId, Seen),
    request_body = Correction,
    responses((status = OK, description = "What changed.", body = Shown), schema::Refusals)
)]
pub(super) async fn correct(
    State(app): State<Shared>,
    Kept(key): Kept,
    Parameters(seen): Parameters<Seen>,
    upload: Upload,
) -> Result {
    let correction = upload.parse()?;
    app.by_clerk(move |app: &App| revise(app, key, &seen, Change::Make(correction))).await
}

/// Takes back the last correction, if there is one.
#[utoipa::path(
    post,
    path = "/api/reviews/{id}/undo",
    params(schema::ReviewId, Seen),
    responses((status = OK, description = "What changed.", body = Shown), schema::Refusals)
)]
pub(super) async fn undo(
    State(app): State<Shared>,
    Kept(key): Kept,
    Parameters(seen): Parameters<Seen>,
) -> Result {
    app.by_clerk(move |app: &App| revise(app, key, &seen, Change::Undo)).await
}

/// Restores the correction last undone, if there is one.
#[utoipa::path(
    post,
    path = "/api/reviews/{id}/redo",
    params(schema::ReviewId, Seen),
    responses((status = OK, description = "What changed.", body = Shown), schema::Refusals)
)]
pub(super) async fn redo(
    State(app): State<Shared>,
    Kept(key): Kept,
    Parameters(seen): Parameters<Seen>,
) -> Result {
    app.by_clerk(move |app: &App| revise(app, key, &seen, Change::Redo)).await
}

enum Change {
    Make(Correction),
    Undo,
    Redo,
}

impl Change {
    /// Returns the correction concerned.
    fn apply(self, Review { corrections, undone, .. }: &mut Review) -> Option<Correction> {
        let (correction, list) = match self {
            Self::Make(correction) => {
                undone.clear();
                (correction, corrections)
            }
            Self::Undo => (corrections.pop()?, undone),
            Self::Redo => (undone.pop()?, corrections),
        };
        list.push(correction.clone());
        Some(correction)
    }
}

fn revise(app: &App, key: Key, seen: &Seen, change: Change) -> Result {
    // An unknown key must not make a library.
    app.store.library.card(key)?;
    let mut editor = app.store.library.edit()?;
    let Opened { mut review, original, corrected: before } = app.store.opened(key)?;
    if seen.revision.is_some_and(|revision| revision != review.summary.revision) {
        let message = "this judgment was changed elsewhere since you saw it";
        return Err(Refusal::new(StatusCode::CONFLICT, "stale", message));
    }
    let is_new = matches!(change, Change::Make(_));
    let correction = change.apply(&mut review);
    let after = app.store.replay(&original, &review);
    let own = after.misfits.iter().find(|(at, _)| is_new && at + 1 == review.corrections.len());
    if let Some((_, fault)) = own {
        return Err(Refusal::bad_request(fault));
    }
    review.touch();
    Store::save(&mut editor, &mut review, &after)?;
    drop(editor);
    let links = [addresses(app, &after)?, addresses(app, &before)?];
    let html = view_of(&after, &links[0]).changes_since(&view_of(&before, &links[1]));
    Ok(json(&Shown { review: review.summary, html, answers: after.answers(), correction }))
}
