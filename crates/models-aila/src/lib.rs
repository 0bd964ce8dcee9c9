//! peshkar's default model of AILA roles. A crate holds at most 10 MB, so the models take several.

/// The bytes of `aila.model`.
pub static AILA: &[u8] = peshkar_learn::include_model!("../models/aila.model");
