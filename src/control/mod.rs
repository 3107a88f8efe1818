//! What every search obeys and reports through: limits, the clock, the stop signal, and the progress callback.

mod clock;
mod counter;
mod limits;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub mod pause;
mod reporter;
mod threads;

pub use clock::{Control, StopSignal};
pub use counter::{Budget, Counter, Halted, Totals};
pub use limits::{Allowance, LONGEST_TIME, Limits};
pub use reporter::Reporter;
pub use threads::{STACK_BYTES, race, thread};
