use peshkar_learn::file::{FileError, Reader, Writer};
use peshkar_learn::train::{Batch, Pace, Trainer};
use peshkar_learn::{Lattice, Shape, Tagger, Vectors};

const WORDS: [u32; 4] = [0x1234_5678, 0x9abc_def0, 0x0f1e_2d3c, 0x7766_5544];
const PACE: Pace = Pace {
    named_rate: 0.1,
    named_dropout: 0.0,
    transition_rate: 0.0,
    embedding_rate: 0.1,
    embedding_dropout: 0.0,
    layer_rate: 0.01,
    layer_dropout: 0.1,
};

/// The right state says whether the sequence's first and last words are odd, which only an
/// encoder that looks both ways can tell. Some labels are missing.
fn batch(random: &mut fastrand::Rng) -> Batch {
    let mut batch = Batch::default();
    for _ in 0..15 {
        let words: Vec<_> = (0..random.usize(1..8)).map(|_| random.usize(..4)).collect();
        for word in &words {
            batch.input.named.push(WORDS[*word], 1.0);
            batch.input.embedded.push(WORDS[*word], 1.0);
            batch.input.end_position();
            if random.f32() < 0.9 {
                batch.targets.push((words[0] % 2 * 2 + words[words.len() - 1] % 2) as u32, 1.0);
            }
            batch.targets.close();
        }
        batch.input.end_sequence();
    }
    batch
}

fn trained() -> (Trainer, Batch) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut trainer =
        Trainer::new(4, |_, _| true, Some(Shape { width: 16, hidden: 16, depth: 2 }), 1);
    trainer.admit_named(&WORDS);
    trainer.admit_embedded(&WORDS, None);
    for step in 0..600 {
        trainer.step(&batch(&mut random), &PACE, 1.0 - step as f32 / 600.0);
    }
    (trainer, batch(&mut random))
}

fn saved(tagger: &Tagger) -> Vec<u8> {
    let mut file = Writer::default();
    tagger.write(&mut file, "tagger");
    file.finish()
}

#[test]
fn the_encoder_learns_what_needs_both_directions() {
    let (trainer, test) = trained();
    let (tagger, mut lattice) = (trainer.tagger(), Lattice::default());
    let (scores, width) = (tagger.scores(&test.input), tagger.chain.width());
    for sequence in &test.input.sequences {
        lattice.build(&tagger.chain, &scores[sequence.start * width..sequence.end * width], 10.0);
        for (position, state) in sequence.clone().zip(lattice.best_path(&tagger.chain)) {
            assert!(test.targets.bag(position).iter().all(|right| right.id as usize == state));
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_scores_close_to_the_floats() {
    let (trainer, test) = trained();
    let tagger =
        Tagger::read(&Reader::new(&saved(&trainer.tagger())).unwrap(), "tagger", 4).unwrap();
    let scores = tagger.scores(&test.input);
    for (name, vectors) in Vectors::available() {
        assert_eq!(tagger.scores_with(vectors, &test.input), scores, "{name}");
    }
    let floats = trainer.scores(&test.input);
    let gap = scores.iter().zip(&floats).map(|(a, b)| (a - b).abs()).sum::<f32>();
    assert!(gap < 0.02 * floats.iter().map(|score| score.abs()).sum::<f32>());
}

#[test]
fn a_seed_repeats_a_training() {
    assert!(saved(&trained().0.tagger()) == saved(&trained().0.tagger()));
}

#[test]
fn a_damaged_or_newer_file_is_refused() {
    let bytes = saved(&trained().0.tagger());
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut changed = bytes.clone();
        changed[random.usize(12..bytes.len())] ^= random.u8(1..);
        assert!(matches!(Reader::new(&changed), Err(FileError::Damaged(_))));
        assert!(Reader::new(&bytes[..random.usize(..bytes.len())]).is_err());
    }
    let mut newer = bytes;
    newer[8] += 1;
    assert!(matches!(Reader::new(&newer), Err(FileError::Newer(4))));
}

/// A move that is seldom right gets many small pushes down and a few large ones up, which Adam
/// does not weigh alike.
#[test]
fn long_training_lets_no_transition_drift() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut trainer = Trainer::new(3, |from, to| (from, to) != (0, 2), None, 1);
    trainer.admit_named(&WORDS);
    let pace = Pace { named_rate: 3.0, transition_rate: 0.3, ..PACE };
    for _ in 0..30_000 {
        let mut batch = Batch::default();
        for word in &WORDS[..3] {
            batch.input.named.push(*word, 1.0);
            batch.input.end_position();
            batch.targets.push((random.f32() < 0.003).into(), 1.0);
            batch.targets.close();
        }
        batch.input.end_sequence();
        trainer.step(&batch, &pace, 1.0);
    }
    let chain = trainer.tagger().chain;
    assert_eq!(chain.weight(0, 2), peshkar_learn::FORBIDDEN);
    let moves = [chain.weight(0, 0), chain.weight(0, 1), chain.weight(1, 0)];
    assert!(moves.iter().all(|weight| weight.abs() < 4.0), "{moves:?}");
}

/// An untrained encoder of the shipped size, on sequences both alone and side by side. The sum is
/// fixed, so that x86 and Arm are held to the same bits.
#[test]
fn every_processor_gives_the_same_bits() {
    let shape = Shape { width: 128, hidden: 128, depth: 1 };
    let mut trainer = Trainer::new(57, |_, _| true, Some(shape), 1);
    trainer.admit_embedded(&WORDS, None);
    let (tagger, mut input) = (trainer.tagger(), batch(&mut fastrand::Rng::with_seed(1)).input);
    for word in WORDS.iter().cycle().take(60) {
        input.embedded.push(*word, 1.0);
        input.end_position();
    }
    input.end_sequence();
    for (name, vectors) in Vectors::available() {
        let scores = tagger.scores_with(vectors, &input);
        assert_eq!(crc32fast::hash(bytemuck::cast_slice(&scores)), 1311404208, "{name}");
    }
}
