//! The structure stage, through its public interface.
