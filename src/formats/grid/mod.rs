//! Boards as exercise sheets print them, programs show them and people type them.

mod columns;
mod fields;
mod frame;
mod layout;
mod line;
mod lists;
mod marks;
mod reading;

pub use layout::read;
pub use line::{Line, LineKind, lines};
pub use reading::Reading;
