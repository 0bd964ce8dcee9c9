use peshkar_law::{
    CaseName, Citation, Likeness, acts_named, counterparts, past_the_end, provisions_in,
};

fn citation(text: &str) -> Citation {
    text.parse().unwrap()
}

#[test]
fn citations_of_one_page_share_a_key() {
    for (a, b, key) in [
        ("(1966) 60 ITR 118", "60 I.T.R. 118", "60 ITR 118"),
        ("2023:PHHC:037643-DB", "2023:PHHC:37643", "2023:PHHC:37643"),
        ("MANU/SC/0412/2004", "manu/sc/412/2004", "MANU/SC/412/2004"),
        ("[1950] 1 S.C.R. 806", "1950 SCR 806", "[1950] SCR 806"),
        ("[1966] Supp. 1 S.C.R. 311", "1966 Supp SCR 311", "[1966] Supp SCR 311"),
        ("(1911) ILR 33 All 356", "ILR 33 All 356", "ILR 33 All 356"),
        ("1955 SCR (1) 773", "[1955] 1 SCR 773", "[1955] 1 SCR 773"),
    ] {
        assert_eq!([citation(a).key(), citation(b).key()], [key; 2]);
    }
    assert_ne!(citation("(1995) 1 SCC 12"), citation("1995 SCC 12"));
    assert_ne!(citation("1995 Supp (1) SCC 12"), citation("(1995) 1 SCC 12"));
    assert!("Rao v. Nair, (1995) 1 SCC 12".parse::<Citation>().is_err());
}

#[test]
fn the_standard_form_reads_back_as_itself() {
    let mut random = fastrand::Rng::with_seed(7);
    let forms = [
        "(Y) V SCC P",
        "Y (V) SCR P",
        "Y Supp (V) SCC P",
        "AIR Y Bom P",
        "Y INSC P",
        "V ITR P",
        "Y:DHC:P",
        "ILR V Cal P",
        "ILR Y (V) Ker P",
        "JT Y (V) SC P",
        "Y SCC OnLine Del P",
        "(Y) V SCC (Cri) P",
        "Y-TIOL-P-SC-CX",
    ];
    for form in forms.iter().cycle().take(400) {
        let piece = |letter: &str| match letter {
            "Y" => random.u16(1950..2026).to_string(),
            "V" => random.u16(1..40).to_string(),
            "P" => random.u16(1..1700).to_string(),
            other => other.into(),
        };
        let spaced = ["(", ")", ":", "-", " "]
            .iter()
            .fold(form.to_string(), |form, mark| form.replace(mark, &format!("|{mark}|")));
        let text: String = spaced.split('|').map(piece).collect();
        let first = citation(&text);
        let again = citation(&first.to_string());
        assert_eq!((again.to_string(), again.key()), (first.to_string(), first.key()), "{text}");
    }
}

#[test]
fn a_citation_outside_its_series_cannot_exist() {
    for (text, reason) in [
        ("(1961) 2 SCC 45", Some("SCC begins in 1969.")),
        ("(1985) 9 SCC 45", Some("SCC has no volume 9 for 1985.")),
        ("AIR 1942 SC 45", Some("AIR SC begins in 1950.")),
        ("(1966) 360 ITR 45", Some("ITR has no volume 360 for 1966.")),
        ("2031 INSC 4", Some("2031 is in the future.")),
        ("1995 Supp (4) SCC 45", None),
        ("AIR 1942 Bom 45", None),
        ("(2013) 22 ITR (Trib) 1", None),
    ] {
        assert_eq!(citation(text).impossibility(2026).as_deref(), reason, "{text}");
    }
}

