use std::fs;

use peshkar_read::{Options, inputs, limits};

use crate::fixtures::{all, docx, gzip, summary, tar, zip};

#[test]
fn folders_are_read_in_order_without_litter_or_the_output() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().canonicalize().unwrap();
    for name in
        ["b.txt", "a/z.txt", ".DS_Store", "~$b.docx", "c.html", "c_files/site.js", "out.jsonl"]
    {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), "Heard.").unwrap();
    }
    let options = Options { exclude: vec![folder.join("out.jsonl")], ..Options::default() };
    let found = summary(inputs(vec![folder.join("missing"), folder.clone()], &options));
    let found: Vec<_> =
        found.iter().map(|line| line[folder.as_os_str().len() + 1..].replace('\\', "/")).collect();
    assert_eq!(found, ["missing!io", "a/z.txt=Heard.", "b.txt=Heard.", "c.html=Heard."]);

    let batch = inputs(vec![folder], &Options::default());
    assert_eq!(batch.progress().total_bytes(), Some(24));
    assert_eq!(batch.map(|item| item.position()).collect::<Vec<_>>(), [6, 12, 18, 24]);
}

#[test]
fn archives_nest_and_a_bad_member_costs_only_itself() {
    let word = docx("<w:p><w:r><w:t>Word.</w:t></w:r></w:p>", &[]);
    let rows = zstd::encode_all(&b"{\"text\": \"Row.\"}\n"[..], 1).unwrap();
    let inner = zip(&[("w.docx", &word), ("__MACOSX/._w.docx", b"\0"), ("r.zst", &rows)]);
    let outer = gzip(&tar(&[
        ("./z.txt", b"Same."),
        ("bad.pdf", b""),
        ("in.zip", &inner),
        ("a.txt", b"Same."),
    ]));
    assert_eq!(
        all("x", outer),
        [
            "x!z.txt=Same.",
            "x!bad.pdf!empty",
            "x!in.zip!w.docx=Word.",
            "x!in.zip!r.zst:1=Row.",
            "x!a.txt=Same."
        ]
    );
}

#[test]
fn a_truncated_archive_never_passes_a_cut_file_as_whole() {
    let archive = tar(&[("a.txt", b"Whole."), ("b.txt", b"The appeal is not allowed.")]);
    assert_eq!(all("x", &archive[..1536 + 13]), ["x!a.txt=Whole.", "x!b.txt!damaged", "x!damaged"]);
    let packed = gzip(b"The appeal is not allowed.");
    assert_eq!(all("x", &packed[..packed.len() - 10]), ["x!damaged"]);
    assert_eq!(all("x", &zip(&[("a.txt", b"Whole.")])[..40]), ["x!damaged"]);
}

#[test]
fn limits_refuse_what_is_past_them() {
    let nested = |depth| (0..depth).fold(b"Heard.".to_vec(), |bytes, _| gzip(&bytes));
    assert_eq!(all("x", nested(limits::ARCHIVE_DEPTH)), ["x=Heard."]);
    assert_eq!(all("x", nested(limits::ARCHIVE_DEPTH + 1)), ["x!too_large"]);
    let megabyte = zstd::encode_all(&[b'a'; 1 << 20][..], 1).unwrap();
    assert_eq!(all("x", megabyte.repeat(100)), ["x!too_large"]);
}

#[test]
fn an_archive_that_unpacks_without_end_is_stopped() {
    let mut header = tar::Header::new_gnu();
    header.set_path(".filler").unwrap();
    header.set_size(1 << 40);
    header.set_cksum();
    let zeros = zstd::encode_all(&vec![0; 16 << 20][..], 1).unwrap();
    let bomb = [zstd::encode_all(&header.as_bytes()[..], 1).unwrap(), zeros.repeat(200)].concat();
    assert_eq!(all("x", bomb), ["x!too_large"]);
}
