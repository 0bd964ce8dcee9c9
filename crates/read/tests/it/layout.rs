//! How each paragraph was set, from each kind of file.

use peshkar_document::{Block, Judgment};

use crate::fixtures::{docx, prose, read};

/// Asserts that the second of three paragraphs is set in, smaller and in italics, and gives its block.
fn quotation(judgment: &Judgment) -> &Block {
    let texts: Vec<_> =
        judgment.layout.iter().map(|block| &judgment.text[block.span.clone()]).collect();
    assert_eq!(texts, [1, 2, 3].map(|seed| prose(seed, 80)));
    let [body, quotation, _] = &judgment.layout[..] else { unreachable!() };
    assert_eq!((body.left, body.larger, body.italic, body.block_quote), (0.0, 0.0, false, false));
    assert!(
        (quotation.left - 3.0).abs() < 0.1 && (quotation.larger + 1.0 / 6.0).abs() < 0.01,
        "{quotation:?}"
    );
    assert!(quotation.italic && !quotation.centred && !quotation.table_row, "{quotation:?}");
    quotation
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_gives_its_margins_and_type() {
    use crate::pdf_writer::*;
    let mut sheet = Sheet::default();
    sheet.lines(LEFT, 60.0, &wrap(&prose(1, 80), 58)).lines(LEFT, 520.0, &wrap(&prose(3, 80), 58));
    for (at, line) in wrap(&prose(2, 80), 58).iter().enumerate() {
        sheet.raw(&format!("BT /F 10 Tf 1 0 0.25 1 126 {} Tm ({line}) Tj ET", 520 - 12 * at));
    }
    assert!(quotation(&read("a.pdf", pdf(&[sheet])).unwrap()).tight);
}

#[test]
fn a_word_file_gives_its_styles() {
    let styles = r#"<w:styles><w:docDefaults><w:sz w:val="24"/></w:docDefaults>
        <w:style w:styleId="Q"><w:name w:val="Quote"/><w:ind w:left="720"/><w:i/><w:sz w:val="20"/></w:style></w:styles>"#;
    let paragraph = |seed, style| {
        format!(
            r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{}</w:t></w:r></w:p>"#,
            prose(seed, 80)
        )
    };
    let body = [paragraph(1, "N"), paragraph(2, "Q"), paragraph(3, "N")].concat();
    assert!(
        quotation(&read("a.docx", docx(&body, &[("word/styles.xml", styles)])).unwrap())
            .block_quote
    );
}

#[test]
fn a_web_page_gives_its_style_sheet() {
    let page = format!(
        "<html><style>blockquote {{ margin: 0 0.5in }} p.cited {{ font-size: 10pt; font-family: Arial }}</style>\
         <p>{}<blockquote><p class=cited><i>{}</i></blockquote><p>{}",
        prose(1, 80),
        prose(2, 80),
        prose(3, 80)
    );
    let judgment = read("a.html", page).unwrap();
    assert!(quotation(&judgment).block_quote && quotation(&judgment).other_font);
}

#[test]
fn the_rows_of_a_table_are_marked() {
    let judgment = read(
        "a.html",
        "<html><p>The dues are these.<table><tr><td>Rent<td>500<tr><td>Tax<td>40</table>",
    )
    .unwrap();
    let rows: Vec<_> = judgment
        .layout
        .iter()
        .map(|block| (&judgment.text[block.span.clone()], block.table_row))
        .collect();
    assert_eq!(rows, [("The dues are these.", false), ("Rent 500", true), ("Tax 40", true)]);
}