#[test]
fn case_names_compare_across_spellings() {
    let name = CaseName::parse("K.V. Ramaswamy & Ors. v. State of Tamil Nadu");
    for (other, likeness, shares) in [
        ("K. V. RAMASWAMI VERSUS THE STATE OF TAMIL NADU", Likeness::Same, true),
        ("ramaswamy vs state of tamil nadu", Likeness::Same, true),
        ("K. V. Ramaswamy", Likeness::Shortened, true),
        ("State of Tamil Nadu v. Ramaswamy", Likeness::Different, true),
        ("Leela Nair v. State of Tamil Nadu", Likeness::Different, false),
    ] {
        let parsed = CaseName::parse(other);
        assert_eq!(
            (name.likeness(&parsed), name.shares_a_name(&parsed)),
            (likeness, shares),
            "{other}"
        );
    }
    assert_eq!(name.index_words(), CaseName::of_parties("RAMASWAMI", "STATE").index_words());
}

#[test]
fn an_act_is_found_by_any_name() {
    let found =
        |name| acts_named(name).iter().map(|act| (act.year, act.last_section)).collect::<Vec<_>>();
    assert_eq!(found("n.i. act"), [(Some(1881), Some(148))]);
    assert_eq!(found("Cr.P.C."), [(Some(1973), Some(484)), (Some(1898), Some(565))]);
    assert_eq!(found("the Companies Act, 1956"), [(Some(1956), Some(658))]);
    assert_eq!(found("Ferries Act"), []);
}

#[test]
fn typed_provisions_are_read() {
    for (typed, expected, past) in [
        ("s. 438 CrPC", "Section 438 @ Code of Criminal Procedure, 1973", None),
        ("bail 438 cr.p.c. granted", "Section 438 @ Code of Criminal Procedure, 1973", None),
        ("ipc 498a", "Section 498A @ Indian Penal Code, 1860", None),
        ("section 138 ni act", "Section 138 @ Negotiable Instruments Act, 1881", None),
        (
            "section 13(1)(d) of the prevention of corruption act",
            "Section 13(1)(d) @ Prevention of Corruption Act, 1988",
            None,
        ),
        ("order 7 rule 11", "Order VII Rule 11 @ Code of Civil Procedure, 1908", None),
        ("article 21", "Article 21 @ Constitution of India", None),
        ("section 438", "Section 438 @ ?", None),
        ("Section 612 IPC", "Section 612 @ Indian Penal Code, 1860", Some(511)),
        ("Section 520 CrPC", "Section 520 @ Code of Criminal Procedure", Some(484)),
        ("Article 412 of the Constitution", "Article 412 @ Constitution of India", Some(395)),
    ] {
        let found = provisions_in(typed);
        let [(_, own)] = &found[..] else { panic!("{typed}: {found:?}") };
        let statute = own.statute.as_deref().unwrap_or("?");
        assert_eq!((format!("{own} @ {statute}"), past_the_end(own)), (expected.into(), past));
    }
    assert_eq!(provisions_in("a delay of 438 days"), []);
}

#[test]
fn counterparts_go_both_ways_and_down_to_the_sub_section() {
    for (code, number, expected) in [
        ("IPC", "420", Some("318(4)")),
        ("IPC", "376", Some("64 65(1)")),
        ("IPC", "376(2)(n)", Some("64(2)(m)")),
        ("IPC", "377", Some("")),
        ("IPC", "612", None),
        ("BNS", "318(4)", Some("420")),
        ("BNS", "318", Some("415 417 418 420")),
        ("BNS", "65(1)", Some("376(2)(i) 376(3)")),
        ("BNS", "103(2)", Some("")),
        ("BNS", "111", Some("")),
        ("BNS", "358", Some("")),
        ("BNS", "359", None),
        ("CrPC", "156(3)", Some("175(3)")),
        ("CrPC", "161(3)", Some("180(3)")),
        ("CrPC", "439(2)", Some("483(3)")),
        ("BNSS", "193(9)", Some("173(8)")),
        ("BNSS", "175(4)", Some("")),
        ("Evidence Act", "65B(4)", Some("63(4)")),
        ("BSA", "22", Some("24 28 29")),
        ("Arms Act", "25", None),
    ] {
        let found = counterparts(&acts_named(code)[0].name, number);
        let numbers =
            found.map(|all| all.into_iter().map(|own| own.number).collect::<Vec<_>>().join(" "));
        assert_eq!(numbers.as_deref(), expected, "{code} {number}");
    }
}
