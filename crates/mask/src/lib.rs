//! Copies of a judgment with private people masked.
