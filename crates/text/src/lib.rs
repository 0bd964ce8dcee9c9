//! Tokens, sentences and paragraphs of Indian legal prose.
