//! File formats. Everything here works on bytes; the caller names the file in an error.

mod images;
pub mod literal;
pub mod map;
mod sheet;
mod vox;

pub use images::{decode_image, encode_gif, encode_png};
pub use sheet::{Layout, SheetOptions, stack_from_sheet};
pub use vox::decode_vox;

use crate::{Budget, Result, Stack, ensure};

/// Reads a model: a MagicaVoxel file, or an image that is a sheet of slices.
pub fn decode_stack(budget: &Budget, name: &str, bytes: &[u8], options: &SheetOptions) -> Result<Stack> {
    if name.to_lowercase().ends_with(".vox") {
        ensure!(
            *options == SheetOptions::default(),
            "a .vox file has its own size; leave out the slice options"
        );
        return decode_vox(budget, bytes);
    }
    stack_from_sheet(budget, &decode_image(budget, name, bytes)?, options)
}

/// Where a stack or an image came from, so that a map can name the file instead of holding a copy.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Origin {
    pub path: String,
    pub sheet: SheetOptions,
}
