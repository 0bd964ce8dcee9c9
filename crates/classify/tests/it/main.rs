//! The classifiers and their parts, through the public interface.

mod classifiers;
#[cfg(feature = "encoders")]
mod encoder;
mod mixup;
mod tfidf;
