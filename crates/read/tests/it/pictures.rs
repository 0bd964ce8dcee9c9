//! Words in pictures. Where Tesseract is missing, each must fail as `needs_ocr`.

use std::io::Cursor;

use peshkar_document::UNREADABLE;
use peshkar_read::{Options, read_bytes};
use tiff::encoder::{TiffEncoder, colortype::Gray8};

use crate::fixtures::{ORDER, docx_with, kind, prose, text};
use crate::pdf_writer::*;

const WIDTH: usize = 1190;
const HEIGHT: usize = 240;

/// The order, as grey dots at two to a point.
fn picture() -> Vec<u8> {
    let file = hayro::hayro_syntax::Pdf::new(pdf(&[Sheet::default()
        .lines(LEFT, 40.0, &wrap(ORDER, 40))
        .clone()]))
    .unwrap();
    let bg_color = hayro::vello_cpu::color::palette::css::WHITE;
    let size = hayro::PixmapSettings { x_scale: 2.0, y_scale: 2.0, bg_color };
    let page = hayro::render(
        &file.pages()[0],
        &hayro::RenderCache::new(),
        &Default::default(),
        &Default::default(),
        &size,
    );
    page.data()[..WIDTH * HEIGHT].iter().map(|dot| dot.g).collect()
}

fn png(width: usize, dots: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, width as u32, (dots.len() / width) as u32);
    encoder.write_header().unwrap().write_image_data(dots).unwrap();
    file
}

/// Draws a picture across the page, with its top `y` points down.
fn pasted(dots: &[u8], y: f32) -> String {
    let hex: String = dots.iter().map(|dot| format!("{dot:02x}")).collect();
    format!(
        "q 595 0 0 120 0 {} cm BI /W {WIDTH} /H {HEIGHT} /BPC 8 /CS /G /F /AHx ID {hex}> EI Q",
        722.0 - y
    )
}

fn assert_read(name: &str, file: Vec<u8>, expected: &str) {
    assert_eq!(kind(name, file.clone()), "needs_ocr");
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match read_bytes(name, file, &Options::default()) {
        Ok(judgment) => assert_eq!(words(&judgment.text), words(expected)),
        Err(failure) => {
            assert_eq!(failure.kind, "needs_ocr");
            assert!(std::process::Command::new("tesseract").output().is_err(), "{failure}");
        }
    }
}

#[test]
fn an_order_pasted_under_typed_text_is_read() {
    let mut sheets = flow(&[prose(1, 100)]);
    sheets[0].raw(&pasted(&picture(), 500.0));
    assert_read("a.pdf", pdf(&sheets), &format!("{} {ORDER}", prose(1, 100)));

    let body = format!(
        r#"<w:p><w:r><w:t>{}</w:t></w:r></w:p><w:p><w:r><wp:extent cx="7556500" cy="1524000"/><a:blip r:embed="x"/></w:r></w:p>"#,
        prose(1, 100)
    );
    assert_read(
        "a.docx",
        docx_with(&body, "media/a.png", &png(WIDTH, &picture())),
        &format!("{} {ORDER}", prose(1, 100)),
    );
}

#[test]
fn an_order_pasted_into_a_web_page_is_read() {
    let digits = data_encoding::BASE64.encode(&png(WIDTH, &picture()));
    let page = format!("<html><p>{}<p><img src='data:image/png;base64,{digits}'>", prose(1, 100));
    assert_read("a.html", page.into(), &format!("{} {ORDER}", prose(1, 100)));
}

#[test]
fn without_ocr_a_pasted_extract_is_marked_and_a_photograph_is_passed_over() {
    let photograph: Vec<u8> =
        (0..WIDTH * HEIGHT).map(|at| (at % WIDTH / 5 + at / WIDTH) as u8).collect();
    for (dots, mark) in [(picture(), format!("{UNREADABLE} ")), (photograph, String::new())] {
        let mut sheet = Sheet::default();
        sheet
            .text(LEFT, 130.0, SIZE, "The order of the first court reads as under:")
            .raw(&pasted(&dots, 150.0));
        sheet.lines(LEFT, 300.0, &wrap(&prose(1, 100), 58));
        let text = text("a.pdf", pdf(&[sheet])).replace("\n\n", " ");
        assert_eq!(
            text,
            format!("The order of the first court reads as under: {mark}{}", prose(1, 100))
        );
    }
}

#[test]
fn a_sideways_photograph_in_uneven_light_is_read() {
    let dots = picture();
    let turned = (0..WIDTH * HEIGHT).map(|at| {
        let (x, y) = (at / HEIGHT, HEIGHT - 1 - at % HEIGHT);
        (usize::from(dots[y * WIDTH + x]) * (400 + x / 2) / 1000) as u8
    });
    assert_read("a.png", png(HEIGHT, &turned.collect::<Vec<_>>()), ORDER);
}

#[test]
fn a_picture_cut_short_is_damaged() {
    let mut tiff = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut tiff).unwrap();
    for _ in 0..2 {
        encoder.write_image::<Gray8>(WIDTH as u32, HEIGHT as u32, &picture()).unwrap();
    }
    let jpeg = b"\xff\xd8\xff\xe0\0\x04JF\xff\xda\0\x02 and no end".to_vec();
    for file in [tiff.into_inner(), png(WIDTH, &picture()), jpeg] {
        assert_eq!(kind("a", &file[..file.len() * 3 / 4]), "damaged");
    }
}
