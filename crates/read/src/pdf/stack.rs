//! Keeps the parser within its stack, whose overflow would end the whole process.
//!
//! hayro limits how deep objects, forms and fonts may nest, but not how long a chain of references
//! may be. It asks for the file's bytes at every reference, so that is where the depth is checked.

use std::sync::Arc;

use hayro_font::hayro_syntax::PdfData;

use crate::problem::Problem;

/// The stack of a thread that reads a PDF. It is address space: only what is used is ever mapped.
pub(super) const STACK_BYTES: usize = 64 << 20;

/// The rest is room for the nesting that hayro does limit.
const DEEPEST_BYTES: usize = 2 << 20;

struct Guarded {
    bytes: Vec<u8>,
    base: usize,
}

/// A file's bytes, for use on this thread alone and under `contain_panic`.
pub(super) fn guarded(bytes: Vec<u8>) -> PdfData {
    Arc::new(Guarded { bytes, base: top_of_stack() }).into()
}

fn top_of_stack() -> usize {
    let local = 0_u8;
    std::hint::black_box(&raw const local).addr()
}

impl AsRef<[u8]> for Guarded {
    fn as_ref(&self) -> &[u8] {
        if self.base.abs_diff(top_of_stack()) > DEEPEST_BYTES {
            let problem = Problem::damaged("PDF", "its objects refer to one another without end");
            std::panic::resume_unwind(Box::new(problem));
        }
        &self.bytes
    }
}
