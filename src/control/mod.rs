//! What every search obeys and reports through: limits, the clock, the stop signal, and the progress callback.

mod clock;
mod counter;
mod limits;
mod pause;
mod reporter;
mod threads;

pub use clock::{Control, StopSignal};
pub use counter::{Budget, Counter, Halted, Totals};
pub use limits::{Allowance, LONGEST_TIME, Limits};
pub use pause::{pace_trace, with_pauses};
pub use reporter::Reporter;
#[cfg(feature = "cli")]
pub use threads::{STACK_BYTES, thread};
pub use threads::{race, side_by_side};
