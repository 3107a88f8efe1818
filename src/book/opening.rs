//! An opening book: the moves that long searches found best, in the positions that games are likely to reach.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BookEntry, BookMove};
use crate::eval::Score;
use crate::game::{Cell, History, Outcome, Position, Symmetry, Verdict};

/// A [`BookMove`] as it is stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredMove {
    score: StoredScore,
    line: Vec<Cell>,
    /// 1, 0 or -1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proven: Option<i8>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredScore {
    Value(i16),
    Win(u16),
    Loss(u16),
}

impl StoredMove {
    #[cfg(feature = "cli")]
    pub fn new(book_move: &BookMove) -> Self {
        let score = match book_move.score {
            Score::Value(value) => StoredScore::Value(value as i16),
            Score::Win(plies) => StoredScore::Win(plies as u16),
            Score::Loss(plies) => StoredScore::Loss(plies as u16),
        };
        Self { score, line: book_move.line.clone(), proven: book_move.verdict.map(|verdict| verdict as i8) }
    }

    /// `None` unless its line can be played in `position` and, for a mate, ends as it says.
    pub fn read(&self, position: &Position) -> Option<BookMove> {
        let mover = position.to_move();
        let (score, winner) = match self.score {
            StoredScore::Value(value) => (Score::Value(value.into()), None),
            StoredScore::Win(plies) => (Score::Win(plies.into()), Some(mover)),
            StoredScore::Loss(plies) => (Score::Loss(plies.into()), Some(mover.other())),
        };
        let outcome = History::with_moves(position.clone(), &self.line).ok()?.position().outcome();
        let verdict =
            [Verdict::Loss, Verdict::Draw, Verdict::Win].into_iter().find(|&each| Some(each as i8) == self.proven);
        let is_sound = !self.line.is_empty() && winner.is_none_or(|winner| outcome == Some(Outcome::Won(winner)));
        is_sound.then(|| BookMove { score, line: self.line.clone(), verdict })
    }
}

/// By the text of the canonical position, in whose cells the moves are written.
#[derive(Default, Serialize, Deserialize)]
pub struct Openings(BTreeMap<String, Vec<StoredMove>>);

#[cfg(feature = "cli")]
pub fn canonical(position: &Position) -> Position {
    Symmetry::canonical(position).image(position)
}

impl Openings {
    #[cfg(feature = "cli")]
    pub(super) fn insert(&mut self, canonical: &Position, entry: &BookEntry) {
        self.0.insert(canonical.to_string(), entry.0.iter().map(StoredMove::new).collect());
    }

    pub(super) fn entry(&self, position: &Position) -> Option<BookEntry> {
        let symmetry = Symmetry::canonical(position);
        let canonical = symmetry.image(position);
        let read = |stored: &StoredMove| {
            let mut book_move = stored.read(&canonical)?;
            book_move.line.iter_mut().for_each(|cell| *cell = symmetry.inverse().apply(position.board(), *cell));
            Some(book_move)
        };
        self.0.get(&canonical.to_string())?.iter().map(read).collect::<Option<_>>().map(BookEntry)
    }

    /// One of each set of mirror images.
    #[cfg(feature = "cli")]
    pub fn positions(&self, rule: crate::game::Rule) -> impl Iterator<Item = Position> {
        self.0.keys().filter_map(move |text| Position::parse(text, rule).ok())
    }
}
