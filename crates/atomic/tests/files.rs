//! What a reader finds on disk after a write.

use std::fs;
use std::io::{self, Read, Write};

use peshkar_atomic::{Draft, remove_abandoned, write};

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the source broke"))
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    write(&path, &b"old"[..]).unwrap();
    write(&path, b"new".chain(Broken)).unwrap_err();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_outlast_a_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("a"), folder.path().join("link"));
    peshkar_atomic::write_private(&path, &b"old"[..]).unwrap();
    symlink(&path, &link).unwrap();
    write(&link, &b"new"[..]).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn a_private_file_is_private_even_in_place_of_a_public_one() {
    use std::os::unix::fs::PermissionsExt;

    let root = tempfile::tempdir().unwrap();
    let (folder, path) = (root.path().join("store"), root.path().join("store/a"));
    peshkar_atomic::create_private_folder(&folder).unwrap();
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    peshkar_atomic::write_private(&path, &b"new"[..]).unwrap();
    let modes = [folder, path].map(|path| path.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o700, 0o600]);
}

#[test]
fn finished_work_is_kept_when_its_name_cannot_be_had() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cases.csv");
    fs::write(folder.path().join("cases.new.csv"), "earlier").unwrap();
    let draft = Draft::partial(&path).unwrap();
    draft.file().write_all(b"work").unwrap();
    fs::create_dir(&path).unwrap();
    assert!(draft.commit().unwrap_err().to_string().ends_with("cases.new2.csv"));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(["cases.new.csv", "cases.new2.csv"].map(read), ["earlier", "work"]);
}

/// Clears the folder in the middle of a write.
struct Clearing<'a>(&'a std::path::Path);

impl Read for Clearing<'_> {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        remove_abandoned(self.0).map(|()| 0)
    }
}

#[test]
fn what_a_kill_left_is_removed_and_a_write_in_progress_is_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".tmpAb12Cd"), "half a judgment").unwrap();
    write(&folder.path().join("a"), b"new".chain(Clearing(folder.path()))).unwrap();
    let names: Vec<_> = folder.path().read_dir().unwrap().map(|e| e.unwrap().file_name()).collect();
    assert_eq!(names, ["a"]);
}
