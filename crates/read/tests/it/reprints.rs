//! A web site's copy of a judgment, with the court's running heads left inside the sentences.

use crate::fixtures::{prose, text};

/// A page of 40 paragraphs with `insert(n)` put in after about every 1,500 bytes, and the clean text.
fn reprint(insert: impl Fn(usize) -> String) -> (String, String) {
    let paragraphs: Vec<String> =
        (1..=40).map(|number| format!("{number}. {}", prose(number, 60))).collect();
    let (mut html, mut bytes, mut page) =
        ("<html><p>IN THE HIGH COURT</p><p>Crl.A. No. 4512 of 2019</p>".to_owned(), 0, 1);
    for paragraph in &paragraphs {
        html += "<p>";
        for word in paragraph.split(' ') {
            bytes += word.len() + 1;
            if bytes > page * 1500 {
                page += 1;
                html += &(insert(page) + " ");
            }
            html += &format!("{word} ");
        }
    }
    (html, format!("IN THE HIGH COURT\n\nCrl.A. No. 4512 of 2019\n\n{}", paragraphs.join("\n\n")))
}

#[test]
fn heads_that_come_once_a_page_go() {
    let heads = [
        "Crl.A.4512/2019 Page N of 12",
        "-N-",
        ".N.",
        "<br>- N -<br>RSA-77-2020 (O&amp;M)<br>",
        "N of 12 ::: Downloaded on - 04-03-2021 10:15:42 :::",
        "Malabar High Court Crl.A. No.4512 of 2019 dt.04-03-2021",
        "This is a signed copy. Its text can be checked on the portal of the Court at any time. Fetched at 10:15:42",
    ];
    for head in heads {
        let (html, clean) = reprint(|page| {
            head.replacen(" N ", &format!(" {page} "), 1)
                .replace("-N-", &format!("-{page}-"))
                .replace(".N.", &format!(".{page}."))
                .replace("N of", &format!("{page} of"))
        });
        assert_eq!(text("a.html", html), clean, "{head}");
    }
}

#[test]
fn the_judgments_own_repeated_words_stay() {
    for own in [
        "in Crl.A. No. 4512 of 2019",
        "under Section 138 NI Act",
        "Meera Rao",
        "Nair v. Union of India (2004) 3 SCC 101",
    ] {
        let (html, _) = reprint(|_| own.to_owned());
        assert_eq!(
            text("a.html", html.clone()).matches(own).count(),
            html.matches(own).count(),
            "{own}"
        );
    }
}

#[test]
fn the_judgments_own_neutral_citation_stays_only_in_its_title() {
    let (html, clean) =
        reprint(|page| if page % 4 == 0 { "NC: 2031:XHC-K:7531" } else { "" }.into());
    let cited = |text: String| text.replacen("IN THE", "2031:XHC-K:7531 IN THE", 1);
    assert_eq!(text("a.html", cited(html)), cited(clean));
}

#[test]
fn a_page_label_goes_though_it_comes_only_once() {
    let own = "as noted at Page 3 of 9";
    let page =
        format!("<html><p>The deed was Page 12 of 26 signed, {own} of the PG NO 713 report.");
    assert_eq!(text("a.html", page), format!("The deed was signed, {own} of the report."));
}

#[test]
fn a_signature_stamp_inside_a_sentence_goes() {
    let stamp = "Signature Not Verified Digitally signed by Asha Kumar Date: 2021.03.04 10:15:42 IST Reason:";
    assert_eq!(
        text("a.html", format!("<html><p>The appeal is {stamp} allowed with costs.")),
        "The appeal is allowed with costs."
    );
    let stamp = "Signed by: A.R. Kumar Designation: Private Secretary Date: 04/03/2021 10:15:42";
    assert_eq!(
        text("a.html", format!("<html><p>The appeal is {stamp} allowed.")),
        "The appeal is allowed."
    );
    let sign_off = "<html><p>Allowed. Date: 2021.03.04 (Asha Kumar) 10:15:42 +0530 Civil Judge";
    assert_eq!(text("a.html", sign_off), "Allowed. (Asha Kumar) Civil Judge");
    let own = "Digitally signed by the seller, the deed was sent on the next day.";
    assert_eq!(text("a.html", format!("<html><p>{own}")), own);
}
