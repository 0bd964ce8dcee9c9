use crate::fixtures::{ORDER, kind, prose, read, text};

#[test]
fn the_site_round_the_judgment_is_left_out() {
    let body = prose(1, 300);
    let page = format!(
        "<!DOCTYPE html><title>Rao v State</title><script>let tag = '<p>advert</p>';</script><style>p {{}}</style>\
         <body class=has-sidebar><form><ul><li><a href=/>Home</a><li><a href=/c>Courts</a></ul><div>Welcome, guest</div>\
         <div class=case><h2>Meera Rao vs State</h2><div><p>{body}<div class=ad_box>Try our premium court search</div>\
         <p>See <a href=/1>Section&nbsp;420</a> &amp; the <i>pro</i>viso.</div><p>{ORDER}</div>\
         <aside>Related appeals</aside><p hidden>Sign in</p><div>© Law Site, a court reporter</div></form>"
    );
    assert_eq!(
        text("page.txt", page),
        format!("Meera Rao vs State\n\n{body}\n\nSee Section 420 & the proviso.\n\n{ORDER}")
    );
}

#[test]
fn lists_get_their_numbers_and_tables_their_rows() {
    let page = "<html><table><tr><td>Meera Rao<td>... Appellant<tr><td>State<td>... Respondent</table>\
                <ol start=3><li><p>Heard.<ol type=a><li>First.</ol><li>Allowed.<br>No costs.</ol>";
    assert_eq!(
        text("a.html", page),
        "Meera Rao ... Appellant\nState ... Respondent\n\n3. Heard.\n\na. First.\n\n4. Allowed.\nNo costs."
    );
}

#[test]
fn preformatted_prose_is_rejoined() {
    let page = "<html><pre>Meera Rao          ... Appellant\n\n1. The tenant says that the notice was never\nserved on her by the landlord.</pre>";
    assert_eq!(
        text("a.html", page),
        "Meera Rao ... Appellant\n\n1. The tenant says that the notice was never served on her by the landlord."
    );
}

#[test]
fn linked_footnotes_follow_the_body() {
    let judgment = read(
        "a.html",
        "<html><p>See Nair<sup><a href=#fn1>1</a></sup> on this.<p id=fn1>1. (2004) 3 SCC 101",
    )
    .unwrap();
    assert_eq!(judgment.text, "See Nair on this.\n\n1 (2004) 3 SCC 101");
    assert_eq!(judgment.footnotes[0].anchor, Some("See Nair".len()));
}

#[test]
fn a_page_saved_as_one_file_is_read() {
    let saved = "From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary=\"b\"\r\n\r\n--b\r\nContent-Type: text/html\r\n\
                 Content-Transfer-Encoding: quoted-printable\r\n\r\n<p class=3Da>The ap=\r\npeal is =E2=80=9Callowed=E2=80=9D.\r\n--b--";
    assert_eq!(text("a.mhtml", saved), "The appeal is “allowed”.");
}

#[test]
fn error_pages_are_named_but_a_short_order_is_not_one() {
    assert_eq!(
        kind("a.html", "<html><title>Just a moment...</title><body><script>x()</script>"),
        "error_page"
    );
    assert_eq!(kind("a.pdf", "<html><body>Please log in"), "error_page");
    assert_eq!(kind("a.pdf", r#"{"error": "expired"}"#), "error_page");
    assert_eq!(
        text("a.pdf", "<html><p>File not found. The petition is adjourned."),
        "File not found. The petition is adjourned."
    );
}

#[test]
fn deep_nesting_is_harmless() {
    assert_eq!(text("a.html", "<div><b>".repeat(50_000) + ORDER), ORDER);
}

#[test]
fn an_order_in_a_footer_a_link_or_a_folded_part_is_kept() {
    let body = prose(1, 300);
    for form in [
        "<footer><p>ORDER</footer>",
        "<div class=case-footer>ORDER</div>",
        "<p><a href=/order>ORDER</a>",
        "<a href=#>Read more</a><div style='display: none'><p>ORDER</div>",
        "<p><span id=more hidden>ORDER</span>",
        "<details><p>ORDER</details>",
    ] {
        let page = format!(
            "<html><nav><a href=/>Home</a></nav><div><p>{body}</p>{}</div><footer>Contact the court</footer>",
            form.replace("ORDER", ORDER)
        );
        assert_eq!(text("a.html", page), format!("{body}\n\n{ORDER}"), "{form}");
    }
}

#[test]
fn a_hidden_copy_or_a_preview_does_not_double_the_text() {
    let body = prose(1, 300);
    assert_eq!(text("a.html", format!("<html><p>{body}<div hidden>{body}</div>")), body);
    assert_eq!(text("a.html", format!("<html><p>{}…<div hidden>{body}</div>", &body[..200])), body);
}

#[test]
fn struck_out_and_blacked_out_words_do_not_come_out() {
    for form in [
        "<s>X</s>",
        "<del>X</del>",
        "<span style='text-decoration: line-through'>X</span>",
        "<span class=cut>X</span>",
    ] {
        let page = format!(
            "<html><style>.cut {{ text-decoration: line-through }}</style><p>It is {} allowed.",
            form.replace('X', "dismissed")
        );
        assert_eq!(text("a.html", page), "It is allowed.", "{form}");
    }
    assert_eq!(
        text("a.html", "<html><p>It is <span style='background: black'>Asha</span>."),
        "It is [redacted]."
    );
}

#[test]
fn a_declared_encoding_counts() {
    let page = |declaration: &str, words: &[u8]| {
        [format!("<html>{declaration}<p>It is ").as_bytes(), words].concat()
    };
    assert_eq!(
        text("a.html", page("<meta charset=windows-1252>", b"\x93CAF\xc9\x94")),
        "It is “CAFÉ”"
    );
    let mac = "<meta http-equiv=Content-Type content='text/html; charset=macintosh'>";
    assert_eq!(text("a.html", page(mac, b"\xd2so\xd3")), "It is “so”");
    assert_eq!(text("a.html", page(mac, "“so”".as_bytes())), "It is “so”");
}

#[test]
fn a_single_file_page_may_be_in_any_encoding_but_must_be_whole() {
    let saved = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n\
                 content-type: text/html; charset=windows-1252\ncontent-transfer-encoding: BASE64\n\nPHA+SXQgaXMgk3NvlA==\n--b--";
    assert_eq!(text("a.mht", saved), "It is “so”");
    for line_end in [" \n", "\r"] {
        assert_eq!(text("a.mht", saved.replace('\n', line_end)), "It is “so”");
    }
    assert_eq!(kind("a.mht", &saved[..saved.len() - 10]), "damaged");
}

#[test]
fn a_page_that_only_frames_a_pdf_is_refused() {
    assert_eq!(kind("a.html", "<html><h1>High Court</h1><embed src=order.pdf>"), "empty");
}
