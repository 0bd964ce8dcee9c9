//! peshkar's default model of BUILD roles. A crate holds at most 10 MB, so the models take several.

/// The bytes of `build.model`.
pub static BUILD: &[u8] = peshkar_learn::include_model!("../models/build.model");
