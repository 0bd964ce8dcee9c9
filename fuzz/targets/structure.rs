//! Any text in any layout has its quotations, opinions and paragraph numbers in order.
//!
//! A `#` starts a footnote. If the input's length is odd, each line is a block, set by its length.

#![no_main]

use peshkar::Block;
use peshkar_fuzz::assert_in_order;
use peshkar_structure::Structure;
use peshkar_text::Segments;

fn layout(text: &str) -> Vec<Block> {
    let mut end = 0;
    let block = |line: &str| {
        let (start, bit) = (end, |place: u32| line.len() >> place & 1 == 1);
        end += line.len();
        let (left, italic, centred) = (f32::from(bit(0)) * 3.0, bit(1), bit(2) && bit(3));
        Block {
            span: start..start + line.trim_end().len(),
            left,
            italic,
            centred,
            ..Block::default()
        }
    };
    text.split_inclusive('\n').map(block).filter(|block| !block.span.is_empty()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let notes: Vec<_> = text.match_indices('#').map(|(offset, _)| offset).collect();
    let layout = if bytes.len() % 2 == 1 { layout(&text) } else { Vec::new() };
    let structure = Structure::find(&text, &Segments::with_notes(&text, &notes), &layout);

    assert_in_order(&text, structure.quotations.iter().map(|quotation| &quotation.span));
    assert_in_order(&text, structure.opinions.iter().map(|opinion| &opinion.span));
    assert_in_order(&text, &structure.paragraphs);
});
