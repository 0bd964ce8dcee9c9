use std::fs;
use std::path::{Path, PathBuf};

use peshkar::Outcome;
use peshkar_library::{Error, Key, Library, Prepared, Search};

use crate::{analysed, example, examples, found, library_of};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Whether a word is anywhere on disk, as it is or compressed.
fn is_on_disk(library: &Library, word: &str) -> bool {
    files(library.folder()).iter().any(|path| {
        let bytes = fs::read(path).unwrap();
        let is_packed = path.extension().is_some_and(|extension| extension == "zst");
        let bytes = if is_packed { zstd::decode_all(bytes.as_slice()).unwrap() } else { bytes };
        String::from_utf8_lossy(&bytes).to_lowercase().contains(word)
    })
}

#[test]
fn a_missing_library_is_empty_and_is_not_made_by_reading() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(folder.path().join("none"));
    assert_eq!(library.search(&Search::of("bail")).unwrap().total, 0);
    assert_eq!(library.remove(&[Key::of(&example("nair"))]).unwrap(), 0);
    assert!(!library.folder().exists());
}

#[test]
fn a_judgment_is_kept_once_in_whatever_print() {
    let nair = example("nair");
    let rewrapped = analysed("copy", &nair.text.replace(". ", ".\r\n"));
    let stamped =
        analysed("stamped", &format!("{}\nTrue copy, issued by the Registry.", nair.text));
    let (_folder, library) = library_of(&[nair.clone(), rewrapped.clone(), stamped.clone()]);
    for again in [&nair, &rewrapped, &stamped] {
        let added = library.add(again).unwrap();
        assert_eq!((added.new, added.key), (false, Key::of(&nair)));
    }
    assert_eq!(library.original(Key::of(&nair)).unwrap().precedents, nair.precedents);
}

#[test]
fn the_same_order_for_another_party_is_another_judgment_even_under_one_id() {
    let other =
        analysed("pillai", &example("pillai").text.replace("SURESH PILLAI", "BIJU VARGHESE"));
    let (_folder, library) = library_of(&[example("pillai")]);
    assert!(library.add(&other).unwrap().new);
    assert!(matches!(library.find("pillai"), Err(Error::Ambiguous { .. })));
}

#[test]
fn a_changed_file_takes_its_old_place() {
    let (_folder, library) = examples();
    library
        .add(&analysed("thomas", &example("thomas").text.replace("bakery", "pharmacy")))
        .unwrap();
    assert_eq!(found(&library, Search::of("pharmacy")), "thomas");
    library.rebuild(|_| {}).unwrap();
    assert_eq!(found(&library, Search::of("landlord")), "thomas");
}

#[test]
fn a_correction_is_what_searches_see_even_after_a_rebuild() {
    let (_folder, library) = examples();
    let mut corrected = example("thomas");
    let key = Key::of(&corrected);
    corrected.case.outcome = Some(Outcome::Remanded);
    library.edit().unwrap().save_review(key, b"mine", Some(&corrected)).unwrap();
    fs::remove_dir_all(library.folder().join("index")).unwrap();
    assert!(matches!(library.info(), Err(Error::Index(_))));
    assert!(library.rebuild(|_| {}).unwrap().is_empty());

    let remanded = Search { outcomes: vec![Outcome::Remanded], ..Search::default() };
    assert_eq!(found(&library, remanded.clone()), "thomas");
    assert_eq!(library.review(key).unwrap().unwrap(), b"mine");
    assert_eq!(library.original(key).unwrap().case.outcome, Some(Outcome::Dismissed));
    library.edit().unwrap().save_review(key, b"undone", None).unwrap();
    assert_eq!((found(&library, remanded), library.size().unwrap()), (String::new(), 5));
}

