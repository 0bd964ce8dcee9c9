//! The document as JSON, with offsets in code points.
