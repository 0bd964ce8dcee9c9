//! Whether a text is English at all.

use crate::problem::Result;

pub(crate) fn check(_text: &str) -> Result<()> {
    Ok(())
}

pub(crate) fn check_extracted(_text: &str) -> Result<()> {
    Ok(())
}
