use std::fs;
use std::path::Path;

use peshkar_classify::encoder::Encoder;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;

/// Writes a one-layer BERT of width 4. Its weights follow a formula, so that sentence-transformers
/// can load the same model.
fn write_encoder(folder: &Path) {
    let module = |path, class| json!({ "path": path, "type": format!("sentence_transformers.models.{class}") });
    let vocab =
        json!({ "[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "appeal": 3, "##s": 4, "fail": 5, ".": 6 });
    let config = json!({
        "model_type": "bert", "hidden_act": "gelu", "hidden_size": 4, "intermediate_size": 8, "vocab_size": 7,
        "num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 8, "type_vocab_size": 1,
        "layer_norm_eps": 1e-12,
    });
    fs::create_dir(folder.join("pool")).unwrap();
    for (name, content) in [
        (
            "modules.json",
            json!([
                module("", "Transformer"),
                module("pool", "Pooling"),
                module("unit", "Normalize")
            ]),
        ),
        (
            "pool/config.json",
            json!({ "pooling_mode_mean_tokens": true, "pooling_mode_cls_token": false }),
        ),
        ("sentence_bert_config.json", json!({ "max_seq_length": 8 })),
        (
            "tokenizer.json",
            json!({ "normalizer": { "lowercase": true }, "model": { "vocab": vocab } }),
        ),
        ("config.json", config),
    ] {
        fs::write(folder.join(name), content.to_string()).unwrap();
    }

    let tables = [("word", 7), ("position", 8), ("token_type", 1)];
    let mut shapes = tables
        .map(|(name, rows)| (format!("embeddings.{name}_embeddings.weight"), vec![rows, 4]))
        .to_vec();
    for (name, shape) in [
        ("embeddings.LayerNorm", vec![4]),
        ("encoder.layer.0.attention.self.query", vec![4, 4]),
        ("encoder.layer.0.attention.self.key", vec![4, 4]),
        ("encoder.layer.0.attention.self.value", vec![4, 4]),
        ("encoder.layer.0.attention.output.dense", vec![4, 4]),
        ("encoder.layer.0.attention.output.LayerNorm", vec![4]),
        ("encoder.layer.0.intermediate.dense", vec![8, 4]),
        ("encoder.layer.0.output.dense", vec![4, 8]),
        ("encoder.layer.0.output.LayerNorm", vec![4]),
    ] {
        shapes
            .extend([(format!("{name}.bias"), vec![shape[0]]), (format!("{name}.weight"), shape)]);
    }
    let bytes = |(name, shape): &(String, Vec<usize>)| -> Vec<u8> {
        let value = |index: usize| ((index + name.len()).pow(2) % 17) as f32 / 8.0 - 1.0;
        (0..shape.iter().product()).flat_map(|index| value(index).to_le_bytes()).collect()
    };
    let data: Vec<_> = shapes.iter().map(bytes).collect();
    let view = |(name, shape): (String, _), data| {
        (name, TensorView::new(Dtype::F32, shape, data).unwrap())
    };
    let tensors = shapes.into_iter().zip(&data).map(|(named, data)| view(named, data));
    safetensors::serialize_to_file(tensors, None, &folder.join("model.safetensors")).unwrap();
}

#[test]
fn a_folder_gives_the_vectors_that_transformers_gives() {
    let folder = tempfile::tempdir().unwrap();
    write_encoder(folder.path());
    let encoder = Encoder::open(folder.path().to_str().unwrap()).unwrap();
    let long = "fail ".repeat(50);
    let vectors = encoder.encode(&[
        &long,
        "Appeals fail.",
        "appéal\u{AD}s\nFAIL .",
        "fail fail fail fail fail fail",
    ]);
    for (found, expected) in vectors.row(1).iter().zip([0.06985, 0.95594, -0.23459, 0.16209]) {
        assert!((found - expected).abs() < 1e-4, "{:?}", vectors.row(1));
    }
    assert_eq!(vectors.row(1), vectors.row(2));
    assert_eq!(vectors.row(0), vectors.row(3));
}

#[test]
fn a_damaged_folder_or_a_wrong_name_is_named() {
    let folder = tempfile::tempdir().unwrap();
    write_encoder(folder.path());
    fs::write(folder.path().join("model.safetensors"), "cut short").unwrap();
    let refusal = |name: &str| Encoder::open(name).err().unwrap().to_string();
    assert!(refusal(folder.path().to_str().unwrap()).contains("model.safetensors: "));
    assert!(refusal("./no-such-folder").contains("neither a folder nor a Hugging Face name"));
}

#[test]
fn the_limit_may_stand_in_the_tokenizers_settings() {
    let folder = tempfile::tempdir().unwrap();
    write_encoder(folder.path());
    fs::write(folder.path().join("sentence_bert_config.json"), "{}").unwrap();
    let is_cut = |limit: f64| {
        let settings = json!({ "model_max_length": limit }).to_string();
        fs::write(folder.path().join("tokenizer_config.json"), settings).unwrap();
        let encoder = Encoder::open(folder.path().to_str().unwrap()).unwrap();
        let vectors = encoder.encode(&["appeal fail", "appeal fail ."]);
        vectors.row(0) == vectors.row(1)
    };
    assert!(is_cut(4.0) && !is_cut(1e30));
}
