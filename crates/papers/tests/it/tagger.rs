use peshkar::{Dataset, Document, Entity, Labelled, Model, Task};

use crate::{NAMES, analyzer, file_key, train};

fn marked(text: String, entities: &[(&str, &str)]) -> Labelled {
    let entity = |&(words, label): &(&str, &str)| {
        let start = text.find(words).unwrap();
        Entity { span: start..start + words.len(), label: label.into(), confidence: 1.0 }
    };
    Labelled::new(Document {
        entities: entities.iter().map(entity).collect(),
        text,
        ..Document::default()
    })
}

pub fn entities() -> Dataset {
    let mut documents = Vec::new();
    for name in NAMES.iter().cycle().take(24) {
        let text = format!("Then {name} deposed before the Bench of Kochi today.");
        documents.push(marked(text, &[(name, "WITNESS"), ("Bench of Kochi", "COURT")]));
        documents.push(marked(format!("{name} bought land near a market."), &[(name, "WITNESS")]));
    }
    let rare = [("zq", "DATE"), ("zr", "ORG"), ("zs", "CASE_NUMBER")];
    documents.push(marked("zq zr zs".into(), &rare));
    Dataset { task: Task::Entities, documents }
}

fn found(model: &Model, text: &str) -> Vec<String> {
    let document = analyzer(model).analyze_text(text);
    document
        .entities
        .iter()
        .map(|entity| format!("{} {}", entity.label, document.slice(&entity.span)))
        .collect()
}

#[test]
fn both_trainers_find_unseen_names_and_restore_inner_stop_words() {
    let text = "Then Zoë Iyer deposed before the Bench of Kochi today.";
    for trainer in ["passive-aggressive", "l2-sgd"] {
        let model = train(&entities(), &format!("base = 'loutal-crf'\ntrainer.kind = '{trainer}'"))
            .unwrap();
        assert_eq!(found(&model, text), ["WITNESS Zoë Iyer", "COURT Bench of Kochi"], "{trainer}");
        assert_eq!(found(&model, " . the "), [""; 0]);

        let analyzer = analyzer(&model);
        let why = analyzer
            .explain(&analyzer.analyze_text(text), text.find("Kochi").unwrap())
            .entity
            .unwrap();
        assert!(why.label == "COURT" && why.margin > 0.0);
        let sum: f32 = why.contributions.iter().map(|part| part.weight).sum();
        assert!((sum - why.margin).abs() < 1e-3, "{why:?}");
        assert!(
            why.contributions.iter().any(|it| it.feature == "form 'deposed', 1 before"),
            "{why:?}"
        );
    }
}

#[test]
fn each_pattern_has_its_own_switch() {
    let text = "bought land near Crl.A. No. 12 of 2019 on 3rd April, 2020 or 4.5.2020 but not 4.5/2020 near NTPC market";
    let spans = |keys: &str| {
        let mut data = entities();
        data.documents.push(marked(format!("Meera Rao {text}"), &[("Meera Rao", "WITNESS")]));
        found(
            &train(&data, &format!("base = 'loutal-crf'\n[patterns]\n{keys}")).unwrap(),
            &format!("Meera Rao {text}"),
        )[1..]
            .to_vec()
    };
    assert_eq!(spans(""), [""; 0]);
    assert_eq!(spans("date = true"), ["DATE 3rd April, 2020", "DATE 4.5.2020"]);
    assert_eq!(spans("case_number = true"), ["CASE_NUMBER Crl.A. No. 12 of 2019"]);
    assert_eq!(spans("date = true\ncapitals = true\nwhole_tokens = true"), ["ORG NTPC"]);
}

#[test]
fn any_attribute_of_a_conllu_file_can_decide_a_label() {
    // Only the file knows which word is the animal. It is saved as Windows saves it.
    let words = [("dhole", "teak"), ("sal", "gaur"), ("chital", "neem"), ("peepal", "nilgai")];
    let mut conllu = String::from("\u{feff}");
    let mut documents = Vec::new();
    for (index, (first, second)) in words.into_iter().enumerate() {
        let kinds = if index % 2 == 0 { ["animal", "tree"] } else { ["tree", "animal"] };
        let line =
            |id: &str, form, kind| format!("{id}\t{form}\t_\t_\t_\t_\t0\t_\t_\tKind={kind}\r\n");
        let contraction =
            [line("2-3", "don’t", ""), line("2", "do", "verb"), line("3", "n’t", "verb")].concat();
        conllu += &format!(
            "# newdoc\r\n{}{contraction}{}\r\n",
            line("1", first, kinds[0]),
            line("4", second, kinds[1])
        );
        documents.push(marked(
            format!("{first}  don’t\n{second}"),
            &[([first, second][index % 2], "ANIMAL")],
        ));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, conllu).unwrap();
    let keys = format!(
        "base = 'loutal-crf'\nattributes = ['Kind']\nlandmarks = false\n{}",
        file_key("conllu", file.path())
    );

    let model =
        train(&Dataset { task: Task::Entities, documents: documents[..3].into() }, &keys).unwrap();
    assert_eq!(found(&model, "peepal don’t nilgai"), ["ANIMAL nilgai"]);
    let refusal = train(&entities(), &keys).unwrap_err().to_string();
    assert!(
        refusal.contains("no document in it spells the text that opens \"Then Meera Rao"),
        "{refusal}"
    );
    std::fs::write(&file, "# newdoc\n1 dhole\n").unwrap();
    assert!(train(&entities(), &keys).unwrap_err().to_string().contains("line 2 does not have"));
}
