use crate::fixtures::{ORDER, kind, prose, read, text};
use crate::pdf_writer::*;

fn paragraphs(count: u64) -> Vec<String> {
    (1..=count).map(|number| format!("{number}. {}", prose(number, 70))).collect()
}

/// Asserts that whatever `stamp` adds to each page is gone from the text, in files of several lengths.
fn assert_removed(lengths: &[u64], stamp: impl Fn(&mut Sheet, usize, usize)) {
    for &count in lengths {
        let mut sheets = flow(&paragraphs(count));
        let total = sheets.len();
        (1..).zip(&mut sheets).for_each(|(number, sheet)| stamp(sheet, number, total));
        assert_eq!(text("a.pdf", pdf(&sheets)), paragraphs(count).join("\n\n"), "{total} pages");
    }
}

const ANY_LENGTH: &[u64] = &[2, 5, 30];
const SEVERAL_PAGES: &[u64] = &[5, 30];

#[test]
fn lines_and_pages_are_joined_into_paragraphs() {
    let sheets = flow(&paragraphs(12));
    let judgment = read("a.pdf", pdf(&sheets)).unwrap();
    assert_eq!(judgment.text, paragraphs(12).join("\n\n"));
    assert_eq!(judgment.pages.len(), sheets.len());
    let lines: Vec<String> =
        paragraphs(12).iter().flat_map(|paragraph| wrap(paragraph, 58)).collect();
    for (index, page) in judgment.pages.iter().enumerate() {
        assert_eq!(page.number as usize, index + 1);
        assert!(judgment.text[page.offset..].starts_with(&lines[index * 30]));
    }
}

#[test]
fn page_numbers_go() {
    for form in ["N", "- N -", "[N]", "// N //", "Page N of T", "N/T", ":: N ::"] {
        for y in [60.0, 790.0] {
            assert_removed(ANY_LENGTH, |sheet, number, total| {
                sheet.text(
                    280.0,
                    y,
                    SIZE,
                    &form.replace('N', &number.to_string()).replace('T', &total.to_string()),
                );
            });
        }
    }
}

#[test]
fn running_heads_and_feet_go() {
    assert_removed(SEVERAL_PAGES, |sheet, number, _| {
        sheet.text(LEFT, 50.0, SIZE, "Crl.A. No. 12 of 2019").text(
            480.0,
            50.0,
            SIZE,
            &(number + 416).to_string(),
        );
        sheet.text(LEFT, 70.0, SIZE, "Meera Rao v. State").text(LEFT, 780.0, 9.0, "typed by kvn");
    });
    assert_removed(&[30], |sheet, number, _| {
        sheet.text(
            LEFT,
            60.0,
            SIZE,
            if number % 2 == 0 { "Law Reports" } else { "Meera Rao v. State" },
        );
    });
}

#[test]
fn a_head_typed_by_hand_goes_though_it_drifts() {
    assert_removed(&[30], |sheet, number, _| {
        sheet.text(
            LEFT,
            30.0 + 17.0 * (number * 3 % 5) as f32,
            SIZE,
            &format!("CWP-77-2020   -{number}-"),
        );
    });
}

#[test]
fn a_head_on_the_second_of_two_pages_goes() {
    assert_removed(&[5], |sheet, number, _| {
        if number == 2 {
            sheet
                .text(LEFT, 50.0, SIZE, "W.P.(C) No. 12 of 2019")
                .text(280.0, 75.0, SIZE, "-: 2 :-");
        }
    });
}

#[test]
fn download_stamps_go() {
    assert_removed(ANY_LENGTH, |sheet, _, _| {
        sheet.text(LEFT, 790.0, 8.0, "https://judgments.example/court");
        sheet.text(300.0, 805.0, 8.0, "::: Fetched on - 04/03/2021 10:15:42 :::");
    });
}

#[test]
fn watermarks_go() {
    assert_removed(ANY_LENGTH, |sheet, _, _| {
        sheet.raw("BT /F 40 Tf 0.7 0.7 -0.7 0.7 150 300 Tm (High Court) Tj ET");
        sheet.raw("BT /F 9 Tf 0 1 -1 0 30 300 Tm (True copy) Tj ET");
        sheet.raw("q 0.85 g").text(150.0, 200.0, 48.0, "WEB COPY").raw("Q");
    });
}

#[test]
fn a_plain_stamp_amid_the_text_of_every_page_goes() {
    assert_removed(&[30], |sheet, _, _| _ = sheet.text(200.0, 300.0, SIZE, "NOT FOR SALE"));
}

