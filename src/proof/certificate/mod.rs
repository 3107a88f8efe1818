//! The one encoder of certificates. docs/certificates.md has the format.

mod step;
mod writer;

pub use step::{Answer, Argument, EncodedStep, Kind, Lemma, Statement, allows_stealing, push_number};
pub use writer::{RENJU_VERSION, VERSION, Writer};
