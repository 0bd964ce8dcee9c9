//! An altered model file is refused, or else analyses and explains soundly.

#![no_main]

use peshkar::{Analyzer, Model, Options, Task};
use peshkar_fuzz::assert_consistent;

const TEXT: &str = "The vessel Nila is arrested in port. Costs shall be paid to Meera Rao.";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With a stale checksum, nothing past the header would be read.
    let mut bytes = bytes.to_vec();
    if let Some((header, rest)) = bytes.split_at_mut_checked(16) {
        header[12..].copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
    }
    let Ok(model) = Model::from_bytes(&bytes) else { return };
    model.info().labels.iter().take(3).for_each(|label| drop(model.profile(label)));

    let mut options = Options { fast: true, ..Options::default() };
    match model.info().task {
        Some(Task::Entities) => options.entities_model = Some(model),
        Some(Task::Roles) => options.roles_model = Some(model),
        None => return,
    }
    let analyzer = Analyzer::new(options).unwrap();
    let document = analyzer.analyze_text(TEXT);
    assert_consistent(&document);
    analyzer.explain(&document, document.entities.first().map_or(0, |entity| entity.span.start));
});
