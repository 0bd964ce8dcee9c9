//! The peshkar command.
