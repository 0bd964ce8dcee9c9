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
