use crate::fixtures::{ORDER, docx, docx_with, kind, read, text};

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

fn paragraph(properties: &str, content: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>")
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

fn styled(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

#[test]
fn struck_out_words_and_deleted_rows_are_left_out() {
    let styles =
        r#"<w:styles><w:style w:styleId="Cut"><w:rPr><w:strike/></w:rPr></w:style></w:styles>"#;
    let row = format!(
        "<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{}</w:tc></w:tr></w:tbl>",
        paragraph("", &run("Costs"))
    );
    for strike in ["<w:strike/>", "<w:dstrike/>", r#"<w:rStyle w:val="Cut"/>"#] {
        let content = run("The appeal is")
            + &styled(strike, " dismissed ")
            + &styled(r#"<w:strike w:val="0"/>"#, "allowed.");
        let body = row.clone() + &paragraph("<w:rPr><w:strike/></w:rPr>", &content);
        assert_eq!(
            text("a.docx", docx(&body, &[("word/styles.xml", styles)])),
            "The appeal is allowed."
        );
    }
}

#[test]
fn symbols_legacy_fonts_and_redactions_read_as_they_print() {
    let content = [
        run("A plot of 10"),
        r#"<w:r><w:sym w:font="Symbol" w:char="F0B4"/></w:r>"#.into(),
        run("12 was sold to "),
        styled(r#"<w:highlight w:val="black"/>"#, "Asha "),
        styled(r#"<w:highlight w:val="black"/>"#, "Devi"),
        run(" for "),
        styled(r#"<w:rFonts w:ascii="Rupee Foradian"/>"#, "`"),
        run("500 as "),
        styled(r#"<w:rFonts w:ascii="Kruti Dev 010"/>"#, "vkcknh Hkwfe"),
    ];
    assert_eq!(
        text("a.docx", docx(&paragraph("", &content.concat()), &[])),
        "A plot of 10×12 was sold to [redacted] for ₹500 as [unreadable text]"
    );
}

#[test]
fn an_embedded_body_is_read_in_its_place() {
    let body = format!(
        r#"{}<w:altChunk r:id="x"/>{}"#,
        paragraph("", &run("Heard.")),
        paragraph("", &run("No costs."))
    );
    let inner = docx(&paragraph("", &run(ORDER)), &[]);
    for part in [format!("<html><p>{ORDER}").as_bytes(), ORDER.as_bytes(), &inner] {
        assert_eq!(
            text("a.docx", docx_with(&body, "part", part)),
            format!("Heard.\n\n{ORDER}\n\nNo costs.")
        );
    }
    assert_eq!(kind("a.docx", docx(&body, &[])), "damaged");
}

#[test]
fn a_title_or_order_that_only_a_margin_holds_is_kept() {
    let (header, footer) = (
        paragraph("", &run("IN THE HIGH COURT OF KERALA")),
        paragraph("", &run(ORDER)) + &paragraph("", &run("Page 1")),
    );
    let file = docx(
        &paragraph("", &run("Heard.")),
        &[
            ("word/header1.xml", &header),
            ("word/header2.xml", &header),
            ("word/footer1.xml", &footer),
        ],
    );
    assert_eq!(text("a.docx", file), format!("IN THE HIGH COURT OF KERALA\n\nHeard.\n\n{ORDER}"));
}

#[test]
fn rich_text_goes_through_libreoffice_or_says_how_to_get_it() {
    let file = r"{\rtf1\ansi The appeal is {\strike dismissed} allowed.\par}";
    assert_eq!(kind("a.rtf", &file[..file.len() - 9]), "damaged");
    match read("a.doc", file) {
        Ok(judgment) => assert_eq!(judgment.text, "The appeal is allowed."),
        Err(failure) => {
            assert!(
                failure.kind == "unsupported" && failure.message.contains("install LibreOffice"),
                "{failure}"
            );
            assert!(std::process::Command::new("soffice").arg("--version").output().is_err());
        }
    }
}
