//! Request bodies, within limits on the size of each and on the memory of all.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRef, FromRequest, Request};
use axum::http::{StatusCode, header};
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::error::Elapsed;
use tokio::time::timeout;

use crate::reply::{Refusal, Result};

const BOM: &[u8] = "\u{feff}".as_bytes();
/// Bodies in memory may add up to this many of the largest size.
const BODIES_HELD: usize = 4;
const SLOWEST_UPLOAD: Duration = Duration::from_secs(300);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_DISCARD: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Limits {
    max_body: usize,
    memory: Arc<Semaphore>,
}

impl Limits {
    pub fn new(max_body: usize) -> Self {
        let bytes = max_body.saturating_mul(BODIES_HELD).min(Semaphore::MAX_PERMITS);
        Self { max_body, memory: Arc::new(Semaphore::new(bytes)) }
    }

    fn reserve(&self, bytes: usize) -> Result<OwnedSemaphorePermit> {
        let bytes = u32::try_from(bytes).map_err(|_| Refusal::busy())?;
        Arc::clone(&self.memory).try_acquire_many_owned(bytes).map_err(|_| Refusal::busy())
    }

    fn check_size(&self, bytes: u64) -> Result<()> {
        if bytes <= self.max_body as u64 {
            return Ok(());
        }
        let message = format!("the body is over {} MiB; see --max-body", self.max_body >> 20);
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message))
    }

    async fn receive(&self, body: &mut Body, is_json: bool) -> Result<Upload> {
        let announced = body.size_hint().lower();
        self.check_size(announced)?;
        let mut upload = Upload { bytes: Vec::new(), is_json, share: self.reserve(0)? };
        while let Some(frame) = timeout(LONGEST_PAUSE, body.frame()).await.map_err(stalled)? {
            let Ok(chunk) = frame.map_err(Refusal::bad_request)?.into_data() else { continue };
            self.check_size((upload.bytes.len() + chunk.len()) as u64)?;
            upload.share.merge(self.reserve(chunk.len())?);
            upload.bytes.extend_from_slice(&chunk);
        }
        Ok(upload)
    }
}

fn stalled(_: Elapsed) -> Refusal {
    Refusal::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the upload stalled")
}

/// A whole body. It counts against the memory limit until it is dropped.
pub(crate) struct Upload {
    bytes: Vec<u8>,
    is_json: bool,
    share: OwnedSemaphorePermit,
}

impl Upload {
    /// Hands the bytes to a reader of files.
    pub fn read<T>(self, read: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        // The reader goes by content, so it would take anything else for a judgment in plain text.
        let start = self.bytes.strip_prefix(BOM).unwrap_or(&self.bytes);
        let opened = start
            .trim_ascii_start()
            .strip_prefix(b"{")
            .or(start.trim_ascii_start().strip_prefix(b"["));
        let is_row =
            opened.is_some_and(|rest| matches!(rest.trim_ascii_start(), [b'"' | b'{', ..]));
        if self.is_json && !is_row {
            return Err(Refusal::bad_request(
                r#"a JSON body must be an object such as {"text": "…"}"#,
            ));
        }
        read(self.bytes)
    }

    /// The settings that a JSON row holds beside its text. A file has none.
    pub fn settings<T: serde::de::DeserializeOwned + Default>(&self) -> Result<T> {
        if self.is_json { self.parse() } else { Ok(T::default()) }
    }

    pub fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        let bytes = self.bytes.strip_prefix(BOM).unwrap_or(&self.bytes);
        serde_json::from_slice(bytes).map_err(Refusal::bad_request)
    }
}

impl<S: Sync> FromRequest<S> for Upload
where
    Limits: FromRef<S>,
{
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let media =
            request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let media = media.unwrap_or_default().to_ascii_lowercase();
        let mut body = request.into_body();
        let received = if media.starts_with("multipart/") {
            let message = "send the file itself as the body, not a form: curl --data-binary @FILE";
            Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported", message))
        } else {
            let limits = Limits::from_ref(state);
            let receiving = limits.receive(&mut body, media.starts_with("application/json"));
            timeout(SLOWEST_UPLOAD, receiving).await.map_err(stalled)?
        };
        if received.is_err() {
            discard(body).await;
        }
        received
    }
}

/// Reads a refused body to its end. A client that is cut off while sending never sees the reason.
pub(crate) async fn discard(mut body: Body) {
    let reading = async { while let Some(Ok(_)) = body.frame().await {} };
    let _ = timeout(LONGEST_DISCARD, reading).await;
}
