//! Segmentation, through the public interface.

use peshkar_text::{Segments, Token};

fn sentences(text: &str) -> Vec<&str> {
    let segments = Segments::new(text);
    segments.sentences.iter().map(|sentence| &text[segments.span(sentence)]).collect()
}

/// `|` marks where sentences must end, and nowhere else.
fn assert_splits(marked: &str) {
    let text = marked.replace('|', "");
    assert_eq!(sentences(&text), marked.split('|').map(str::trim).collect::<Vec<_>>());
}

fn title(text: &str) -> &str {
    &text[..Segments::new(text).title_end()]
}

fn paragraphs(text: &str) -> Vec<&str> {
    Segments::new(text).paragraphs.into_iter().map(|number| &text[number]).collect()
}

#[test]
fn abbreviations_and_initials_do_not_end_sentences() {
    assert_splits(
        "Smt. Rao moved Hon'ble Mr. Justice A.K. Rao, J. under S. 482 Cr.P.C.| He refused.",
    );
    assert_splits("M/s. Tara Mfg. Co. Pvt. Ltd. paid Rs. 500 on 1. 4. 1990.| Nothing was due.");
    assert_splits("The Tpt. Officer (Ex. P. 4) saw it.| P.W. 3 did not.");
}

#[test]
fn citations_stay_whole() {
    assert_splits("See Nair v. The State of Kerala. (2004) 3 S.C.C. 101 at p. 104.| It binds us.");
    assert_splits("In Tara & Ors. Vs. Union of India, A.I.R. 1966 S.C. 904, it was so held.");
}

#[test]
fn numbers_and_quotations_stay_with_their_sentences() {
    assert_splits("1. Leave granted.|\n2. He said, \"I saw nothing.\"| The court believed him.");
    assert_splits("It reads thus:|\n\"12. No suit shall lie.\"|\n(a) The bar is complete.");
}

#[test]
fn wrapped_and_double_spaced_lines_run_on() {
    for gap in ["\n", "\n\n", "\r\n\r\n"] {
        let lines = ["The appeal is against an order passed by the High Court of", "Kerala in"];
        assert_splits(&format!("{} a suit.|{gap}It fails.", lines.join(gap)));
    }
}

#[test]
fn a_cause_title_is_split_by_line_and_ends_at_its_heading() {
    let head = "IN THE HIGH COURT OF KERALA\nMeera Rao ... Appellant\nVersus\nState ... Respondent\n\nJ U D G M E N T";
    let text = format!("{head}\n\n1. The appellant was convicted. She appeals.");
    assert_eq!(title(&text), head);
    assert_eq!(sentences(&text)[1], "Meera Rao ... Appellant");
    let flat = text.replace('\n', " ");
    assert_eq!(title(&flat), head.replace('\n', " "));
}

#[test]
fn a_title_without_a_heading_ends_where_the_judgment_opens() {
    let heads = [
        "HIGH COURT OF TRIPURA\n\nIn the matter of an application under Article 226 of the Constitution and of the rules.\n\nMeera Rao ... Petitioner\n-Versus-\nState ... Respondent",
        "Meera Rao\nv.\nThe State of Kerala\n\n[A.B. Menon and C. Das, JJ.]",
    ];
    for head in heads {
        let text = format!(
            "{head}\n\n1] Heard Mr. Das, learned counsel for the petitioner.\n\n2] It fails."
        );
        assert_eq!(title(&text), head);
        assert_eq!(paragraphs(&text), ["1", "2"]);
    }
}

#[test]
fn unseen_characters_stay_inside_words_unless_they_are_the_hyphens() {
    let keys = |text: &str| {
        let segments = Segments::new(text);
        (0..segments.tokens.len()).map(|at| segments.word(at).key).collect::<Vec<_>>()
    };
    assert_eq!(keys("The ap\u{ad}peal is dis\u{200b}missed"), keys("The appeal is dismissed"));
    assert_eq!(keys("sub\u{ad}section 2\u{ad}A"), keys("sub-section 2-A"));
}

#[test]
fn a_sentence_that_runs_over_a_paragraphs_number_ends_there() {
    for lost in
        ["held “so. ”", "decided on 15.05.2023,", "under the Rules.", "so.\n\nE. Conclusion"]
    {
        let text =
            format!("1. It opens.\n\n2. It was {lost}\n\n3. Review is sought.\n\n4. It fails.");
        assert_eq!(paragraphs(&text), ["1", "2", "3", "4"], "{lost}");
        assert!(sentences(&text).contains(&"3. Review is sought."), "{lost}");
    }
    let flat = "1. It opens. 2. It rests on the deed 3. Both sides agree. 4. It fails.";
    assert_eq!(paragraphs(flat), ["1", "2", "3", "4"]);
}

