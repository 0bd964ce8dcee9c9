//! Reads judgments from PDF, Word, HTML, text, tables and archives.
