//! Why a certificate is refused.

use crate::game::Player;

/// Why a certificate is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The first line cannot be read as a claim, for this reason.
    #[error("{0}")]
    Claim(String),
    /// The certificate has this version, which is unknown here.
    #[error("the certificate has version {0}, and this program reads versions 1 and 2")]
    Version(u64),
    /// The step of this number, from 1, cannot be read or does not follow.
    #[error("step {0} fails: {1}")]
    Inference(usize, String),
    /// At the step of this number, the lemmas outgrew this many MiB. With more, it may yet be verified.
    #[error("step {0} fails: the lemmas need more than the {1} MiB allowed")]
    Memory(usize, u64),
    /// Every step follows, but none shows that this player wins (true) or does not lose (false).
    #[error("the claim fails: no step shows that {0} {aim}", aim = if *.1 { "wins" } else { "does not lose" })]
    NotShown(Player, bool),
}
