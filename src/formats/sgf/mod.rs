//! SGF (FF[4], GM[4]). X is Black, and `aa` is the top left.

mod read;
mod syntax;
mod write;

pub use read::games;
pub use syntax::is_in;
pub use write::write;
