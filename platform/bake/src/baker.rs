//! Bakes one folder again and again.

use crate::{BakeErrors, Baked};
use std::path::{Path, PathBuf};

/// Bakes one folder as often as it changes.
#[derive(Debug)]
pub struct Baker {
    data: PathBuf,
}

impl Baker {
    /// A baker of the folder `data`. It reads nothing yet.
    pub fn new(data: &Path) -> Self {
        Self { data: data.to_owned() }
    }

    /// Bakes the folder as it is now.
    ///
    /// # Errors
    /// Lists every file that is broken or missing.
    pub fn bake(&mut self) -> Result<Baked, BakeErrors> {
        crate::bake(&self.data)
    }
}
