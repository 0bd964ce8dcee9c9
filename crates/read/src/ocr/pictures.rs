//! PNG, JPEG and TIFF files into grey bitmaps.

use std::fmt::Display;
use std::io::Cursor;

use tiff::decoder::{Decoder, DecodingResult};
use tiff::{ColorType, TiffError};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::bitmap::Bitmap;
use crate::limits;
use crate::problem::{Problem, Result};

/// Gives `visit` each page in turn. Tells whether it could: some rare encodings are left to Tesseract.
pub(super) fn decode(bytes: &[u8], mut visit: impl FnMut(Bitmap) -> Result<()>) -> Result<bool> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => visit(png(bytes)?).map(|()| true),
        [0xff, 0xd8, ..] => visit(jpeg(bytes)?).map(|()| true),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => tiff(bytes, visit),
        _ => Ok(false),
    }
}

fn damaged(cause: impl Display) -> Problem {
    Problem::damaged("picture", cause.to_string().trim())
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) <= limits::PICTURE_DOTS {
        return Ok(());
    }
    let message = format!(
        "the picture has more than the limit of {} million dots",
        limits::PICTURE_DOTS / 1_000_000
    );
    Err(Problem::new("too_large", message))
}

/// From grey or RGB samples of a byte each, with or without opacity. The paper behind is white.
fn bitmap(width: u32, channels: usize, samples: &[u8]) -> Bitmap {
    let over_white =
        |grey: u8, opacity: u8| 255 - (u16::from(255 - grey) * u16::from(opacity) / 255) as u8;
    let grey = samples.chunks_exact(channels).map(|dot| match *dot {
        [grey, opacity] | [_, grey, _, opacity] => over_white(grey, opacity),
        _ => dot[channels / 2],
    });
    Bitmap::new(width as usize, grey.collect())
}

fn png(bytes: &[u8]) -> Result<Bitmap> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    check_size(reader.info().width, reader.info().height)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    Ok(bitmap(frame.width, frame.color_type.samples(), &samples[..frame.buffer_size()]))
}

fn jpeg(bytes: &[u8]) -> Result<Bitmap> {
    // The decoder fills in what is missing with grey. A thumbnail's own end comes before the last scan.
    let last_scan = memchr::memmem::rfind(bytes, b"\xff\xda").unwrap_or(0);
    let is_whole = |from: usize| memchr::memmem::find(&bytes[from..], b"\xff\xd9").is_some();
    if !is_whole(last_scan.min(bytes.len() / 2)) {
        return Err(damaged("its end is missing"));
    }
    let side = usize::from(u16::MAX);
    let options =
        DecoderOptions::default().set_strict_mode(false).set_max_width(side).set_max_height(side);
    let mut decoder = JpegDecoder::new_with_options(
        Cursor::new(bytes),
        options.jpeg_set_out_colorspace(ColorSpace::RGB),
    );
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u32, height as u32)?;
    let samples = decoder.decode().map_err(damaged)?;
    Ok(bitmap(width as u32, (samples.len() / (width * height).max(1)).max(1), &samples))
}

fn tiff(bytes: &[u8], mut visit: impl FnMut(Bitmap) -> Result<()>) -> Result<bool> {
    // Every page is looked at before any is read, since Tesseract stops at a cut in silence.
    let mut is_known = true;
    let listed = tiff_pages(bytes, |decoder| {
        use tiff::tags::Tag;
        let mut numbers = |tag| {
            decoder
                .find_tag_unsigned_vec::<u64>(tag)
                .map(Option::unwrap_or_default)
                .map_err(damaged)
        };
        let starts = [numbers(Tag::StripOffsets)?, numbers(Tag::TileOffsets)?].concat();
        let lengths = [numbers(Tag::StripByteCounts)?, numbers(Tag::TileByteCounts)?].concat();
        if starts
            .iter()
            .zip(lengths)
            .any(|(start, length)| start.saturating_add(length) > bytes.len() as u64)
        {
            return Err(damaged("its end is missing"));
        }
        is_known &= tiff_page(decoder)?.is_some();
        Ok(())
    })?;
    Ok(listed
        && is_known
        && tiff_pages(bytes, |decoder| tiff_page(decoder)?.map_or(Ok(()), &mut visit))?)
}

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

/// `None` for what the decoder does not know.
fn known<T>(result: tiff::TiffResult<T>) -> Result<Option<T>> {
    match result {
        Err(TiffError::UnsupportedError(_) | TiffError::LimitsExceeded) => Ok(None),
        result => result.map(Some).map_err(damaged),
    }
}

fn tiff_pages(bytes: &[u8], mut visit: impl FnMut(&mut Tiff) -> Result<()>) -> Result<bool> {
    let Some(mut decoder) = known(Decoder::new(Cursor::new(bytes)))? else { return Ok(false) };
    visit(&mut decoder)?;
    while decoder.more_images() {
        if known(decoder.next_image())?.is_none() {
            return Ok(false);
        }
        visit(&mut decoder)?;
    }
    Ok(true)
}

fn tiff_page(decoder: &mut Tiff) -> Result<Option<Bitmap>> {
    let (width, height) = decoder.dimensions().map_err(damaged)?;
    check_size(width, height)?;
    let Some(colours) = known(decoder.colortype())? else { return Ok(None) };
    let Some(DecodingResult::U8(samples)) = known(decoder.read_image())? else { return Ok(None) };
    Ok(match colours {
        ColorType::Gray(1) => {
            let rows = samples.chunks((width as usize).div_ceil(8).max(1));
            let dots = rows.flat_map(|row| {
                (0..width as usize)
                    .map(move |x| row.get(x / 8).map_or(1, |byte| byte >> (7 - x % 8) & 1) * 255)
            });
            Some(Bitmap::new(width as usize, dots.collect()))
        }
        ColorType::Gray(8) => Some(bitmap(width, 1, &samples)),
        ColorType::RGB(8) => Some(bitmap(width, 3, &samples)),
        ColorType::RGBA(8) => Some(bitmap(width, 4, &samples)),
        _ => None,
    })
}
