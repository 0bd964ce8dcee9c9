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

#[test]
fn a_tar_cut_between_members_is_damaged_and_joined_ones_are_whole() {
    let (first, second) = (tar(&[("a.txt", b"One.")]), tar(&[("b.txt", b"Two.")]));
    assert_eq!(all("x", &first[..1024]), ["x!a.txt=One.", "x!damaged"]);
    assert_eq!(all("x", [first, second].concat()), ["x!a.txt=One.", "x!b.txt=Two."]);
}

#[test]
fn a_link_in_an_archive_gives_its_targets_text() {
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(4);
    archive.append_data(&mut header, "./2020/a.txt", &b"One."[..]).unwrap();
    for (kind, name, target) in [
        (tar::EntryType::Link, "b.txt", "./2020/a.txt"),
        (tar::EntryType::Symlink, "2021/c.txt", "../2020/a.txt"),
        (tar::EntryType::Symlink, "d.txt", "gone.txt"),
    ] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(0);
        archive.append_link(&mut header, name, target).unwrap();
    }
    let nested = zip(&[("t", &gzip(&archive.into_inner().unwrap()))]);
    let expected =
        ["x!t!2020/a.txt=One.", "x!t!b.txt=One.", "x!t!2021/c.txt=One.", "x!t!d.txt!unsupported"];
    assert_eq!(all("x", nested), expected);
}

#[test]
fn a_zip_that_windows_packed_with_deflate64_is_read() {
    // A short text is packed the same by both methods, so only the method's number differs.
    let mut archive = zip(&[("a.txt", b"The appeal is allowed.")]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (archive[8], archive[directory + 10]) = (9, 9);
    assert_eq!(all("x", archive), ["x!a.txt=The appeal is allowed."]);
}

#[test]
fn a_zip_whose_files_share_a_name_says_so() {
    let mut archive = zip(&[("a.txt", b"One."), ("b.txt", b"Two.")]);
    while let Some(at) = archive.windows(5).position(|bytes| bytes == b"b.txt") {
        archive[at] = b'a';
    }
    assert_eq!(all("x", archive)[1..], ["x!damaged"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_keep_apart() {
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    for name in [b"r\xe8.txt", b"r\xe9.txt"] {
        fs::write(folder.path().join(std::ffi::OsStr::from_bytes(name)), "Heard.").unwrap();
    }
    let ids = inputs(vec![folder.path().into()], &Options::default()).map(|item| item.id());
    let names: Vec<_> = ids.map(|id| id.rsplit('/').next().unwrap().to_owned()).collect();
    assert_eq!(names, ["r%E8.txt", "r%E9.txt"]);
}

#[test]
fn wildcards_are_expanded_where_the_shell_did_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["[2020] b.txt", "[2020] a.txt", "c.pdf", "~$a.txt"] {
        fs::write(path(name), "Heard.").unwrap();
    }
    let found = peshkar_read::expand_wildcards(["*.txt", "[2020] ?.txt", "*.doc"].map(path).into());
    let (a, b) = ("[2020] a.txt", "[2020] b.txt");
    assert_eq!(found, [a, b, a, b, "*.doc"].map(path));
}
