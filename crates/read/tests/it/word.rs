use crate::fixtures::{docx, read, text};

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

fn paragraph(properties: &str, content: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>")
}

#[test]
fn automatic_numbers_are_written_out() {
    let level = |index, format, pattern| {
        format!(
            r#"<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{pattern}"/></w:lvl>"#
        )
    };
    let numbering = format!(
        r#"<w:numbering><w:abstractNum w:abstractNumId="7">{}{}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="7"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num></w:numbering>"#,
        level(0, "decimal", "%1."),
        level(1, "lowerRoman", "%1(%2)"),
    );
    let styles = r#"<w:styles><w:style w:styleId="Para"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style></w:styles>"#;
    let numbered = |list, level, text| {
        paragraph(
            &format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#),
            &run(text),
        )
    };
    let body = [
        numbered(1, 0, "Heard."),
        numbered(1, 1, "First."),
        numbered(1, 1, "Second."),
        paragraph(r#"<w:pStyle w:val="Para"/>"#, &run("Styled.")),
        numbered(0, 0, "Plain."),
        numbered(2, 0, "Restarted."),
    ];
    let file =
        docx(&body.concat(), &[("word/numbering.xml", &numbering), ("word/styles.xml", styles)]);
    assert_eq!(
        text("order.pdf", file),
        "1. Heard.\n\n1(i) First.\n\n1(ii) Second.\n\n2. Styled.\n\nPlain.\n\n9. Restarted."
    );
}

#[test]
fn the_text_is_as_it_reads_with_changes_accepted() {
    let content = format!(
        "{}<w:del><w:r><w:delText>dismissed</w:delText></w:r></w:del><w:ins>{}</w:ins><w:r><w:instrText>PAGE</w:instrText></w:r>\
         <w:r><w:rPr><w:vanish/></w:rPr><w:t>draft</w:t></w:r><w:r><w:tab/></w:r>{}",
        run("The appeal is\u{a0}"),
        run("allowed"),
        run("&amp; closed&#46;"),
    );
    let judgment =
        read("a.docx", docx(&paragraph("", &content), &[("word/header1.xml", &run("Draft"))]))
            .unwrap();
    assert_eq!(judgment.text, "The appeal is allowed & closed.");
    assert!(judgment.pages.is_empty());
}

#[test]
fn footnotes_and_recorded_pages_are_kept() {
    let content = format!(
        r#"{}<w:r><w:footnoteReference w:id="5"/></w:r>{}<w:r><w:lastRenderedPageBreak/><w:t>point.</w:t></w:r>"#,
        run("See Nair"),
        run(" on this ")
    );
    let notes = format!(
        r#"<w:footnotes><w:footnote w:id="5">{}</w:footnote></w:footnotes>"#,
        paragraph("", &run(" (2004) 3 SCC 101"))
    );
    let judgment =
        read("a.docx", docx(&paragraph("", &content), &[("word/footnotes.xml", &notes)])).unwrap();
    assert_eq!(judgment.text, "See Nair on this point.\n\n1 (2004) 3 SCC 101");
    assert_eq!(judgment.footnotes[0].anchor, Some(8));
    assert_eq!(
        judgment.pages.iter().map(|page| (page.offset, page.number)).collect::<Vec<_>>(),
        [(0, 1), (17, 2), (25, 1)]
    );
}

#[test]
fn parties_in_a_table_keep_their_roles() {
    let row = |cells: [&str; 3]| {
        format!(
            "<w:tr>{}</w:tr>",
            cells.map(|cell| format!("<w:tc>{}</w:tc>", paragraph("", &run(cell)))).concat()
        )
    };
    let table = format!(
        "<w:tbl>{}{}</w:tbl>",
        row(["Rao Traders", "Vs.", "Income Tax Officer"]),
        row(["(Appellant)", "", "(Respondent)"])
    );
    assert_eq!(
        text("a.docx", docx(&table, &[])),
        "Rao Traders (Appellant)\nVs.\nIncome Tax Officer (Respondent)"
    );
}
