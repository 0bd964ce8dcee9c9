use peshkar::statistics::{Estimate, paired_test};

#[test]
fn intervals_follow_students_distribution() {
    let estimate = Estimate::of(&[1.0, 2.0, 3.0]);
    assert_eq!(estimate.mean, 2.0);
    assert!((estimate.margin.unwrap() - 2.484).abs() < 1e-3);
    assert_eq!(Estimate::of(&[0.5]).margin, None);
}

#[test]
fn the_paired_test_counts_documents_not_sentences() {
    let accuracy = |counts: &[f64]| counts[0] / counts[1];
    let win = [vec![500.0, 1000.0], vec![600.0, 1000.0]];
    // Three wins out of three happen by chance, one way or the other, a quarter of the time.
    let few = paired_test(&vec![win.clone(); 3], accuracy);
    assert!((few.gain - 0.1).abs() < 1e-9 && (few.p_value - 0.25).abs() < 0.03, "{few:?}");
    assert!(paired_test(&vec![win.clone(); 20], accuracy).p_value < 0.001);

    let loss = [win[1].clone(), win[0].clone()];
    let even = paired_test(&[win.clone(), loss.clone(), win, loss], accuracy);
    assert!(even.p_value == 1.0 && even.interval[0] < 0.0 && even.interval[1] > 0.0, "{even:?}");
}
