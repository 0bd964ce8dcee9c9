//! How inputs are read.

use std::path::PathBuf;

/// How inputs are read.
#[derive(Debug, Clone)]
pub struct Options {
    /// The column or JSON key that holds the judgment. By default `text`, or a usual synonym.
    pub text_column: Option<String>,
    /// The column or JSON key that names the judgment. By default `id`, or a usual synonym.
    pub id_column: Option<String>,
    /// Whether scanned pages go through Tesseract.
    pub ocr: bool,
    /// Canonical paths that are passed over when found in a folder, such as the run's own output.
    pub exclude: Vec<PathBuf>,
    /// Whether peshkar's own Parquet gives whole rows, for [`Item::json`](crate::Item::json).
    pub whole_rows: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            text_column: None,
            id_column: None,
            ocr: true,
            exclude: Vec::new(),
            whole_rows: false,
        }
    }
}
