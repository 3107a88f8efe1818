//! Principal variation search over every move: exact values and distances near the end of a game, and
//! the fallback for lines too long to have shapes.

use super::pv_table::PvTable;
use super::root::{RootMove, RootSearch};
use super::score::{self, RawScore, UNBOUNDED};
use crate::control::{Counter, Halted};
use crate::game::{Cell, GRID, MoveCursor, Player, Position, Symmetry, Verdict};
use crate::search::Bound;
use crate::tactics::{WindowCounts, zobrist};

/// With this many empty cells, two bits for each make a key that is the position itself.
const EXACT_KEY_CELLS: usize = 32;
pub const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Remembered {
    key: u64,
    score: i16,
    /// 0 in an unused entry.
    depth: u8,
    is_lower_bound: bool,
    is_upper_bound: bool,
    /// The symmetry that gave the key, and the best move as seen through no symmetry.
    view: u8,
    best: u16,
}

pub struct FullWidth {
    position: Position,
    counts: WindowCounts,
    root_empty_count: usize,
    /// Whether a draw may be recognised by argument, beyond the depth searched.
    uses_erdos_selfridge: bool,
    /// What a stone adds to the key under each symmetry of the root, by cell and player.
    codes: Vec<Vec<[u64; 2]>>,
    keys: Vec<u64>,
    table: Box<[Remembered]>,
    /// The moves of every node on the path, with their ordering scores.
    moves: Vec<(u64, Cell)>,
    pv: PvTable,
}

impl FullWidth {
    pub fn new(position: &Position, uses_erdos_selfridge: bool) -> Self {
        let empty_count = position.empty_count();
        let mut plain = vec![[0; 2]; GRID];
        for (number, cell) in position.empty_cells().enumerate() {
            let exact = |player: Player| 1 << (2 * number + player.index());
            plain[cell.index()] =
                Player::BOTH.map(|player| if Self::is_exact(position) { exact(player) } else { zobrist(cell, player) });
        }
        let view = |symmetry: Symmetry| {
            let mut codes = vec![[0; 2]; position.board().top_right().index() + 1];
            let image = |cell| plain[symmetry.apply(position.board(), cell).index()];
            position.empty_cells().for_each(|cell| codes[cell.index()] = image(cell));
            codes
        };
        let codes: Vec<_> = Symmetry::of(position).into_iter().map(view).collect();
        let plies = empty_count.min(MAX_DEPTH);
        Self {
            position: position.clone(),
            counts: WindowCounts::new(position),
            root_empty_count: empty_count,
            uses_erdos_selfridge,
            keys: vec![0; codes.len()],
            codes,
            table: bytemuck::zeroed_slice_box(1 << empty_count.min(16)),
            moves: Vec::with_capacity(plies * empty_count),
            pv: PvTable::new(plies),
        }
    }

    /// Whether keys cannot collide, so that a final score is a proof.
    pub fn is_exact(position: &Position) -> bool {
        position.empty_count() <= EXACT_KEY_CELLS
    }

    /// Sorts root moves, the most promising first.
    pub fn order(&self, moves: &mut [Cell]) {
        moves.sort_by_cached_key(|&cell| std::cmp::Reverse(self.promise(cell)));
    }

    fn promise(&self, cell: Cell) -> u64 {
        let mover = self.position.to_move();
        let wins = |player| u64::from(self.counts.has_nearly_complete(player) && self.position.wins_at(cell, player));
        let shares = self.counts.share(cell, mover) + self.counts.share(cell, mover.other());
        wins(mover) << 61 | wins(mover.other()) << 60 | shares
    }

    fn toggle_keys(&mut self, cell: Cell, player: Player) {
        self.keys.iter_mut().zip(&self.codes).for_each(|(key, codes)| *key ^= codes[cell.index()][player.index()]);
    }

    /// The score of playing `cell`. Every move but a node's first is expected to fail, and tested with a null window.
    fn try_move(
        &mut self,
        cell: Cell,
        is_first: bool,
        depth: usize,
        (alpha, beta): (RawScore, RawScore),
        counter: &mut Counter,
    ) -> Result<RawScore, Halted> {
        let mover = self.position.to_move();
        self.position.play_unchecked(cell);
        self.counts.add(cell, mover);
        self.toggle_keys(cell, mover);
        let mut score = -self.search(depth - 1, if is_first { -beta } else { -alpha - 1 }, -alpha, counter)?;
        if !is_first && alpha < score && score < beta {
            score = -self.search(depth - 1, -beta, -alpha, counter)?;
        }
        self.toggle_keys(cell, mover);
        self.counts.remove(cell, mover);
        self.position.undo(cell);
        Ok(score)
    }

