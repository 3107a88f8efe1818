//! Searches every position of a game, from the last to the first, so that the table knows what came later.

use super::crew::Crew;
use super::decisions;
use super::judgement::{INACCURACY, Judgement, MISTAKE, MoveMark, Review, ScoredLine};
use crate::control::StopSignal;
use crate::eval::Score;
use crate::eval::win_rate;
use crate::formats::Record;
use crate::game::{Cell, Game, GameError, Move, Position, Symmetry};
use crate::search::root_moves;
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
    /// solved whatever it is. `on_progress` hears the steps done and their total. With the same number of threads, a
    /// review repeats exactly.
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
        let is_small = record.game.start().board().area() <= SMALL_BOARD;
        // How many searches will follow the first of each position is not known, so the last steps may be quick.
        let (total, mut done) = (record.game.moves().len() * 5 / 4 + 2, 0);
        let mut reach = |steps: usize| {
            (done + 1..=steps).for_each(|step| on_progress(step, total));
            done = done.max(steps);
        };
        // The threads' own tables take the place of these.
        self.clear();
        let opening = record.game.opening();
        let decisions =
            opening.map_or(Some(Vec::new()), |opening| decisions::judge(&opening, &self.settings, nodes, stop));
        let decisions = decisions.ok_or(ReviewError::Stopped)?;
        let (nodes, hear) = (if is_small { nodes.max(SMALL_BOARD_NODES) } else { nodes }, &mut |done: usize| {
            reach(done.min(total - 1))
        });
        let review = analyse(record, &mut Crew::new(&self.settings, nodes, stop, hear)).ok_or(ReviewError::Stopped)?;
        reach(total);
        Ok(Review { decisions, ..review })
    }
}

fn analyse(record: Record, crew: &mut Crew) -> Option<Review> {
    let (positions, game_moves) = (record.game.positions().collect::<Vec<_>>(), record.game.moves());

    // 1. Search each position on its own. One that left no choice is worth what the next is.
    let found = crew.settled(|crew| {
        let mut found: Vec<Option<ScoredLine>> = Vec::new();
        for (index, position) in positions.iter().enumerate().rev() {
            found.push(match game_moves.get(index).filter(|played| is_only_move(position, played)) {
                Some(played) => found.last()?.as_ref().map(|next| next.preceded_by(played.action.cell())),
                None => crew.search_played(position, game_moves.get(index).and_then(|played| played.action.cell())),
            });
        }
        found.into_iter().rev().collect::<Option<Vec<_>>>()
    })?;

    // 2. A forced result must still be there after the winner's right move, and after any move of the loser.
    let found = crew.settled(|crew| {
        let mut found = found.clone();
        for (index, played) in game_moves.iter().enumerate() {
            let is_kept =
                matches!(found[index].score, Score::Loss(_)) || is_played(&positions[index], &found[index], played);
            if found[index].is_forced() && is_kept && !found[index + 1].is_forced() {
                let again = crew.search(&positions[index + 1], &[], SECOND_LOOK);
                again.into_iter().for_each(|again| found[index + 1] = again);
            }
        }
        Some(found)
    })?;

    // 3. Back the scores up along the game: a position is worth the better of the move found and the move played.
    let judged = crew.settled(|crew| {
        let (mut moves, mut reply) = (Vec::new(), found.last()?.clone());
        for (index, (played, found)) in game_moves.iter().zip(&found).enumerate().rev() {
            let judged = crew.judge(index + 1, &positions[index], played, found.clone(), reply);
            // While a search is awaited, the earlier moves go on from a guess, so that theirs can run beside it.
            reply = judged.as_ref().map_or(found, |judged| &judged.best).clone();
            moves.push(judged);
        }
        moves.into_iter().rev().collect::<Option<Vec<_>>>()
    })?;

    // 4. Follow the forced lines that will be shown to the end of the game.
    let (outlook, lines) = crew.settled(|crew| {
        let outlook = crew.completed(record.game.end(), found.last()?.clone());
        let mut lines = Vec::new();
        for (judged, after) in judged.iter().zip(&positions[1..]).rev().filter(|(judged, _)| judged.mark.is_some()) {
            let best = crew.completed(&judged.before, judged.best.clone());
            lines.push(best.zip(crew.completed(after, judged.reply.clone())));
        }
        outlook.zip(lines.into_iter().collect::<Option<Vec<_>>>())
    })?;
    let (mut moves, given) = (judged, record.game.given());
    for (judged, lines) in moves.iter_mut().rev().filter(|judged| judged.mark.is_some()).zip(lines) {
        (judged.best, judged.reply) = lines;
    }
    let (opening, rule) = (record.game.opening(), record.game.opening_rule());
    let is_fresh = record.game.start().stone_count() == 0;
    let decided = opening.map_or(if is_fresh { rule.most_stones() } else { 0 }, |opening| opening.stones().len());
    for judged in &mut moves {
        let (is_given, comment) = (judged.number <= given, record.game.comment(judged.played.node));
        comment
            .strip_prefix(Game::GIVEN)
            .filter(|_| is_given)
            .map_or(&*comment, str::trim_start)
            .clone_into(&mut judged.comment);
        (judged.is_given, judged.is_in_opening) = (is_given, judged.number <= decided);
        judged.mark = judged.mark.filter(|_| !is_given && !judged.is_in_opening);
    }
    Some(Review { record, moves, decisions: Vec::new(), outlook })
}

/// Whether the move blocks a four, and every other loses at once.
fn is_only_move(position: &Position, played: &Move) -> bool {
    let (mover, legal) = (position.to_move(), position.legal_moves().collect::<Vec<_>>());
    position.board().area() > SMALL_BOARD
        && played.action.cell().is_some_and(|cell| {
            let next = position.after(cell);
            position.wins_at(cell, mover.other())
                && next.outcome().is_none()
                && !next.empty_cells().any(|other| next.wins_at(other, mover.other()))
                && root_moves(position, &legal, 1) == [cell]
        })
}

/// The move and its mirror images.
fn images(position: &Position, played: &Move) -> Vec<Cell> {
    let symmetries = Symmetry::of(position);
    symmetries.iter().filter_map(|symmetry| Some(symmetry.apply(position.board(), played.action.cell()?))).collect()
}

fn is_played(position: &Position, line: &ScoredLine, played: &Move) -> bool {
    line.cells.first().is_some_and(|cell| images(position, played).contains(cell))
}

/// Each of these gives `None` while a search that it needs is awaited.
impl Crew<'_> {
    /// Judges a move. Its best line is what the position before it is worth.
    fn judge(
        &mut self,
        number: usize,
        before: &Position,
        played: &Move,
        found: ScoredLine,
        reply: ScoredLine,
    ) -> Option<Judgement> {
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
        let best = rival.unwrap_or_else(|| ScoredLine { is_proven, rests_on_no_pass, ..own.clone() });
        let mark = MoveMark::of(best.score, own.score);
        let (before, played) = (before.clone(), *played);
        Some(Judgement {
            number,
            before,
            played,
            is_given: false,
            is_in_opening: false,
            comment: String::new(),
            own,
            best,
            reply,
            mark,
        })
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
