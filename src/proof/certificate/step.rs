//! One step of a certificate.

use crate::game::{Board, Cell, MAX_CELLS, Player, Position, Rule, Symmetry};
use crate::proof::bits::Bits;

/// An earlier step: its number, from 1, above three bits for the symmetry through which it is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lemma(pub u32);

impl Lemma {
    /// Nothing is being recorded, or there is nothing to show.
    pub const NONE: Self = Self(0);
    pub const MOST: usize = (1 << 29) - 1;

    pub fn new(number: usize, view: usize) -> Self {
        Self((number << 3 | view) as u32)
    }

    pub fn number(self) -> usize {
        self.0 as usize >> 3
    }

    pub fn view(self) -> usize {
        self.0 as usize & 7
    }

    /// Seen through one more symmetry. A symmetry's bits flip the columns, flip the rows, and then transpose.
    #[inline(always)]
    pub fn through(self, view: usize) -> Self {
        Self(self.0 ^ if self.view() & 4 == 0 { view } else { with_flips_swapped(view) } as u32)
    }

    /// Undoes [`Self::through`].
    #[inline(always)]
    pub fn back_through(self, view: usize) -> Self {
        self.through(if view & 4 == 0 { view } else { with_flips_swapped(view) })
    }
}

fn with_flips_swapped(view: usize) -> usize {
    view & 4 | (view & 1) << 1 | view >> 1 & 1
}

/// Why a lemma holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// After the pairs, the Erdős–Selfridge test passes; a whole pairing leaves it nothing to count.
    Potential,
    /// The prover takes this cell.
    Move(usize),
    /// Every move of the opponent is answered.
    Replies,
    /// After the pairs, the premise applies as it is.
    Same,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    OneSided,
    TwoSided,
    /// A position under the rule, with this prover.
    Exact(Player),
    /// The same, with a strategy in place of an argument.
    Strategy(Player),
    /// A strategy whose zones go by the grounds of renju's fouls.
    RenjuStrategy(Player),
}

/// That the prover wins, or does not lose.
pub struct Statement<const N: usize> {
    pub kind: Kind,
    pub prover_moves: bool,
    pub wins: bool,
    pub empty: Bits<N>,
    pub opponent: Bits<N>,
    pub prover: Bits<N>,
}

/// Sets that are wide enough for any board.
type Widest = Statement<{ MAX_CELLS.div_ceil(64) }>;

impl Widest {
    /// `owner` says whose stone is on a cell, if anyone's.
    pub fn about(
        board: Board,
        kind: Kind,
        prover_moves: bool,
        wins: bool,
        owner: impl Fn(Cell) -> Option<Player>,
    ) -> Self {
        let prover = match kind {
            Kind::Exact(prover) | Kind::Strategy(prover) | Kind::RenjuStrategy(prover) => prover,
            Kind::OneSided | Kind::TwoSided => Player::X,
        };
        let set = |wanted| board.cells().filter(|&cell| owner(cell) == wanted).map(|cell| board.number(cell)).collect();
        let [empty, opponent, prover] = [None, Some(prover.other()), Some(prover)].map(set);
        Self { kind, prover_moves, wins, empty, opponent, prover }
    }
}

impl<const N: usize> Statement<N> {
    /// Begins a step with its head and its sets.
    #[inline(always)]
    pub fn encode(&self, area: usize, argument: u8, bytes: &mut Vec<u8>) {
        let Self { kind, prover_moves, wins, empty, opponent, prover } = *self;
        let (kind, sets) = match kind {
            Kind::OneSided => (0, 2),
            Kind::TwoSided => (1, 3),
            Kind::Exact(prover) => (2 + prover.index() as u8, 3),
            Kind::Strategy(prover) => (6 + prover.index() as u8, 3),
            Kind::RenjuStrategy(prover) => (10 + prover.index() as u8, 3),
        };
        bytes.clear();
        bytes.push(argument | u8::from(prover_moves) << 2 | u8::from(wins) << 3 | kind << 4);
        for set in &[empty, opponent, prover][..sets] {
            bytes.extend(set.0.iter().flat_map(|word| word.to_le_bytes()).take(area.div_ceil(8)));
        }
    }
}

