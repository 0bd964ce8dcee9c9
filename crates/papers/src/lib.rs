//! The systems of two papers as plug-ins for `peshkar`, and [`reproduce()`] for their tables.
//!
//! - Bosch, Loo, Estève and Minard (2023), *UO-LouTAL at SemEval-2023 Task 6*: a window CRF with
//!   patterns, and two sentence classifiers with masking and smoothing.
//! - De Lima, Boughanem, Aranha, Dkaki and Moreno (2022), *Exploring SBERT and Mixup Data
//!   Augmentation in Rhetorical Role Labeling*: nine more classifiers, and mixup.
//!
//! The functions here that find recipes and open models also find and open peshkar's own, so a
//! program needs only these.

mod conllu;
mod crf;
mod error;
mod method;
mod model;
mod recipe;
mod reproduce;
mod roles;
mod token;

pub use method::{find_recipe, parse_recipe, recipe_of};
pub use model::{find_model, load_model, model_from_bytes, with_rules};
pub use reproduce::*;
