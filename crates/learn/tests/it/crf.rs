use peshkar_learn::{Chain, FORBIDDEN, Lattice};

const STATES: usize = 3;

/// Every path with its score, by brute force.
fn paths(chain: &Chain, scores: &[f32]) -> Vec<(Vec<usize>, f64)> {
    let length = scores.len() / chain.width();
    let scored = |code: usize| {
        let path: Vec<_> = (0..length).map(|at| code / STATES.pow(at as u32) % STATES).collect();
        let edged = [&[STATES], &path[..], &[STATES]].concat();
        let moves = edged.windows(2).map(|pair| f64::from(chain.weight(pair[0], pair[1])));
        let own = path.iter().enumerate().map(|(at, s)| f64::from(scores[at * chain.width() + s]));
        let total = moves.chain(own).sum();
        (path, total)
    };
    (0..STATES.pow(length as u32)).map(scored).collect()
}

#[test]
fn decoding_and_marginals_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let weights: Vec<f32> = (0..16).map(|_| random.f32() * 4.0 - 2.0).collect();
        let chain = Chain::new(STATES, |from, to| match (from, to) {
            (0, 2) | (1, STATES) => FORBIDDEN,
            _ => weights[from * 4 + to],
        });
        let length = random.usize(2..6);
        let scores: Vec<f32> = (0..length * chain.width()).map(|_| random.f32() * 6.0).collect();
        let all = paths(&chain, &scores);
        let sum: f64 = all.iter().map(|path| path.1.exp()).sum();
        let chance = |keep: &dyn Fn(&[usize]) -> bool| {
            all.iter().filter(|path| keep(&path.0)).map(|path| path.1.exp()).sum::<f64>() / sum
        };

        let mut lattice = Lattice::default();
        lattice.build(&chain, &scores, f32::INFINITY);
        let best = &all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
        assert_eq!(&lattice.best_path(&chain), best);
        assert!((lattice.sum(&chain) - sum.ln()).abs() < 1e-4);
        for (state, marginal) in lattice.marginals(1) {
            assert!((marginal - chance(&|path| path[1] == state)).abs() < 1e-5);
        }
        let run = lattice.probability(&chain, 0, &best[..2]);
        assert!((run - chance(&|path| path[..2] == best[..2])).abs() < 1e-5);
    }
}