#[test]
fn a_signature_stamp_beside_or_over_a_sentence_goes() {
    for x in [20.0, 70.0, 300.0] {
        assert_removed(ANY_LENGTH, |sheet, number, _| {
            let stamp = ["Validity unknown", "Signed by A KUMAR", "04.03.2021 10:15:42"];
            for (line, y) in stamp.iter().zip([204.0, 210.0, 216.0]).filter(|_| number == 1) {
                sheet.text(x, y, 5.0, line);
            }
        });
    }
}

#[test]
fn margin_letters_go() {
    assert_removed(SEVERAL_PAGES, |sheet, _, _| {
        for (index, letter) in ('A'..='H').enumerate() {
            sheet.text(540.0, 130.0 + 80.0 * index as f32, SIZE, &letter.to_string());
        }
    });
}

#[test]
fn the_neutral_citation_stays_once() {
    let mut sheets = flow(&paragraphs(12));
    sheets.iter_mut().for_each(|sheet| _ = sheet.text(400.0, 40.0, SIZE, "2031:XYZ:1234"));
    let text = text("a.pdf", pdf(&sheets));
    assert!(text.starts_with("2031:XYZ:1234\n"));
    assert_eq!(text.matches("XYZ").count(), 1);
}

#[test]
fn footnotes_leave_the_sentence_even_in_tiny_type() {
    for note_size in [9.0, 5.5] {
        let first = [
            "1. The tenant says that the notice was never served on her",
            "and she relies on the ruling in Nair v. Union of India",
        ];
        let mut sheets = vec![Sheet::default(); 2];
        sheets[0].lines(LEFT, 700.0, &first).text(
            LEFT + LETTER * first[1].len() as f32,
            715.0,
            7.0,
            "1",
        );
        sheets[0].text(60.0, 770.0, note_size, "1 (2004) 3 SCC 101, followed in").text(
            60.0,
            780.0,
            note_size,
            "later cases.",
        );
        sheets[1].lines(
            LEFT,
            130.0,
            &["for the view that service must be proved by the landlord."],
        );
        let judgment = read("a.pdf", pdf(&sheets)).unwrap();
        let body = format!(
            "{} for the view that service must be proved by the landlord.",
            first.join(" ")
        );
        assert_eq!(
            judgment.text,
            format!("{body}\n\n1 (2004) 3 SCC 101, followed in later cases.")
        );
        let [note] = &judgment.footnotes[..] else { panic!("{:?}", judgment.footnotes) };
        assert_eq!(note.span, body.len() + 2..judgment.text.len());
        assert!(judgment.text[..note.anchor.unwrap()].ends_with("Union of India"));
        assert_eq!(judgment.pages.iter().map(|page| page.number).collect::<Vec<_>>(), [1, 2, 1]);
    }
}

#[test]
fn hyphens_ligatures_and_spaced_headings_are_mended() {
    let lines = [
        "1. The \\001nding of the trial court was that the said peti-",
        "tioner had no title, and that she had not given a pre-",
        "deposit, so that the petitioner was not to be heard.",
    ];
    let mut sheet = Sheet::default();
    sheet.text(230.0, 90.0, SIZE, "J U D G M E N T").lines(LEFT, 130.0, &lines);
    sheet.raw("BT /F 12 Tf 3 Tc 90 620 Td (2. No costs.) Tj ET");
    let expected = "JUDGMENT\n\n1. The finding of the trial court was that the said petitioner had no title, and that she \
                    had not given a pre-deposit, so that the petitioner was not to be heard.\n\n2. No costs.";
    assert_eq!(text("a.pdf", pdf(&[sheet])), expected);
}

#[test]
fn a_cause_title_keeps_its_lines_and_its_roles() {
    let mut sheet = Sheet::default();
    sheet.lines(190.0, 130.0, &["IN THE HIGH COURT OF KERALA", "Crl.A. No. 12 of 2019"]);
    sheet
        .lines(LEFT, 170.0, &["Meera Rao", "", "State of Kerala"])
        .text(270.0, 190.0, SIZE, "versus");
    sheet.lines(400.0, 170.0, &["... Appellant", "", "... Respondent"]).lines(
        LEFT,
        270.0,
        &wrap(ORDER, 58),
    );
    let title = "IN THE HIGH COURT OF KERALA\nCrl.A. No. 12 of 2019\nMeera Rao ... Appellant\nversus\nState of Kerala ... Respondent";
    assert_eq!(text("a.pdf", pdf(&[sheet])), format!("{title}\n\n{ORDER}"));
}

#[test]
fn parties_side_by_side_are_stacked_with_their_roles() {
    let mut sheet = Sheet::default();
    sheet
        .lines(LEFT, 130.0, &["Rao Traders,", "Mysuru", "(Appellant)"])
        .text(280.0, 130.0, SIZE, "Vs.");
    sheet.lines(350.0, 130.0, &["Income Tax Officer,", "Ward 2", "(Respondent)"]);
    assert_eq!(
        text("a.pdf", pdf(&[sheet])),
        "Rao Traders,\nMysuru (Appellant)\nVs.\nIncome Tax Officer,\nWard 2 (Respondent)"
    );
}

