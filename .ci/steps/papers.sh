#!/usr/bin/env bash
# Checks that the quick rows of docs/papers.md are what `peshkar reproduce` prints today.
set -euo pipefail

check() {
    target/release/peshkar reproduce "$1" --data ../shared/data --rows "$2" --format json |
        python scripts/check_papers.py docs/papers.md
}
check loutal 'bow,bow-smoothed-*'
check mixup 'tfidf-svm,tfidf-knn,tfidf-tree,tfidf-adaboost,tfidf-bayes'