#[test]
fn abbreviations_in_a_string_go_on() {
    assert_splits("The ld. Addl. Distt. & Sess. Judge read Govt. Advt. No. 5.| He erred.");
}

#[test]
fn a_pages_head_between_sentences_is_a_sentence_of_its_own() {
    let page = "The tenant paid the rent each month and the landlord took it.\n".repeat(12);
    let text: String =
        (1..5).map(|number| format!("{page}\nW.P. 12 of 2020 - {number} -\n\n")).collect();
    let segments = Segments::new(&text);
    let heads: Vec<_> = segments.furniture.iter().map(|run| &text[segments.span(run)]).collect();
    assert_eq!((heads.len(), heads[1]), (4, "W.P. 12 of 2020 - 2 -"));
    assert!(segments.furniture.iter().all(|run| segments.sentences.contains(run)));
}

#[test]
fn a_title_may_give_each_case_on_one_line_or_name_no_court() {
    let heads = [
        "THE HIGH COURT OF TRIPURA\nM.A. No. 5/2019\nTara Mills Ltd. Vs. Meera Rao and others\n\nShri A. Das, Advocate for appellant.",
        "The Honble Sri Justice A. B. Menon\nWrit Petition No. 5 of 2019\nCounsel for the petitioner: Sri A. Das",
    ];
    for head in heads {
        assert_eq!(title(head), head);
        let body =
            "1. This appeal is against an award that was made on a claim for the loss of a boat.";
        assert_eq!(title(&format!("{head}\n\n{body}")), head);
    }
}

#[test]
fn a_lone_sentence_has_no_title() {
    assert_eq!(title("The High Court followed Rao Vs. State, and the Respondent lost."), "");
}

#[test]
fn quoted_paragraph_numbers_are_not_the_judgments_own() {
    let text = "1. One here.\n2. It was held:\n17. Quoted words.\n3. Three.\n3.1 A part.\n4. Four.";
    assert_eq!(paragraphs(text), ["1", "2", "3", "3.1", "4"]);
}

#[test]
fn a_quotation_whose_numbers_go_on_from_the_judgments_is_still_a_quotation() {
    let text =
        "1. One here.\n2. It was held:\n“Some words.\n3. Quoted words.\n4. More words.”\n3. Three.";
    assert_eq!(paragraphs(text), ["1", "2", "3"]);
    assert_eq!(Segments::new(text).paragraphs[2].start, text.rfind('3').unwrap());
}

#[test]
fn a_signature_is_no_part_of_the_last_sentence() {
    assert_splits("The appeal is allowed.| ..........J. (A. B. MENON)");
    assert_splits("Two of them, i.e. The Collector and his clerk, were absent.");
}

#[test]
fn a_judge_and_a_heading_make_a_title() {
    let head =
        "Meera Rao vs Anil Nair on 4 March, 2021\n\nTHE HON'BLE JUSTICE LATA KAPUR\n\nORDER:";
    let text = format!(
        "{head}\n\nThis appeal is filed by the claimant, who was hurt when a bus left the road."
    );
    assert_eq!(title(&text), head);
}

#[test]
fn endless_input_is_cut_into_bounded_sentences() {
    for unit in ["word ", ". ", "(1) ", "A."] {
        let segments = Segments::new(&unit.repeat(50_000));
        assert!(segments.sentences.iter().all(|sentence| sentence.len() <= 610), "{unit}");
    }
}

#[test]
fn sentences_cover_every_token_of_random_text() {
    let pieces = [
        "No",
        ".",
        " ",
        "\n",
        "\n\n",
        "12",
        "(",
        ")",
        "\"",
        "é",
        "न्याय",
        "।",
        "JUDGMENT",
        "Versus",
        "v",
        "The",
        ":",
        "-",
        "…",
        "\u{a0}",
        "\r\n",
        "O R D E R",
        "Respondent",
        "COURT",
        "\t",
        "and",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text: String =
            (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let note = random.usize(..=text.len());
        let segments = Segments::with_notes(&text, &[note]);
        let covered: Vec<_> = segments.sentences.iter().cloned().flatten().collect();
        assert_eq!(covered, (0..segments.tokens.len()).collect::<Vec<_>>(), "{text:?}");
        assert!(segments.sentences.iter().all(|sentence| !sentence.is_empty()), "{text:?}");
        let kept: String = segments.tokens.iter().map(|token| &text[token.span()]).collect();
        assert_eq!(kept, text.split_whitespace().collect::<String>());

        let span = note..random.usize(note..=text.len());
        let overlaps = |token: &&Token| token.start() < span.end && span.start < token.end();
        assert!(
            segments.tokens[segments.tokens_in(&span)]
                .iter()
                .eq(segments.tokens.iter().filter(overlaps))
        );
    }
}
