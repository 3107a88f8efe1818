//! Takes the strategy out of a certificate, while the checker reads it.

use std::collections::HashMap;
use std::io::Read;

use super::strategy::{Link, NOTHING, Strategy};
use crate::game::{Board, Cell, Symmetry};
use crate::verify::{Claim, Claimed, Finding, verify_steps};

/// More replies than this with one answer are not listed, but left as "all others".
const MOST_LISTED: usize = 8;
/// In place of a link: the certificate names no moves here.
const ABSTRACT: Link = 1;

/// Why a certificate makes no book.
#[derive(Debug, thiserror::Error)]
pub enum ExtractionError {
    #[error(transparent)]
    Refused(#[from] crate::verify::VerifyError),
    #[error("its result is {0}: expected a win or a loss")]
    NoWinner(Claimed),
    #[error("its strategy is too large for a book")]
    TooLarge,
    #[error("it argues by lines, not by moves: expected a win on an open board")]
    NoMoves,
}

impl Strategy {
    /// Checks the `input` that follows a certificate's claim, and gives its strategy and the number of the winner's nodes in it.
    pub fn from_certificate(claim: Claim, input: impl Read, mebibytes: u64) -> Result<(Self, u64), ExtractionError> {
        let winner = match claim.result {
            Claimed::Win => claim.position.to_move(),
            Claimed::Loss => claim.position.to_move().other(),
            result => return Err(ExtractionError::NoWinner(result)),
        };
        let mut builder = Builder::new(claim.position.board());
        verify_steps(&claim, input, mebibytes, Some(&mut |finding| builder.take(finding)))?;
        match builder.root {
            _ if builder.words.len() >= 1 << 29 => Err(ExtractionError::TooLarge),
            ABSTRACT => Err(ExtractionError::NoMoves),
            root => Ok((Self { start: claim.position, winner, root, words: builder.words }, builder.moves)),
        }
    }
}

/// Makes the nodes from the checker's findings. Those that are alike are stored once.
struct Builder {
    board: Board,
    words: Vec<u32>,
    known: HashMap<Box<[u32]>, Link>,
    parts: Vec<Link>,
    answers: Vec<(Vec<Cell>, Link)>,
    steps: Vec<Link>,
    root: Link,
    moves: u64,
}

impl Builder {
    fn new(board: Board) -> Self {
        let (known, parts, answers, steps) = Default::default();
        Self { board, words: vec![0], known, parts, answers, steps, root: NOTHING, moves: 0 }
    }

    fn take(&mut self, finding: Finding) {
        let mut last = || self.parts.pop().unwrap_or(ABSTRACT);
        let part = match finding {
            Finding::Over => NOTHING,
            Finding::Abstract => ABSTRACT,
            Finding::Premise(step, symmetry) => match self.steps[step] {
                link @ (NOTHING | ABSTRACT) => link,
                link => link & !7 | Symmetry::numbered(link as usize & 7).then(symmetry).number() as u32,
            },
            Finding::Move(cell) => match last() {
                link @ (NOTHING | ABSTRACT) => link,
                link => {
                    let before = self.words.len();
                    let node = self.store(&[self.board.number(cell) as u32, link]);
                    self.moves += u64::from(self.words.len() > before);
                    node
                }
            },
            Finding::Replies(count) => self.replies(count),
            Finding::Answers(cells) => return self.answers.push((cells, last())),
            Finding::Step => return self.steps.push(last()),
            Finding::Conclusion(step) => return self.root = self.steps[step],
        };
        self.parts.push(part);
    }

    fn replies(&mut self, count: usize) -> Link {
        let mut answers = self.answers.split_off(self.answers.len() - count);
        if answers.iter().any(|answer| answer.1 == ABSTRACT) {
            return ABSTRACT;
        }
        answers.sort_by_key(|answer| answer.0.len());
        let others = answers.pop_if(|answer| answer.0.len() > MOST_LISTED).map_or(NOTHING, |answer| answer.1);
        let listed = answers.iter().filter(|answer| answer.1 != others);
        let mut listed: Vec<[u32; 2]> = listed
            .flat_map(|(cells, link)| cells.iter().map(|&cell| [self.board.number(cell) as u32, *link]))
            .collect();
        listed.sort_unstable();
        self.store(&[&[listed.len() as u32, others], listed.as_flattened()].concat())
    }

    fn store(&mut self, node: &[u32]) -> Link {
        *self.known.entry(node.into()).or_insert_with(|| {
            self.words.extend(node);
            ((self.words.len() - node.len()) << 3) as Link
        })
    }
}
