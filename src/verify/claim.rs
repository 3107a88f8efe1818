//! The first line of a certificate.

use std::fmt;
use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use super::VerifyError;
use crate::game::{Player, Position, Rule};

const VERSIONS: [u64; 2] = [1, 2];
const LONGEST_LINE: u64 = 4096;

/// A result for the side to move. The two bounds are for the pieces of a long proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claimed {
    /// It wins.
    Win,
    /// Neither side can win.
    Draw,
    /// It loses.
    Loss,
    /// It does not lose.
    AtLeastDraw,
    /// It cannot win.
    AtMostDraw,
}

impl fmt::Display for Claimed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a certificate says that it proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// With its rule.
    pub position: Position,
    /// For the side to move there.
    pub result: Claimed,
}

impl Claim {
    pub(crate) fn read(input: &mut impl BufRead) -> Result<Self, VerifyError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        #[derive(Deserialize)]
        struct ClaimFields {
            position: String,
            rule: Rule,
            result: Claimed,
        }
        let mut line = Vec::new();
        input.take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(|error| VerifyError::Claim(error.to_string()))?;
        let no_claim = |error: serde_json::Error| {
            VerifyError::Claim(format!(
                "the first line is not a certificate's claim: {}",
                error.to_string().escape_debug()
            ))
        };
        let Versioned { version } = serde_json::from_slice(&line).map_err(no_claim)?;
        if !VERSIONS.contains(&version) {
            return Err(VerifyError::Version(version));
        }
        let ClaimFields { position, rule, result } = serde_json::from_slice(&line).map_err(no_claim)?;
        let position = Position::parse(&position, rule).and_then(|found| found.check_playable().map(|()| found));
        let position = position.map_err(|error| VerifyError::Claim(format!("the claim's position: {error}")))?;
        if position.is_lost_by_foul() {
            return Err(VerifyError::Claim(
                "the claim's game ended by a foul: expected one whose stones show its result".to_owned(),
            ));
        }
        Ok(Self { position, result })
    }

    /// What must be shown: for a player, that it wins (true) or does not lose (false).
    pub(crate) fn aims(&self) -> Vec<(Player, bool)> {
        let (mover, other) = (self.position.to_move(), self.position.to_move().other());
        match self.result {
            Claimed::Win => vec![(mover, true)],
            Claimed::Draw => vec![(mover, false), (other, false)],
            Claimed::Loss => vec![(other, true)],
            Claimed::AtLeastDraw => vec![(mover, false)],
            Claimed::AtMostDraw => vec![(other, false)],
        }
    }
}