#[test]
fn a_removal_leaves_nothing_on_disk() {
    let (_folder, library) = examples();
    let thomas = example("thomas");
    library.edit().unwrap().save_review(Key::of(&thomas), b"shenoy", Some(&thomas)).unwrap();
    assert!(is_on_disk(&library, "shenoy"));
    assert_eq!(library.remove(&[Key::of(&thomas), Key::of(&example("nair"))]).unwrap(), 2);
    assert!(!is_on_disk(&library, "shenoy") && !is_on_disk(&library, "cashier"));
    library.rebuild(|_| {}).unwrap();
    assert_eq!(found(&library, Search::of("court")), "dsouza khan pillai");
}

#[test]
fn what_was_not_committed_is_lost_and_nothing_else() {
    let (_folder, library) = library_of(&[example("nair")]);
    let mut editor = library.edit().unwrap();
    editor.add(Prepared::new(&example("thomas"), "").unwrap()).unwrap();
    assert_eq!(found(&library, Search::default()), "nair");
    drop(editor);
    assert!(library.add(&example("thomas")).unwrap().new);
    assert_eq!(found(&library, Search::default()), "nair thomas");
}

#[test]
fn a_pack_that_a_kill_left_unindexed_is_taken_in() {
    let (_folder, library) = library_of(&[example("nair")]);
    let (_other, donor) = library_of(&[example("thomas")]);
    let pack = files(&donor.folder().join("judgments")).remove(0);
    let name = pack.file_name().unwrap().to_str().unwrap();
    fs::copy(&pack, library.folder().join("judgments").join(name)).unwrap();
    let journal = format!(
        r#"{{"pack":{},"replaced":[],"removed":[],"corrected":[]}}"#,
        &name[..name.find('.').unwrap()]
    );
    fs::write(library.folder().join("unfinished.json"), journal).unwrap();
    assert!(!library.add(&example("thomas")).unwrap().new);
    assert_eq!(found(&library, Search::default()), "nair thomas");
}

#[test]
fn a_damaged_judgment_costs_no_other() {
    let (_folder, library) = examples();
    let pack = files(&library.folder().join("judgments")).remove(0);
    let mut bytes = fs::read(&pack).unwrap();
    bytes[200..210].fill(7);
    fs::write(&pack, bytes).unwrap();
    assert_eq!(library.rebuild(|_| {}).unwrap().len(), 1);
    assert_eq!(found(&library, Search::default()), "dsouza khan pillai thomas");
}

#[test]
fn searches_go_on_while_threads_add() {
    let (_folder, library) = library_of(&[example("thomas")]);
    std::thread::scope(|scope| {
        let add = |thread: usize| {
            let library = &library;
            scope.spawn(move || {
                for n in 0..6 {
                    library
                        .add(&analysed(
                            &format!("{thread}-{n}"),
                            &format!("Plot {thread}x{n} is sold."),
                        ))
                        .unwrap();
                }
            })
        };
        let adders = [0, 1].map(add);
        while !adders.iter().all(|adder| adder.is_finished()) {
            assert_eq!(found(&library, Search::of("bakery")), "thomas");
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    });
    assert_eq!(library.size().unwrap(), 13);
}

#[test]
fn a_later_version_is_refused_and_a_strangers_folder_is_left_alone() {
    let (folder, library) = examples();
    fs::write(library.folder().join("library.json"), r#"{"version": 2}"#).unwrap();
    assert!(matches!(library.add(&example("nair")), Err(Error::Version { found: 2, .. })));

    fs::create_dir_all(folder.path().join("index")).unwrap();
    fs::write(folder.path().join("index/notes.txt"), "mine").unwrap();
    for _ in 0..2 {
        assert!(Library::open(folder.path()).add(&example("nair")).is_err());
    }
    assert!(folder.path().join("index/notes.txt").exists());
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_it() {
    use std::os::unix::fs::PermissionsExt;

    let (_folder, library) = examples();
    library.remove(&[Key::of(&example("nair"))]).unwrap();
    for path in files(library.folder()).iter().map(PathBuf::as_path).chain([library.folder()]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o77, 0, "{path:?}");
    }
}
