//! A review and the document as it corrects it: one file, so that the two never disagree.

use std::path::PathBuf;

use peshkar_document::Document;

use super::folder::{self, Folder, REVIEWS};
use super::pack::{self, Stamp};
use crate::error::{Result, at};
use crate::key::Key;

const SUFFIX: &str = ".zst";

pub(crate) fn path(folder: &Folder, key: Key) -> PathBuf {
    folder.join(REVIEWS).join(format!("{key}{SUFFIX}"))
}

pub(crate) fn all(folder: &Folder) -> Result<Vec<Key>> {
    let names = folder::names_in(&folder.join(REVIEWS))?;
    Ok(names.iter().filter_map(|name| name.strip_suffix(SUFFIX)?.parse().ok()).collect())
}

pub(crate) fn read(folder: &Folder, key: Key) -> Result<Option<Vec<u8>>> {
    let path = path(folder, key);
    let review = folder::read_if_there(&path)?.map(|file| pack::next_frame(&mut file.as_slice()));
    review.transpose().map_err(at(&path))
}

pub(crate) fn corrected(folder: &Folder, key: Key) -> Result<Option<Document>> {
    let path = path(folder, key);
    let Some(file) = folder::read_if_there(&path)? else { return Ok(None) };
    let mut frames = file.as_slice();
    pack::next_frame(&mut frames).map_err(at(&path))?;
    let corrected = (!frames.is_empty()).then(|| pack::decode(&mut frames));
    Ok(corrected.transpose().map_err(at(&path))?.map(|(document, _)| document))
}

pub(crate) fn write(
    folder: &Folder,
    key: Key,
    review: &[u8],
    corrected: Option<&Document>,
) -> Result<()> {
    let path = path(folder, key);
    folder::make_private(&folder.join(REVIEWS))?;
    let write = || {
        let mut file = pack::compress(review)?;
        if let Some(document) = corrected {
            file.extend(pack::encode(document, &Stamp::now(""))?);
        }
        peshkar_atomic::write_private(&path, file.as_slice())
    };
    write().map_err(at(&path))
}
