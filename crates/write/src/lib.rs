//! Writes analysed judgments as reports, JSON and tables.
