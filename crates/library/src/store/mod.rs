//! What a library keeps on disk, and from which its index can be made again.

pub(crate) mod folder;
pub(crate) mod pack;
pub(crate) mod review;
