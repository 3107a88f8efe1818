//! The Gomocup dialect, with Yixin-Board's extensions.

mod block;
mod blocked;
mod codes;
mod conditions;
mod dialect;
mod error;
mod parse;
mod stones;

pub use codes::{from_point, rule_code, to_point};
pub use dialect::Gomocup;
#[cfg(test)]
pub use parse::parse;
pub use parse::{numbers, opens_dialect, unreadable_info};
