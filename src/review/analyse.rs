//! Searches every position of a game, from the last to the first, so that the table knows what came later.

use super::judgement::{INACCURACY, Judgement, MISTAKE, MoveMark, Review, ScoredLine, with_distance};
use crate::control::{Limits, StopSignal};
use crate::eval::Score;
use crate::eval::win_rate;
use crate::formats::Record;
use crate::game::{Cell, Game, GameError, Move, Position, Symmetry, Verdict};
use crate::searcher::Searcher;

/// Boards of at most this many cells get the nodes that it takes to solve them, whatever was asked.
const SMALL_BOARD: usize = 25;
const SMALL_BOARD_NODES: u64 = 5_000_000;
/// How much harder a position is searched if the one before shows it to be won or lost.
const SECOND_LOOK: u64 = 4;

/// Why there is no review.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The stop signal was raised.
    #[error("the review was stopped")]
    Stopped,
    /// The rule does not suit the board.
    #[error(transparent)]
    Game(#[from] GameError),
}

impl Searcher {
    /// Judges every move of a game's main line, with about `nodes` for each position; boards of up to 25 cells are
    /// solved whatever it is. `on_progress` hears the steps done and their total.
    ///
    /// ```
    /// use inarow::{Given, MoveMark, Review, Searcher, StopSignal, records, write_sgf};
    ///
    /// let record = records("b2 b3 a3".as_bytes(), Given::default())?.next().unwrap()?;
    /// let review = Searcher::default().review(record, Review::DEFAULT_NODES, &StopSignal::default(), |_, _| {})?;
    /// assert_eq!(review.moves()[1].mark, Some(MoveMark::Blunder));
    /// assert!(write_sgf(&review.annotated()).contains("X can now force a win"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &mut self,
        record: impl Into<Record>,
        nodes: u64,
        stop: &StopSignal,
        mut on_progress: impl FnMut(usize, usize),
    ) -> Result<Review, ReviewError> {
        let record = record.into();
        record.game.start().check_playable()?;
        analyse(record, self, nodes, stop, &mut on_progress).ok_or(ReviewError::Stopped)
    }
}

fn analyse(
    record: Record,
    searcher: &mut Searcher,
    nodes: u64,
    stop: &StopSignal,
    on_progress: &mut dyn FnMut(usize, usize),
) -> Option<Review> {
    let positions: Vec<Position> = record.game.positions().collect();
    let (game_moves, given) = (record.game.moves(), record.game.given());
    let is_small = record.game.start().board().area() <= SMALL_BOARD;
    // What an earlier game left in the tables would change the result.
    searcher.clear();
    let mut analyst = Analyst { searcher, nodes: if is_small { nodes.max(SMALL_BOARD_NODES) } else { nodes }, stop };
    let (total, mut done) = (positions.len() + game_moves.len(), 0);
    let mut step = || {
        done += 1;
        on_progress(done, total);
    };

    // 1. Search each position on its own.
    let searched = positions.iter().rev().map(|position| analyst.search(position, &[], 1).inspect(|_| step()));
    let mut found: Vec<ScoredLine> = searched.collect::<Option<_>>()?;
    found.reverse();

    // 2. A forced result must still be there after the winner's right move, and after any move of the loser.
    for (index, played) in game_moves.iter().enumerate() {
        let is_kept =
            matches!(found[index].score, Score::Loss(_)) || is_played(&positions[index], &found[index], played);
        if found[index].is_forced() && is_kept && !found[index + 1].is_forced() {
            found[index + 1] = analyst.search(&positions[index + 1], &[], SECOND_LOOK)?;
        }
    }

    // 3. Back the scores up along the game: a position is worth the better of the move found and the move played.
    let outlook = analyst.completed(record.game.end(), found.pop()?)?;
    let (mut moves, mut reply) = (Vec::new(), outlook.clone());
    for (index, (played, found)) in game_moves.iter().zip(found).enumerate().rev() {
        let judged;
        (judged, reply) = analyst.judge(index + 1, &positions[index..=index + 1], played, found, reply)?;
        let (is_given, comment) = (index < given, record.game.comment(played.node));
        let comment =
            comment.strip_prefix(Game::GIVEN).filter(|_| is_given).map_or(comment.as_str(), str::trim_start).to_owned();
        moves.push(Judgement { is_given, comment, mark: judged.mark.filter(|_| !is_given), ..judged });
        step();
    }
    moves.reverse();
    Some(Review { record, moves, outlook })
}

/// The move and its mirror images.
fn images(position: &Position, played: &Move) -> Vec<Cell> {
    let symmetries = Symmetry::of(position);
    symmetries.iter().filter_map(|symmetry| Some(symmetry.apply(position.board(), played.action.cell()?))).collect()
}

fn is_played(position: &Position, line: &ScoredLine, played: &Move) -> bool {
    line.cells.first().is_some_and(|cell| images(position, played).contains(cell))
}

struct Analyst<'a> {
    searcher: &'a mut Searcher,
    nodes: u64,
    stop: &'a StopSignal,
}

