//! A folder as the output, with a file for each result.

use std::collections::HashMap;
use std::fs;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use peshkar_atomic::Draft;
use peshkar_write::{Options, Record, Writer};
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;
use crate::guard::Protected;

/// With a count and an extension, a name stays under the 255 bytes that file systems allow.
const NAME_BYTES: usize = 200;

/// Windows takes these for devices, whatever the extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub(crate) struct Folder {
    path: PathBuf,
    options: Options,
    /// Each input as it was named, and whether it is a folder.
    inputs: HashMap<String, bool>,
    protected: Protected,
    /// How often each name has been given, by its hash in small letters.
    given: HashMap<u64, u32>,
}

impl Folder {
    pub fn new(path: &Path, options: Options, inputs: &[PathBuf], protected: Protected) -> Self {
        let named = |input: &PathBuf| (input.to_string_lossy().into_owned(), input.is_dir());
        let inputs = inputs.iter().map(named).collect();
        Self { path: path.into(), options, inputs, protected, given: HashMap::new() }
    }

    /// A failure's notice never takes the place of a file that is there.
    pub fn write(&mut self, id: &str, record: Record, has_failed: bool) -> Result<(), Error> {
        let path = self.free_path(&self.name_of(id));
        if has_failed && path.exists() {
            return Ok(());
        }
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            let draft = Draft::new(&path)?;
            let mut writer = Writer::new(BufWriter::new(draft.file()), &self.options)?;
            writer.write(record)?;
            drop(writer.finish()?);
            draft.commit()
        };
        write().map_err(Error::writing(Some(&path)))
    }

    fn free_path(&mut self, name: &str) -> PathBuf {
        let mut candidate = name.to_owned();
        loop {
            let key = |name: &str| xxh3_64(name.to_lowercase().as_bytes());
            let is_new = !self.given.contains_key(&key(&candidate));
            self.given.entry(key(&candidate)).or_insert(1);
            let path = self.path.join(format!("{candidate}.{}", self.options.format.extension()));
            if is_new && !self.protected.holds(&path) {
                return path;
            }
            let count = self.given.entry(key(name)).and_modify(|count| *count += 1).or_default();
            candidate = format!("{name}-{count}");
        }
    }

    /// The path under the input's own folder, without its extension. An archive becomes a folder.
    fn name_of(&self, id: &str) -> String {
        let cuts = id.match_indices(['/', '\\', '!', ':', '#']).flat_map(|(at, _)| [at, at + 1]);
        let input =
            cuts.chain([id.len()]).find_map(|end| Some((end, *self.inputs.get(&id[..end])?)));
        let start = match input {
            None => return safe(id),
            Some((end, true)) => end,
            Some((end, false)) => id[..end].rfind(std::path::is_separator).map_or(0, |at| at + 1),
        };
        let parts = id[start..].split(['/', '\\', '!']).filter(|part| !part.is_empty());
        let parts: Vec<_> = parts.map(|part| safe(&without_extension(part))).collect();
        if parts.is_empty() { safe("") } else { parts.join("/") }
    }
}

/// `rao.pdf#2` gives `rao#2`, and `rows.csv:3` gives `rows:3`. `W.P.12` has no extension.
fn without_extension(name: &str) -> String {
    let Some((stem, rest)) = name.rsplit_once('.') else { return name.into() };
    let (extension, mark) = rest.split_at(rest.find([':', '#']).unwrap_or(rest.len()));
    let is_extension = (2..=7).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_extension { format!("{stem}{mark}") } else { name.into() }
}

/// One part of a path that every system accepts, and that cannot lead out of its folder.
fn safe(name: &str) -> String {
    let name = name.replace(|char: char| char.is_control() || r#"/\:*?"<>|#"#.contains(char), "-");
    let name = name[..name.floor_char_boundary(NAME_BYTES)].trim_matches(['.', ' ', '-']);
    let stem =
        name.split('.').next().unwrap_or(name).trim_end_matches(|c: char| c.is_ascii_digit());
    match name {
        "" => "judgment".into(),
        _ if DEVICES.iter().any(|device| device.eq_ignore_ascii_case(stem)) => format!("_{name}"),
        _ => name.into(),
    }
}
