//! The case card, authorities and brief of a labelled judgment.
