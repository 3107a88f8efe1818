//! The search that plays: principal variation search with a learned evaluation, and the search for wins by fours.

mod analysis;
mod error;
mod parameters;
mod probe;
pub mod pvs;
mod ranking;
mod root_moves;
mod tuning;
pub mod vcf;

pub use analysis::{Analysis, Bound};
pub use error::{SearchError, check_search};
pub use parameters::VCF_SHORTENING_NODES;
pub use probe::Prober;
#[cfg(feature = "cli")]
pub use probe::scattered_opening;
pub use ranking::Ranking;
pub use root_moves::root_moves;
pub use tuning::Tuning;
pub use vcf::Vcf;
