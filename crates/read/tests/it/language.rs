use peshkar_read::read_text;

use crate::fixtures::{kind, prose, text};

const HINDI: &str = "अपीलार्थी ने कहा कि उसे कोई सूचना नहीं मिली और वह उस दिन गाँव में नहीं था। ";

fn refusal(text: impl Into<String>) -> Option<&'static str> {
    read_text("a", text.into()).err().map(|failure| failure.kind)
}

#[test]
fn texts_with_little_grammar_pass() {
    let syllables = ["Ra", "Mee", "Ku", "Sha", "Ven", "Ni", "Bha", "Jo"];
    let names: String = syllables
        .iter()
        .flat_map(|a| syllables.map(|b| format!("{a}{} {b}mar\n", b.to_lowercase())))
        .collect();
    let long_word = "a".repeat(100_000);
    for text in [
        "Dismissed.",
        "MEERA RAO ... APPELLANT\nVERSUS\nSTATE",
        "(2004) 3 SCC 101",
        "José Müller",
        &names,
        &names.to_uppercase(),
        &long_word,
    ] {
        assert_eq!(refusal(text), None, "{text:.40}");
    }
}

#[test]
fn a_long_hindi_quotation_is_kept() {
    let judgment = format!("{} \"{}\" {}", prose(1, 150), HINDI.repeat(25), prose(2, 150));
    assert_eq!(text("a.txt", judgment.clone()), judgment);
}

#[test]
fn other_languages_and_gibberish_are_refused() {
    assert_eq!(refusal(HINDI), Some("not_english"));
    assert_eq!(
        refusal(format!("IN THE HIGH COURT OF JUDICATURE\n{}", HINDI.repeat(30))),
        Some("not_english")
    );
    let mut random = fastrand::Rng::with_seed(1);
    let mut words = |letters: &str| -> String {
        (0..300)
            .map(|_| {
                (0..6)
                    .map(|_| letters.as_bytes()[random.usize(..letters.len())] as char)
                    .collect::<String>()
                    + " "
            })
            .collect()
    };
    assert_eq!(refusal(words("aeiolmnrst")), Some("not_english"));
    assert_eq!(refusal(words("aeK1;~}t")), Some("gibberish"));
    assert_eq!(refusal(words("WKHDSORQV")), Some("gibberish"));
    assert_eq!(refusal(" \n"), Some("empty"));
}

#[test]
fn text_is_decoded_and_otherwise_unchanged() {
    let typed = "  The “tenant”\u{a0}appeals.\r\n\r\nJ U D G M E N T\r";
    let utf16: Vec<u8> =
        format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        typed.into(),
        format!("\u{feff}{typed}").into_bytes(),
        utf16,
        encoding_rs::WINDOWS_1252.encode(typed).0.into_owned(),
    ] {
        assert_eq!(text("a.txt", bytes), typed);
    }
    let cut_short = [typed.as_bytes(), &"”".as_bytes()[..2]].concat();
    assert_eq!(text("a.txt", cut_short), format!("{typed}\u{fffd}"));
    assert_eq!(kind("a.doc", *b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "damaged");
    assert_eq!(kind("a.bin", [0; 100]), "unsupported");
}

#[test]
fn unseen_characters_inside_words_are_no_gibberish() {
    for unseen in ['\u{ad}', '\u{200b}'] {
        let word = |number: usize| format!("the app{unseen}eal{} ", "s".repeat(number));
        let typed: String = (0..60).map(word).collect();
        assert_eq!(text("a.txt", typed.clone()), typed);
    }
}
