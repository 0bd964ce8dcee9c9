//! `.doc`, `.rtf` and `.odt` files into `.docx`, through an installed LibreOffice.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::process::Command;

use memchr::memmem;

use crate::limits;
use crate::problem::{Problem, Result};
use crate::program::{self, Ending};

const PROGRAMS: [&str; 4] = [
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.com",
];

/// The file runs no macro and fetches nothing that it links to.
const SETTINGS: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"#;

/// Where a `.doc` file's header says that it needs a password.
const LOCK_FLAG_BYTE: usize = 11;

pub(crate) const RICH_TEXT: &[u8] = b"{\\rtf";
pub(crate) const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn to_docx(bytes: &[u8]) -> Result<Vec<u8>> {
    let (extension, filter) = format(bytes)?;
    let folder = tempfile::tempdir()?;
    let (input, profile) =
        (folder.path().join(format!("in.{extension}")), folder.path().join("profile"));
    std::fs::write(&input, bytes)?;
    // A profile of its own lets it run beside the user's LibreOffice, and beside other copies.
    std::fs::create_dir_all(profile.join("user"))?;
    std::fs::write(profile.join("user/registrymodifications.xcu"), SETTINGS)?;
    for name in PROGRAMS {
        let mut command = Command::new(name);
        command.arg(format!("-env:UserInstallation={}", file_url(&profile)));
        command.args(["--headless", "--norestore", &format!("--infilter={filter}")]);
        command.args(["--convert-to", "docx", "--outdir"]).arg(folder.path()).arg(&input);
        return match program::run(&mut command, limits::CONVERSION_TIME) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            Err(error) => Err(error.into()),
            Ok(Ending::TooSlow) => {
                Err(Problem::new("timeout", "LibreOffice took too long over it"))
            }
            Ok(_) => std::fs::read(input.with_extension("docx")).map_err(|_| {
                Problem::damaged(&format!(".{extension} file"), "LibreOffice Writer cannot open it")
            }),
        };
    }
    let message = format!(
        "it is a .{extension} file; save it as .docx, or install LibreOffice and put `soffice` on the PATH"
    );
    Err(Problem::new("unsupported", message))
}

/// The file's extension, and LibreOffice's filter for it.
fn format(bytes: &[u8]) -> Result<(&'static str, &'static str)> {
    if bytes.starts_with(RICH_TEXT) {
        // LibreOffice would read a cut file as far as it goes.
        let count = |sign: &[u8]| memmem::find_iter(bytes, sign).count();
        let is_open = count(b"{") - count(b"\\{") > count(b"}") - count(b"\\}") + count(b"\\\\}")
            && count(b"\\bin") == 0;
        if is_open {
            Err(Problem::damaged(".rtf file", "its end is missing"))
        } else {
            Ok(("rtf", "Rich Text Format"))
        }
    } else if !bytes.starts_with(COMPOUND_FILE) {
        let archive = zip::ZipArchive::new(std::io::Cursor::new(bytes))?;
        let is_plain = archive.index_for_name("content.xml").is_some();
        if is_plain { Ok(("odt", "writer8")) } else { Err(Problem::encrypted(".odt file")) }
    } else {
        check_compound_file(bytes).map(|()| ("doc", "MS Word 97"))
    }
}

/// Excel's old files and Word's locked ones are compound files too.
fn check_compound_file(bytes: &[u8]) -> Result<()> {
    let damaged = |error| Problem::damaged(".doc file", error);
    let mut file = cfb::CompoundFile::open(std::io::Cursor::new(bytes)).map_err(damaged)?;
    if file.is_stream("EncryptedPackage") {
        return Err(Problem::encrypted("Word file"));
    } else if !file.is_stream("WordDocument") {
        let message = "it is an old Office file with no Word document in it; save a sheet as CSV";
        return Err(Problem::new("unsupported", message));
    }
    let mut text = Vec::new();
    file.open_stream("WordDocument")
        .and_then(|mut own| own.read_to_end(&mut text))
        .map_err(damaged)?;
    let is_locked = text.get(LOCK_FLAG_BYTE).is_some_and(|flags| flags & 1 == 1);
    if is_locked { Err(Problem::encrypted("Word file")) } else { Ok(()) }
}

fn file_url(path: &Path) -> String {
    let path = path.to_string_lossy().replace('\\', "/");
    let escaped = path.trim_start_matches('/').bytes().map(|byte| match byte {
        b'/' | b':' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    format!("file:///{}", escaped.collect::<String>())
}
