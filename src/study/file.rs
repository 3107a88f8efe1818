//! Finds a position in the SGF file of a study, and adds its analysis there.

use super::Candidates;
use super::keep::Scribe;
use crate::formats::{Given, ReadError, SgfFile, Warning, write_sgf};
use crate::game::{Action, Game, NodeId, Position};

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("the study cannot be read whole, and would lose by being saved: {0}")]
    Lossy(Warning),
    #[error("the study is for {0}, and the position for {1}")]
    OtherGame(String, String),
    #[error("the study does not have this position, nor one from which its moves lead to it")]
    Unreachable,
}

/// The file with what was `found` at the end of `way`, or `None` if it has all that. Without a file, a new one is made.
/// Of several games, the one that goes furthest along the way is chosen, and among those the one with this `number`.
pub fn grown(
    file: Option<&[u8]>,
    given: Given,
    (number, way): (usize, &Game),
    found: &Candidates,
) -> Result<Option<Vec<u8>>, StudyError> {
    let Some(file) = file.filter(|file| !file.trim_ascii().is_empty()) else {
        let mut study = Game::new(way.start().clone());
        study.info.names.clone_from(&way.info.names);
        let is_grown = grow(&mut Scribe { study: &mut study, keeps_end: false }, (0, Game::ROOT), way, found);
        return Ok(is_grown.then(|| write_sgf(&study).into_bytes()));
    };
    let (file, positions) = (SgfFile::new(file, given)?, way.positions().collect::<Vec<_>>());
    let (mut best, mut merit, mut fault) = (None, None, None);
    for (own, (span, record)) in (1..).zip(file.records()?) {
        let placed =
            record.map_err(StudyError::from).and_then(|record| Ok((place(&record.game, way, &positions)?, record)));
        match placed {
            Ok((place, record)) if Some((place.0, own == number)) > merit => {
                (merit, best) = (Some((place.0, own == number)), Some((span, place, record)));
            }
            Ok(_) => {}
            Err(error) => _ = fault.get_or_insert(error),
        }
    }
    let (span, place, mut record) = best.ok_or(fault.unwrap_or(StudyError::Unreachable))?;
    if let Some(loss) = record.warnings.into_iter().find(Warning::is_loss) {
        return Err(StudyError::Lossy(loss));
    }
    let is_grown = grow(&mut Scribe { study: &mut record.game, keeps_end: true }, place, way, found);
    Ok(is_grown.then(|| file.with(span, &record.game)))
}

/// `node` has the position after that many `moves` of the way.
fn grow(scribe: &mut Scribe, (moves, node): (usize, NodeId), way: &Game, found: &Candidates) -> bool {
    scribe.study.adopt(node);
    let node = way.moves()[moves..].iter().fold(node, |node, played| scribe.after(node, played.action).0);
    found.write(scribe, node)
}

/// The last of the way's `positions` that the study has, by any order of moves, and its node.
fn place(study: &Game, way: &Game, positions: &[Position]) -> Result<(usize, NodeId), StudyError> {
    let kind = |game: &Game| format!("{} {}", game.start().board(), game.start().rule());
    if kind(study) != kind(way) {
        return Err(StudyError::OtherGame(kind(study), kind(way)));
    }
    let mut best = (study.start() == way.start()).then_some((0, Game::ROOT));
    for played in way.moves() {
        let Some(next) = best.and_then(|(moves, node)| Some((moves + 1, study.child(node, played.action)?))) else {
            break;
        };
        best = Some(next);
    }
    let (mut waiting, mut path) = (vec![(0, Game::ROOT)], Vec::<Position>::new());
    while let Some((depth, node)) = waiting.pop() {
        path.truncate(depth);
        let before = path.last().unwrap_or(study.start());
        let position = study.action(node).map_or_else(|| before.clone(), |action| action.after(before));
        let moves = positions.iter().rposition(|own| *own == position);
        if moves > best.unzip().0 {
            best = moves.zip(Some(node));
        }
        let is_on_the_way = |child: &NodeId| {
            let cell = study.action(*child).and_then(Action::cell);
            cell.is_none_or(|cell| way.end().stone(cell) == Some(position.to_move()))
        };
        let first = waiting.len();
        waiting.extend(study.children(node).filter(is_on_the_way).map(|child| (depth + 1, child)));
        waiting[first..].reverse();
        path.push(position);
    }
    best.ok_or(StudyError::Unreachable)
}
