//! SGF (FF[4], GM[4]). X is Black, and `aa` is the top left.

mod read;
mod split;
mod write;

pub use read::games;
pub use split::is_in;
pub use write::{Annotation, write, write_solution};
