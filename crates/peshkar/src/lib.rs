//! Rhetorical roles, legal entities, authorities and a brief for Indian court judgments.
