//! Automatic paragraph numbers. LibreOffice 7.4 prints the same, except where a test says otherwise.

use crate::fixtures::{docx, text};

fn level(index: usize, format: &str, pattern: &str, more: &str) -> String {
    format!(
        r#"<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>{more}<w:lvlText w:val="{pattern}"/></w:lvl>"#
    )
}

fn definition(id: usize, content: &str) -> String {
    format!(r#"<w:abstractNum w:abstractNumId="{id}">{content}</w:abstractNum>"#)
}

fn list(id: usize, definition: usize, overrides: &str) -> String {
    format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>"#)
}

fn paragraph(properties: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>Heard.</w:t></w:r></w:p>")
}

fn in_list(list: usize, level: usize) -> String {
    format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#)
}

fn numbered(places: &[(usize, usize)]) -> String {
    places.iter().map(|&(list, level)| paragraph(&in_list(list, level))).collect()
}

fn numbers(body: &str, numbering: &[String], styles: &str) -> String {
    let numbering = format!("<w:numbering>{}</w:numbering>", numbering.concat());
    let styles = format!("<w:styles>{styles}</w:styles>");
    let file = docx(body, &[("word/numbering.xml", &numbering), ("word/styles.xml", &styles)]);
    text("a.docx", file).replace("Heard.", "").replace("\n\n", "").trim().to_owned()
}

fn two_levels(second: &str) -> String {
    definition(0, &(level(0, "upperRoman", "%1.", "") + &level(1, "decimal", "%1.%2", second)))
}

#[test]
fn lists_count_by_level_and_start_again_when_told() {
    let restart = r#"<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>"#;
    let body = numbered(&[(1, 0), (1, 1), (1, 1), (0, 0), (1, 0), (1, 1), (2, 0), (2, 0)]);
    assert_eq!(
        numbers(&body, &[two_levels(""), list(1, 0, ""), list(2, 0, restart)], ""),
        "I. I.1 I.2 II. II.1 IX. X."
    );
}

/// LibreOffice 7.4 ignores this, so it follows the Office Open XML standard.
#[test]
fn legal_numbering_is_all_in_figures() {
    let body = numbered(&[(1, 0), (1, 0), (1, 1)]);
    assert_eq!(numbers(&body, &[two_levels("<w:isLgl/>"), list(1, 0, "")], ""), "I. II. 2.1");
}

#[test]
fn numbers_may_be_words() {
    let levels = level(0, "ordinal", "%1", "")
        + &level(1, "cardinalText", "%2.", "")
        + &level(2, "ordinalText", "%3.", "");
    let body = numbered(&[(1, 0), (1, 0), (1, 1), (1, 2)]);
    assert_eq!(
        numbers(&body, &[definition(0, &levels), list(1, 0, "")], ""),
        "1st 2nd One. First."
    );
}

#[test]
fn a_list_may_override_a_level() {
    let own = level(0, "decimal", "%1)", "").replace(r#"start w:val="1""#, r#"start w:val="14""#);
    let overriding = list(1, 0, &format!(r#"<w:lvlOverride w:ilvl="0">{own}</w:lvlOverride>"#));
    assert_eq!(numbers(&numbered(&[(1, 0), (1, 0)]), &[two_levels(""), overriding], ""), "14) 15)");
}

#[test]
fn a_list_style_lends_its_levels() {
    let lender =
        definition(1, &format!(r#"<w:styleLink w:val="J"/>{}"#, level(0, "decimal", "%1.", "")));
    let numbering = [
        definition(0, r#"<w:numStyleLink w:val="J"/>"#),
        lender,
        list(1, 0, ""),
        list(2, 0, ""),
        list(3, 1, ""),
    ];
    let style = r#"<w:style w:type="numbering" w:styleId="J"><w:name w:val="J"/><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style>"#;
    assert_eq!(numbers(&numbered(&[(1, 0), (1, 0), (2, 0)]), &numbering, style), "1. 2. 3.");
}

#[test]
fn a_paragraph_style_stands_for_a_level() {
    let style = |id, level| {
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{id}"/><w:pPr>{}</w:pPr></w:style>"#,
            in_list(1, level)
        )
    };
    let body = ["Top", "Sub", "Sub", "Top"]
        .map(|id| paragraph(&format!(r#"<w:pStyle w:val="{id}"/>"#)))
        .concat();
    let numbering = [two_levels(r#"<w:pStyle w:val="Sub"/>"#), list(1, 0, "")];
    assert_eq!(numbers(&body, &numbering, &(style("Top", 0) + &style("Sub", 1))), "I. I.1 I.2 II.");
}

#[test]
fn a_deleted_paragraph_takes_no_number() {
    let deleted = format!(
        r#"<w:p><w:pPr>{}<w:rPr><w:del w:id="1" w:author="a"/></w:rPr></w:pPr><w:del w:id="2" w:author="a"><w:r><w:delText>Gone.</w:delText></w:r></w:del></w:p>"#,
        in_list(1, 0)
    );
    let body = [numbered(&[(1, 0)]), deleted, numbered(&[(1, 0)])].concat();
    assert_eq!(numbers(&body, &[two_levels(""), list(1, 0, "")], ""), "I. II.");
}

/// These follow the standard too.
#[test]
fn a_level_may_count_on_and_a_field_may_count() {
    let body = numbered(&[(1, 0), (1, 1), (1, 0), (1, 1)]);
    assert_eq!(
        numbers(&body, &[two_levels(r#"<w:lvlRestart w:val="0"/>"#), list(1, 0, "")], ""),
        "I. I.1 II. II.2"
    );

    let field = |instruction: &str, result: &str| {
        format!(
            r#"<w:p><w:r><w:fldChar w:fldCharType="begin"/><w:instrText>{instruction}</w:instrText><w:t>{result}</w:t>
            <w:fldChar w:fldCharType="end"/><w:tab/><w:t>Heard.</w:t></w:r></w:p>"#
        )
    };
    let body = [
        ("AUTONUM", ""),
        (r"AUTONUM \* Arabic", ""),
        ("SEQ p", "7"),
        (r"LISTNUM \l 2", ""),
        ("AUTONUM", ""),
    ];
    assert_eq!(
        numbers(&body.map(|(own, result)| field(own, result)).concat(), &[], ""),
        "1. 2. 7 a) 3."
    );
}
