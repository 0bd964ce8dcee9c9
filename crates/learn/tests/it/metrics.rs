use peshkar_learn::Calibration;
use peshkar_learn::metrics::{Pair, Scores};

#[test]
fn averages_follow_their_definitions() {
    let pairs = [("a", "a"), ("a", "a"), ("a", "b"), ("b", "b"), ("b", "c")];
    let scores = Scores::of(
        pairs.map(|(gold, predicted)| Pair { gold: Some(gold), predicted: Some((predicted, 0.9)) }),
    );
    assert!((scores.micro.f1 - 0.6).abs() < 1e-9);
    assert!((scores.macro_average.f1 - (0.8 + 0.5 + 0.0) / 3.0).abs() < 1e-9);
    assert!((scores.weighted.f1 - (0.8 * 3.0 + 0.5 * 2.0) / 5.0).abs() < 1e-9);
    assert!((scores.calibration_error - 0.3).abs() < 1e-6);
    assert_eq!(scores.confusion["b"]["c"], 1);
}

#[test]
fn calibration_tames_an_overconfident_model() {
    let outcomes: Vec<_> = (0..2000)
        .map(|at| if at < 1000 { (0.99, at % 5 > 0) } else { (0.7, at % 2 > 0) })
        .collect();
    let calibration = Calibration::fit(&outcomes);
    assert!((calibration.apply(0.99) - 0.8).abs() < 0.02);
    assert!((calibration.apply(0.7) - 0.5).abs() < 0.02);
}
