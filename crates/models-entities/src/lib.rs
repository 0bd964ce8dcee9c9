//! peshkar's default entity model. A crate holds at most 10 MB, so the models take several.

/// The bytes of `entities.model`.
pub static ENTITIES: &[u8] = peshkar_learn::include_model!("../models/entities.model");