impl Analyst<'_> {
    /// The best line among `moves`, or among all if there are none.
    fn search(&mut self, position: &Position, moves: &[Cell], effort: u64) -> Option<ScoredLine> {
        if let Some(outcome) = position.outcome() {
            let score = match Verdict::of(outcome, position.to_move()) {
                Verdict::Win => Score::Win(0),
                Verdict::Draw => Score::Value(0),
                Verdict::Loss => Score::Loss(0),
            };
            return Some(ScoredLine { score, is_proven: true, rests_on_no_pass: Some(false), cells: Vec::new() });
        }
        let limits = Limits::default().with_nodes(self.nodes.saturating_mul(effort)).with_moves(moves.iter().copied());
        let found =
            self.searcher.search(position, &limits, self.stop, |_| {}).ok().filter(|_| !self.stop.is_raised())?;
        let score =
            if found.verdict == Some(Verdict::Draw) { Score::Value(0) } else { with_distance(found.score, position) };
        let rests_on_no_pass = self.searcher.rests_on_no_pass(position, &limits, &found, self.stop);
        Some(ScoredLine { score, is_proven: found.verdict.is_some(), rests_on_no_pass, cells: found.pv().to_vec() })
    }

    /// Judges the move between two positions, and says what the first is worth.
    fn judge(
        &mut self,
        number: usize,
        around: &[Position],
        played: &Move,
        found: ScoredLine,
        reply: ScoredLine,
    ) -> Option<(Judgement, ScoredLine)> {
        let before = &around[0];
        let mut own = reply.preceded_by(played.action.cell());
        let agrees = is_played(before, &found, played);
        let is_lost = |line: &ScoredLine| matches!(line.score, Score::Loss(_));
        // The search here may have seen a forced result that the next one, even at a second look, did not.
        let is_doomed = is_lost(&found) && found.is_proven && played.action.cell().is_some();
        if !own.is_forced() && (agrees && found.is_forced() || is_doomed) {
            let is_same = found.cells.first() == played.action.cell().as_ref();
            let cells = if is_same { found.cells.clone() } else { played.action.cell().into_iter().collect() };
            own = ScoredLine { cells, ..found };
        }
        // What is proven of this position holds for its best move, and for every move if it is lost.
        let is_confirmed = found.is_proven && found.score.value() == own.score.value();
        if is_confirmed && (agrees || is_doomed) && (!own.is_proven || before.is_out_of_moves()) {
            own = ScoredLine { is_proven: true, rests_on_no_pass: found.rests_on_no_pass, ..own };
        }
        let fall = win_rate(found.score) - win_rate(own.score);
        let rival = match agrees {
            true if fall >= MISTAKE || is_lost(&own) && !is_lost(&found) => self.other_move(before, played)?,
            true => None,
            false => Some(found.clone()),
        };
        let rival = rival.map_or(Some(None), |rival| self.verified(before, rival, &own).map(Some))?;
        let is_proven = is_confirmed || matches!(own.score, Score::Win(_)) && own.is_proven;
        let rests_on_no_pass = if is_confirmed { found.rests_on_no_pass } else { own.rests_on_no_pass };
        // Lines have no passes, so a position is worth what its best stone is.
        let rival = rival.filter(|rival| rival.rank() > own.rank() || played.action.cell().is_none());
        let worth = rival.unwrap_or_else(|| ScoredLine { is_proven, rests_on_no_pass, ..own.clone() });
        let mark = MoveMark::of(worth.score, own.score);
        let (best, reply) = match mark {
            Some(_) => (self.completed(before, worth.clone())?, self.completed(&around[1], reply)?),
            None => (worth.clone(), reply),
        };
        let (before, played) = (before.clone(), *played);
        Some((
            Judgement { number, before, played, is_given: false, comment: String::new(), own, best, reply, mark },
            worth,
        ))
    }

    /// The best line that does not begin with `played`, if there is another move.
    fn other_move(&mut self, position: &Position, played: &Move) -> Option<Option<ScoredLine>> {
        let images = images(position, played);
        let others: Vec<Cell> = position.legal_moves().filter(|cell| !images.contains(cell)).collect();
        if others.is_empty() { Some(None) } else { self.search(position, &others, 1).map(Some) }
    }

    /// Before an estimate may cost the player a mark, its move gets the same search that the player's got.
    fn verified(&mut self, position: &Position, rival: ScoredLine, own: &ScoredLine) -> Option<ScoredLine> {
        let earns_a_mark =
            win_rate(rival.score) - win_rate(own.score) >= INACCURACY || own.is_forced() && rival.rank() > own.rank();
        if !earns_a_mark || rival.is_proven || rival.is_forced() {
            return Some(rival);
        }
        let cell = rival.cells[0];
        let deeper = self.search(&position.after(cell), &[], 1)?.preceded_by(Some(cell));
        if !matches!(deeper.score, Score::Loss(_)) {
            return Some(if deeper.rank() < rival.rank() || deeper.is_forced() { deeper } else { rival });
        }
        // It loses too, which does not show that every move does.
        let others: Vec<Cell> =
            position.legal_moves().filter(|other| *other != cell && Some(other) != own.cells.first()).collect();
        if others.is_empty() { Some(deeper) } else { self.search(position, &others, SECOND_LOOK) }
    }

    /// A forced line, played on to the end of the game as far as the search can follow it.
    fn completed(&mut self, position: &Position, mut line: ScoredLine) -> Option<ScoredLine> {
        while let Some(mate) = line.score.mate() {
            let tip = line.cells.iter().fold(position.clone(), |position, &cell| position.after(cell));
            let rest = self.search(&tip, &[], SECOND_LOOK)?;
            let has_same_winner =
                rest.score.mate().is_some_and(|own| (own * mate > 0) == (tip.to_move() == position.to_move()));
            if rest.cells.is_empty() || !has_same_winner {
                break;
            }
            line.cells.extend(rest.cells);
        }
        Some(line)
    }
}
