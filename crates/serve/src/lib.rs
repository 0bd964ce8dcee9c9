//! The review page and HTTP API of peshkar.
