//! The CRF, encoder, metrics and model file, through the public interface.

mod crf;
mod metrics;
mod tagger;
