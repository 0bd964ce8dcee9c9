//! The peshkar command.

fn main() {}