    fn search(
        &mut self,
        depth: usize,
        alpha: RawScore,
        beta: RawScore,
        counter: &mut Counter,
    ) -> Result<RawScore, Halted> {
        counter.visit()?;
        let ply = self.root_empty_count - self.position.empty_count();
        let mover = self.position.to_move();
        self.pv.clear(ply);
        // 1. The game may be over, or one move from it.
        if let Some(outcome) = self.position.outcome() {
            return Ok(Verdict::of(outcome, mover) as RawScore * score::win_in(ply));
        }
        if depth > 0
            && let Some(cell) = self.winning_cell(mover)
        {
            self.pv.end_with(ply, cell);
            return Ok(score::win_in(ply + 1));
        }
        // 2. A side that cannot win bounds the score; if neither can, the game is drawn.
        let most = if self.cannot_win(mover) { 0 } else { score::win_in(ply + 1) };
        let least = if self.cannot_win(mover.other()) { 0 } else { score::loss_in(ply + 1) };
        if most <= alpha || least == most {
            return Ok(most);
        }
        if least >= beta {
            return Ok(least);
        }
        if depth == 0 {
            return Ok(self.estimate().clamp(least, most));
        }
        // 3. A position and its mirror images share one entry.
        let (key, view) = self.keys.iter().copied().zip(0..).min().unwrap_or_default();
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|entry| entry.key == key && entry.depth > 0);
        if let Some(entry) = known.filter(|entry| usize::from(entry.depth) >= depth) {
            let score = RawScore::from(entry.score);
            if entry.is_lower_bound && score >= beta || entry.is_upper_bound && score <= alpha {
                return Ok(score);
            }
        }
        // 4. The moves, the table's first.
        let first = self.moves.len();
        self.push_moves(known.filter(|entry| entry.view == view).map(|entry| Cell::from_index(entry.best.into())));
        let (mut best, mut best_cell) = (-UNBOUNDED, Cell::default());
        for index in first..self.moves.len() {
            let cell = self.moves[index].1;
            let score = self.try_move(cell, index == first, depth, (alpha.max(best), beta), counter)?;
            if score > best {
                (best, best_cell) = (score, cell);
                self.pv.extend(ply, cell);
            }
            if best >= beta.min(most) {
                break;
            }
        }
        self.moves.truncate(first);
        let bound = Bound::of(best, alpha, beta);
        // A position is always at the same ply, so distances need no adjustment.
        self.table[slot] = Remembered {
            key,
            score: best as i16,
            depth: depth as u8,
            is_lower_bound: bound != Bound::Upper,
            is_upper_bound: bound != Bound::Lower,
            view,
            best: best_cell.index() as u16,
        };
        Ok(best)
    }

    fn winning_cell(&self, player: Player) -> Option<Cell> {
        let possible = self.counts.has_nearly_complete(player);
        possible.then(|| self.position.empty_cells().find(|&cell| self.position.wins_at(cell, player))).flatten()
    }

    fn cannot_win(&self, player: Player) -> bool {
        // Under renju O may win without a line, when X has nothing but fouls left.
        if player == Player::O && self.position.has_fouls() {
            return false;
        }
        let moves_first = player == self.position.to_move();
        self.counts.potential(player) == 0
            || self.uses_erdos_selfridge
                && self.counts.can_be_held(player, self.position.empty_cells().take_while(|_| moves_first))
    }

    fn estimate(&self) -> RawScore {
        let mover = self.position.to_move();
        let [ours, theirs] = [mover, mover.other()].map(|player| self.counts.potential(player) as i64);
        ((ours - theirs) * 1000 / (ours + theirs + 16)) as RawScore
    }

    fn push_moves(&mut self, favourite: Option<Cell>) {
        let first = self.moves.len();
        let mut cursor = MoveCursor::new(&self.position);
        while let Some(cell) = cursor.next(&self.position) {
            self.moves.push((self.promise(cell) | u64::from(Some(cell) == favourite) << 59, cell));
        }
        self.moves[first..].sort_unstable_by(|left, right| right.cmp(left));
        // A block sorts first, and no other move postpones the loss, unless the rule lets a line be blocked at its ends.
        if !self.position.rule().ends_can_block() && self.moves[first].0 >> 60 != 0 {
            self.moves.truncate(first + 1);
        }
    }
}

impl RootSearch for FullWidth {
    fn search_move(
        &mut self,
        root_move: &RootMove,
        index: usize,
        depth: usize,
        window: (RawScore, RawScore),
        counter: &mut Counter,
    ) -> Result<RawScore, Halted> {
        self.try_move(root_move.cell, index == 0, depth, window, counter)
    }

    fn continuation(&self) -> &[Cell] {
        self.pv.at(1)
    }

    fn is_final(&self, score: RawScore, depth: usize, _: usize) -> bool {
        depth >= self.root_empty_count || score::is_decisive(score) && score::plies_to_end(score) <= depth
    }
}
