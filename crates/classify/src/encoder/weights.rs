//! Tensors from a safetensors file, and the layers made of them.

use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use memmap2::Mmap;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};
use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};

use super::error::{Result, file_error};
use super::hub::Source;
use crate::matrix::{Matrix, View};

/// The file is mapped, as LaBSE's table of words alone takes 1.5 GB and few rows are ever read.
pub(super) struct Weights {
    path: PathBuf,
    bytes: Mmap,
    metadata: Metadata,
    data_start: usize,
}

/// A linear layer. It is laid out for the processor's matrix kernel when first used, which a run
/// on cached vectors never does.
pub(super) struct Projection {
    file: Arc<Weights>,
    parts: Vec<Range<usize>>,
    inputs: usize,
    packed: OnceLock<PackedBMatrix<f32>>,
    bias: Vec<f32>,
}

pub(super) struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Weights {
    pub fn open(source: &mut Source, name: &str) -> Result<Arc<Self>> {
        let path = source.file(name)?;
        // SAFETY: the map is only read, and downloads put files in place by renaming, never by rewriting.
        let bytes = File::open(&path).and_then(|file| unsafe { Mmap::map(&file) });
        let bytes = bytes.map_err(|error| file_error(&path, error))?;
        let (header, metadata) =
            SafeTensors::read_metadata(&bytes).map_err(|error| file_error(&path, error))?;
        source.note_sample(&bytes);
        Ok(Arc::new(Self { path, bytes, metadata, data_start: size_of::<u64>() + header }))
    }

    /// Where a tensor's bytes are.
    pub fn locate(&self, name: &str, shape: &[usize]) -> Result<Range<usize>> {
        let info =
            self.metadata.info(name).filter(|info| info.dtype == Dtype::F32 && info.shape == shape);
        let info = info.ok_or_else(|| {
            file_error(&self.path, format!("no 32-bit tensor {name} of shape {shape:?}"))
        })?;
        Ok(self.data_start + info.data_offsets.0..self.data_start + info.data_offsets.1)
    }

    pub fn floats(&self, bytes: Range<usize>) -> impl Iterator<Item = f32> {
        self.bytes[bytes].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes))
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        Ok(self.floats(self.locate(name, shape)?).collect())
    }

    /// The named layers side by side, each with `outputs` columns.
    pub fn projection(
        self: &Arc<Self>,
        names: &[impl AsRef<str>],
        inputs: usize,
        outputs: usize,
    ) -> Result<Projection> {
        let (mut parts, mut bias) = (Vec::new(), Vec::new());
        for name in names.iter().map(AsRef::as_ref) {
            parts.push(self.locate(&format!("{name}.weight"), &[outputs, inputs])?);
            bias.extend(self.tensor(&format!("{name}.bias"), &[outputs])?);
        }
        Ok(Projection { file: self.clone(), parts, inputs, packed: OnceLock::new(), bias })
    }

    pub fn layer_norm(&self, name: &str, width: usize, epsilon: f32) -> Result<LayerNorm> {
        let part = |part| self.tensor(&format!("{name}.LayerNorm.{part}"), &[width]);
        Ok(LayerNorm { scale: part("weight")?, bias: part("bias")?, epsilon })
    }
}

impl Projection {
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    fn packed(&self) -> &PackedBMatrix<f32> {
        self.packed.get_or_init(|| {
            let mut weights = Vec::with_capacity(self.outputs() * self.inputs);
            self.parts.iter().for_each(|part| weights.extend(self.file.floats(part.clone())));
            let weights = View::from_data([self.outputs(), self.inputs], weights.as_slice());
            GemmExecutor::<f32>::new().prepack_b(weights.transposed())
        })
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        let mut output = Matrix::zeros(input.height(), self.outputs());
        self.write(input, &mut output, 0.0);
        output
    }

    /// Sets `output` to the projected input plus `kept` times itself.
    pub fn write(&self, input: &Matrix, output: &mut Matrix, kept: f32) {
        let options = GemmOptions {
            beta: kept,
            bias: Some(BiasVector::Row(&self.bias)),
            ..GemmOptions::default()
        };
        let (input, weights) =
            (GemmInputA::Unpacked(input.view()), GemmInputB::Packed(self.packed()));
        GemmExecutor::<f32>::new()
            .gemm(&mut output.values, input, weights, options)
            .expect("the shapes agree");
    }
}

impl LayerNorm {
    pub fn apply(&self, states: &mut Matrix) {
        for state in states.rows_mut() {
            let mean = Sum::new(state).dispatch() / state.len() as f32;
            let variance = SumSquareSub::new(state, mean).dispatch() / state.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.bias),
                bias: 0.0,
            };
            Normalize::new_mut(state, options).dispatch();
        }
    }
}
