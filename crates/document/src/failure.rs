//! An input that could not be analysed.

/// Why one input failed. It takes that input's place in the output.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{id}: {message}")]
pub struct Failure {
    /// The file's path, or the row's own id.
    pub id: String,
    /// A short, stable name for the cause, such as `encrypted`.
    pub kind: &'static str,
    /// The cause and its remedy, for people.
    pub message: String,
}
