//! The product's own text and Markdown, where a table stands among prose.

use super::Grid;
use crate::error::Result;

/// `None` if the text is somebody else's.
pub(super) fn grid(_text: &str) -> Result<Option<Grid>> {
    Ok(None)
}
