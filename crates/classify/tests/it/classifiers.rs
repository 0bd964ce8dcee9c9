use fastrand::Rng;
use peshkar_classify::{
    Classifier, Examples, FitError, Matrix, Method, Mixup, Reason, Rows, SparseRows,
};
use serde_json::json;

const KINDS: [&str; 10] = [
    "svm",
    "knn",
    "tree",
    "forest",
    "adaboost",
    "bayes",
    "boosting",
    "logistic",
    "logistic-sgd",
    "mlp",
];

fn method(kind: &str) -> Method {
    serde_json::from_value(json!({ "kind": kind })).unwrap()
}

/// Three classes, each high in its own two features, as dense rows and as sparse ones.
fn clusters(count: usize, seed: u64) -> ([Rows; 2], Vec<usize>) {
    let mut rng = Rng::with_seed(seed);
    let labels: Vec<usize> = (0..count).map(|index| index % 3).collect();
    let (mut dense, mut sparse) = (Matrix::zeros(0, 8), SparseRows::new(8));
    for &label in &labels {
        let mut value = |column: usize| match column / 2 == label {
            true => 0.5 + 0.5 * rng.f32(),
            false => f32::from(rng.bool()) * (0.6 * rng.f32() - 0.3),
        };
        let row: Vec<f32> = (0..8).map(&mut value).collect();
        sparse.push(&mut (0..).zip(row.iter().copied()).filter(|entry| entry.1 != 0.0).collect());
        dense.push(&row);
    }
    ([Rows::Dense(dense), Rows::Sparse(sparse)], labels)
}

fn fit(kind: &str, rows: &Rows, labels: &[usize]) -> Classifier {
    Classifier::fit(&method(kind), Examples { rows, labels, classes: 3 }, None, 1).unwrap()
}

#[test]
fn every_classifier_learns_explains_and_survives_saving() {
    let ((training, labels), (testing, truth)) = (clusters(300, 1), clusters(60, 2));
    for kind in KINDS {
        for (training, testing) in training.iter().zip(&testing) {
            let saved = serde_json::to_string(&fit(kind, training, &labels)).unwrap();
            let classifier: Classifier = serde_json::from_str(&saved).unwrap();
            let (classes, chances) = classifier.predict(testing);
            assert_eq!(classes, truth, "{kind}");
            for (chances, &class) in chances.rows().zip(&classes) {
                assert!(
                    (chances.iter().sum::<f32>() - 1.0).abs() < 1e-4 && chances[class] > 0.4,
                    "{kind}"
                );
            }
            let scores = classifier.scores(testing);
            let margin = scores.row(4)[1] - scores.row(4)[2];
            let sum: f32 = classifier.reasons(testing, 4, 1, 2).iter().map(|reason| reason.1).sum();
            assert!((sum - margin).abs() < 1e-4 * margin, "{kind}: {sum} is not {margin}");
        }
    }
}

#[test]
fn one_row_of_one_class_is_enough() {
    let rows = Rows::Dense(Matrix::from_rows(2, [[1.0, 0.0]]));
    for kind in KINDS {
        let classifier = Classifier::fit(
            &method(kind),
            Examples { rows: &rows, labels: &[0], classes: 1 },
            None,
            1,
        );
        let (classes, chances) = classifier.unwrap().predict(&rows);
        assert_eq!((classes[0], chances.row(0)), (0, [1.0].as_slice()), "{kind}");
    }
}

#[test]
fn linear_models_reach_the_known_optimum() {
    // Two mirrored points. The SVM's weight w minimises w²/2 + 2(1 − w)², and the logistic
    // model's solves w = 2 / (1 + e^2w).
    let rows = Rows::Dense(Matrix::from_rows(1, [[1.0], [-1.0]]));
    for (kind, optimum) in [("svm", 0.8), ("logistic", 0.5213)] {
        let classifier = Classifier::fit(
            &method(kind),
            Examples { rows: &rows, labels: &[0, 1], classes: 2 },
            None,
            1,
        );
        let weight = classifier.unwrap().weights(0).unwrap()[0];
        assert!((weight - optimum).abs() < 1e-3, "{kind}: {weight}");
    }
}

#[test]
fn neighbours_are_named_nearest_first() {
    let rows = Rows::Dense(Matrix::from_rows(1, [[0.0], [10.0], [4.0], [7.0], [20.0], [30.0]]));
    let classifier = fit("knn", &rows, &[0, 1, 0, 1, 1, 2]);
    let reasons = classifier.reasons(&Rows::Dense(Matrix::from_rows(1, [[6.0]])), 0, 1, 0);
    let expected = [(3, 1, 0.2), (2, 0, -0.2), (1, 1, 0.2), (0, 0, -0.2), (4, 1, 0.2)];
    assert_eq!(
        reasons,
        expected.map(|(row, class, vote)| (Reason::Neighbour { row, class }, vote))
    );
}

#[test]
fn tied_neighbours_share_the_last_votes_whatever_their_order() {
    let rows = Rows::Dense(Matrix::from_rows(1, [[0.0]; 10].into_iter().chain([[1.0]])));
    let classifier = fit("knn", &rows, &[0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2]);
    let shares = classifier.scores(&rows.select(&[10]));
    assert!(
        shares
            .row(0)
            .iter()
            .zip([0.32, 0.48, 0.2])
            .all(|(share, right)| (share - right).abs() < 1e-6)
    );
}

#[test]
fn bad_settings_are_named() {
    let none: Method = serde_json::from_value(json!({ "kind": "knn", "neighbours": 0 })).unwrap();
    assert_eq!(none.check(None).unwrap_err().to_string(), "`neighbours` must be from 1 to 100,000");
    assert_eq!(method("svm").check(Some(&Mixup::default())), Err(FitError::HardLabelsOnly));
    let misspelt =
        serde_json::from_value::<Method>(json!({ "kind": "svm", "cost": 2 })).unwrap_err();
    assert!(misspelt.to_string().contains("unknown field `cost`"));
}