/// A step in bytes, all but its premises, whose numbers change when a certificate is trimmed.
#[derive(Clone, Debug, Default)]
pub struct EncodedStep {
    pub body: Vec<u8>,
    pub premises: Vec<Lemma>,
}

impl EncodedStep {
    /// `cells` are the pairs, or in a position the replies that `premises` answer.
    pub fn set<const N: usize>(
        &mut self,
        area: usize,
        statement: &Statement<N>,
        argument: Argument,
        cells: &[u16],
        premises: impl IntoIterator<Item = Lemma>,
    ) {
        let (argument, own_move) = match argument {
            Argument::Potential => (0, None),
            Argument::Move(cell) => (1, Some(cell)),
            Argument::Replies => (2, None),
            Argument::Same => (3, None),
        };
        statement.encode(area, argument, &mut self.body);
        push_number(&mut self.body, cells.len() + usize::from(own_move.is_some()));
        cells.iter().map(|&cell| cell.into()).chain(own_move).for_each(|cell| push_number(&mut self.body, cell));
        self.premises.clear();
        self.premises.extend(premises.into_iter().filter(|premise| premise.number() != 0));
    }

    /// The step that states the answer to "can `attacker` win?" in `position`.
    pub fn answering(position: &Position, attacker: Player, answer: &Answer) -> Self {
        let board = position.board();
        let prover_moves = matches!(answer, Answer::Succeeds(..));
        let prover = if prover_moves { position.to_move() } else { position.to_move().other() };
        let (argument, cells, premises) = match answer {
            &Answer::Succeeds(cell, lemma) => (Argument::Move(board.number(cell)), Vec::new(), vec![lemma]),
            Answer::Fails(refutations) => {
                let (cells, premises) = with_mirror_images(position, refutations).into_iter().unzip();
                (Argument::Replies, cells, premises)
            }
        };
        let (mut step, statement) = (
            Self::default(),
            Statement::about(board, Kind::Exact(prover), prover_moves, prover == attacker, |cell| position.stone(cell)),
        );
        step.set(board.area(), &statement, argument, &cells, premises);
        step
    }

    /// Where [`allows_stealing`]: after any first move, the first player defends as the second does in `hold`.
    pub fn stealing(position: &Position, hold: Lemma) -> Self {
        let first = position.board().centre();
        let premise = if position.after(first).outcome().is_none() { hold } else { Lemma::NONE };
        Self::answering(position, position.to_move().other(), &Answer::Succeeds(first, premise))
    }
}

/// Whether, if the side to move cannot win, neither can a second player who faces an extra stone.
pub fn allows_stealing(position: &Position) -> bool {
    position.rule() == Rule::Freestyle && position.stone_count() == 0
}

/// Whether the side to move reaches its aim. A move that ends the game has no lemma.
#[derive(Clone, Debug)]
pub enum Answer {
    Succeeds(Cell, Lemma),
    /// What refutes each move, but for mirror images.
    Fails(Vec<(Cell, Lemma)>),
}

fn with_mirror_images(position: &Position, refutations: &[(Cell, Lemma)]) -> Vec<(u16, Lemma)> {
    let (board, symmetries, mut all) = (position.board(), Symmetry::of(position), Vec::new());
    for (view, symmetry) in Symmetry::all(board).enumerate().filter(|(_, symmetry)| symmetries.contains(symmetry)) {
        for &(cell, lemma) in refutations.iter().filter(|(_, lemma)| lemma.number() != 0) {
            all.push((board.number(symmetry.apply(board, cell)) as u16, lemma.through(view)));
        }
    }
    all.sort_by_key(|&(cell, _)| cell);
    all.dedup_by_key(|&mut (cell, _)| cell);
    all
}

/// Unsigned LEB128.
pub fn push_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}
