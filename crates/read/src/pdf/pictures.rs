//! What can be told of a page's pictures without drawing them.

use std::hash::BuildHasher;

use hayro_font::hayro_syntax::object::{Array, Name, Stream};
use hayro_font::kurbo::Rect;
use rustc_hash::FxBuildHasher;

/// A picture of one colour is stored in fewer bytes than this, and needs no more dots than this.
const PATCH_BYTES: usize = 4096;
const PATCH_DOTS: u64 = 1 << 20;

/// A sample below this level is black.
const BLACK: u8 = 32;

/// How many bytes from its middle tell one picture from another.
const SAMPLE_BYTES: usize = 256;

pub(super) struct Picture {
    pub area: Rect,
    /// The same for two copies of one picture.
    pub fingerprint: u64,
}

impl Picture {
    pub fn new(stream: &Stream, area: Rect) -> Self {
        let data = stream.raw_data();
        let middle = &data[data.len() / 2..data.len().min(data.len() / 2 + SAMPLE_BYTES)];
        Self { area, fingerprint: FxBuildHasher.hash_one((dots(stream), data.len(), middle)) }
    }

    /// Follows a page whose text runs this many quarter turns from upright.
    pub fn turn(&mut self, turns: usize, width: f64, height: f64) {
        let Rect { x0, y0, x1, y1 } = self.area;
        self.area = match turns {
            1 => Rect::new(y0, width - x1, y1, width - x0),
            2 => Rect::new(width - x1, height - y1, width - x0, height - y0),
            3 => Rect::new(height - y1, x0, height - y0, x1),
            _ => self.area,
        };
    }
}

fn dots(picture: &Stream) -> u64 {
    let side = |keys: [&[u8]; 2]| {
        keys.iter().find_map(|key| picture.dict().get::<u32>(key)).map_or(0, u64::from)
    };
    side([b"Width", b"W"]) * side([b"Height", b"H"])
}

/// Whether it is all black and opaque, as a box pasted over a name is.
pub(super) fn is_black_patch(picture: &Stream) -> bool {
    let dict = picture.dict();
    let is_altered = ["SMask", "Mask", "ImageMask", "IM", "Decode", "D"]
        .iter()
        .any(|key| dict.contains_key(key.as_bytes()));
    let space = |key: &[u8]| {
        dict.get::<Name>(key).or_else(|| dict.get::<Array>(key)?.iter::<Name>().next())
    };
    let is_light = || {
        matches!(
            space(b"ColorSpace").or_else(|| space(b"CS")).as_deref(),
            Some(b"DeviceGray" | b"G" | b"DeviceRGB" | b"RGB" | b"ICCBased")
        )
    };
    !is_altered
        && dots(picture) <= PATCH_DOTS
        && picture.raw_data().len() < PATCH_BYTES
        && is_light()
        && picture
            .decoded_data()
            .is_ok_and(|data| !data.is_empty() && data.iter().all(|&level| level < BLACK))
}
