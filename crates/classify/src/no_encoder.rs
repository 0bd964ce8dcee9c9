//! What stands in for sentence encoders in a build without the `encoders` feature.

use std::ops::ControlFlow;

use crate::Matrix;

/// No encoder can be loaded.
#[derive(Debug, thiserror::Error)]
#[error(
    "the recipe needs a sentence encoder, but peshkar was built without the `encoders` feature"
)]
pub struct EncoderError;

/// It has no values, so no method but [`Self::open`] can be called.
pub enum Encoder {}

#[expect(missing_docs)]
impl Encoder {
    pub fn open(_: &str) -> Result<Self, EncoderError> {
        Err(EncoderError)
    }

    pub fn fingerprint(&self) -> u128 {
        match *self {}
    }

    pub fn encode(&self, _: &[String]) -> Matrix {
        match *self {}
    }

    pub fn remember(
        &self,
        _: &[String],
        _: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, EncoderError> {
        match *self {}
    }
}
