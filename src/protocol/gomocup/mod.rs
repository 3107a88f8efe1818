//! The Gomocup dialect, with Yixin-Board's extensions.

mod block;
mod blocked;
mod codes;
mod conditions;
mod dialect;
mod error;
mod opening;
mod parse;
mod stones;

#[cfg(feature = "cli")]
pub use codes::{from_point, rule_code, to_point};
pub use dialect::Gomocup;
#[cfg(feature = "cli")]
pub use parse::numbers;
#[cfg(all(test, feature = "cli"))]
pub use parse::parse;
pub use parse::{opens_dialect, unreadable_info};
