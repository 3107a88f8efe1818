//! SGF (FF[4], GM[4]). X is Black, and `aa` is the top left.

mod collection;
mod go;
mod labels;
mod read;
mod syntax;
mod write;

#[cfg(feature = "cli")]
pub use collection::SgfFile;
pub use collection::{claims, games};
pub use read::{point, points};
pub use write::write;
