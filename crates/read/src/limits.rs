//! The largest inputs that are read. Anything past a limit is refused as `too_large`.

use std::time::Duration;

/// One PDF, Word, HTML or image file. Archives and tables may be of any size.
pub const FILE_BYTES: u64 = 512 << 20;

/// The text of one judgment, or one row of a table. A thousand pages are about 2 MB.
pub const TEXT_BYTES: u64 = 64 << 20;

/// The pages of one PDF.
pub const PAGES: usize = 20_000;

/// The dots of one picture. A phone's photograph has 12 to 110 million.
pub const PICTURE_DOTS: u64 = 220_000_000;

/// Layers of archive and compression round a file. A `.tar.gz` is two.
pub const ARCHIVE_DEPTH: usize = 8;

/// An archive may unpack to this many bytes, and [`EXPANSION_RATIO`] times its size besides.
pub const EXPANSION_BYTES: u64 = 2 << 30;

/// See [`EXPANSION_BYTES`]. Judgments compress by less than 10 times.
pub const EXPANSION_RATIO: u64 = 200;

/// How long one page of a PDF may take to read before the file is given up as `timeout`.
pub const PAGE_TIME: Duration = Duration::from_secs(20);

/// How long Tesseract may take over one page.
pub const OCR_PAGE_TIME: Duration = Duration::from_secs(180);

/// How long LibreOffice may take over a `.doc`, `.rtf` or `.odt` file.
pub const CONVERSION_TIME: Duration = Duration::from_secs(180);

/// The documents embedded in one Word file. Each of those may embed a sixteenth as many.
pub const EMBEDDED_DOCUMENTS: usize = 255;

/// The drawing instructions of one PDF page, once unpacked.
pub const PAGE_CONTENT_BYTES: u64 = 128 << 20;