#[test]
fn a_table_reads_cell_by_cell() {
    let mut sheet = Sheet::default();
    sheet.lines(LEFT, 130.0, &["Sale deed of", "the orchard"]).lines(
        300.0,
        130.0,
        &["Proved by the", "scribe"],
    );
    assert_eq!(text("a.pdf", pdf(&[sheet])), "Sale deed of the orchard Proved by the scribe");
}

#[test]
fn two_columns_read_down_then_across() {
    let paragraph = prose(1, 70);
    let lines = wrap(&paragraph, 30);
    let (left, right) = lines.split_at(lines.len() / 2);
    let mut sheet = Sheet::default();
    sheet.lines(310.0, 130.0, right).lines(70.0, 130.0, left);
    assert_eq!(text("a.pdf", pdf(&[sheet])), paragraph);
}

#[test]
fn a_hindi_word_is_kept_in_the_order_it_is_typed() {
    let line = "BT /F 12 Tf 90 700 Td (She said ) Tj /Span << /ActualText <FEFF0915093F> >> BDC (ab) Tj EMC ( to him.) Tj ET";
    assert_eq!(text("a.pdf", pdf(&[Sheet(line.into())])), "She said कि to him.");
}

#[test]
fn a_page_drawn_sideways_is_read() {
    let mut sheet = Sheet::default();
    sheet.raw(&format!("BT /F 12 Tf 0 1 -1 0 100 100 Tm ({ORDER}) Tj ET"));
    assert_eq!(text("a.pdf", pdf(&[sheet])), ORDER);
}

#[test]
fn each_fault_is_named() {
    let whole = pdf(&flow(&paragraphs(5)));
    assert_eq!(kind("a.pdf", []), "empty");
    assert_eq!(kind("a.pdf", pdf(&[Sheet::default()])), "empty");
    assert!(
        read("a.pdf", &whole[..whole.len() * 9 / 10]).unwrap_err().message.contains("truncated")
    );
    let lacks_a_page = String::from_utf8(whole).unwrap().replace("/Count 2", "/Count 3");
    assert!(read("a.pdf", lacks_a_page).unwrap_err().message.contains("2 of its 3 pages"));
    let zeros = "0".repeat(64);
    let lock = format!(
        "/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{zeros}> /U <{zeros}> >>"
    );
    assert_eq!(kind("a.pdf", pdf_with(&flow(&paragraphs(1)), "", &lock)), "encrypted");
    assert_eq!(
        kind("a.pdf", pdf(&vec![Sheet::default(); peshkar_read::limits::PAGES + 1])),
        "too_large"
    );
    assert_eq!(
        kind("a.pdf", pdf(&flow(&["Please enter the security code to download.".into()]))),
        "error_page"
    );
    assert_eq!(kind("a.pdf", pdf(&[Sheet("595 0 0 842 0 0 cm /Scan Do".into())])), "needs_ocr");
}

#[test]
fn a_form_that_draws_itself_many_times_is_given_up() {
    assert_eq!(
        kind("a.pdf", pdf_with(&[Sheet("/X Do".into())], &"/X Do ".repeat(10), "")),
        "too_large"
    );
}

#[test]
fn a_scan_goes_through_tesseract_or_says_how_to_install_it() {
    // Text that is drawn only inside a pattern has no text layer, but shows on the rendered page.
    let mut painted = Sheet::default();
    painted.lines(LEFT, 130.0, &wrap(ORDER, 58));
    let file = pdf_with(
        &[Sheet(format!(
            "/Pattern cs /P scn 0 0 595 842 re f 0 0 m {} n",
            "1 1 1 1 1 1 c ".repeat(3000)
        ))],
        &painted.0,
        "",
    );
    let file = String::from_utf8(file).unwrap()
        .replace("/XObject << /X 4 0 R ", "/Pattern << /P 4 0 R >> /XObject << ")
        .replace("/Subtype /Form", "/PatternType 1 /PaintType 1 /TilingType 1 /XStep 595 /YStep 842 /Resources << /Font << /F 3 0 R >> >>");
    match peshkar_read::read_bytes("a.pdf", file.into_bytes(), &peshkar_read::Options::default()) {
        Ok(judgment) => assert_eq!(judgment.text, ORDER),
        Err(failure) => {
            assert!(
                std::process::Command::new("tesseract").output().is_err() || !cfg!(feature = "ocr"),
                "{failure}"
            );
            assert_eq!(failure.kind, "needs_ocr");
        }
    }
}
