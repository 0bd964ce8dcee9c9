use fastrand::Rng;
use peshkar_classify::{Examples, Matrix, Mixup, Rows};

#[test]
fn blends_join_two_classes_by_a_weight_from_the_beta_distribution() {
    // Each row is its own label, so a blend must equal its target.
    let labels: Vec<usize> = (0..4000).map(|index| index % 2).collect();
    let rows = Rows::Dense(Matrix::from_rows(
        2,
        labels.iter().map(|&label| [(1 - label) as f32, label as f32]),
    ));
    for alpha in [0.1, 1.0, 4.0] {
        let examples = Examples { rows: &rows, labels: &labels, classes: 2 };
        let (blended, targets) =
            Mixup { alpha, share: 1.0 }.augment(examples, &mut Rng::with_seed(1));
        assert_eq!(targets.height(), 8000);
        let variance =
            targets.rows().skip(4000).map(|target| f64::from(target[0] - 0.5).powi(2)).sum::<f64>()
                / 4000.0;
        assert!(
            (variance * 4.0 * (2.0 * alpha + 1.0) - 1.0).abs() < 0.06,
            "α = {alpha}: {variance}"
        );
        assert_eq!(blended, Rows::Dense(targets));
    }
}
