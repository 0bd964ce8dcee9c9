//! peshkar's linear models. A crate holds at most 10 MB, so the models take several.

/// The bytes of `entities.model`.
pub static ENTITIES: &[u8] = peshkar_learn::include_model!("../models/entities.model");

/// The bytes of `build.model`.
pub static BUILD: &[u8] = peshkar_learn::include_model!("../models/build.model");

/// The bytes of `aila.model`.
pub static AILA: &[u8] = peshkar_learn::include_model!("../models/aila.model");
