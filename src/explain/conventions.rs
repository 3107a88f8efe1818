//! What differs from course to course: when to cut, the order of children, and whether mirror images count.

use super::game_tree::{Edge, GameTree};
use crate::control::{Counter, Halted};
use crate::eval::Value;
use crate::game::{Cell, GRID, Player, Position, Symmetry};
use crate::textbook::{Role, Tree};
use crate::words::Named;

/// When alpha-beta skips the rest of the children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cut {
    /// Once α ≥ β.
    #[default]
    Equal,
    /// Only once α > β.
    Strict,
}

impl Named for Cut {
    const VALUES: &'static [(Self, &'static str, &'static str)] =
        &[(Self::Equal, "equal", "once α ≥ β"), (Self::Strict, "strict", "only once α > β")];
}

impl Cut {
    pub(super) fn sign(self) -> char {
        if self == Self::Strict { '>' } else { '≥' }
    }
}

/// The order of a node's children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// From left to right, and from the top row down.
    #[default]
    Reading,
    /// The mover's best first, by true minimax values.
    Best,
    /// The mover's worst first.
    Worst,
}

impl Named for Order {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Reading, "reading", "from left to right, and from the top row down"),
        (Self::Best, "best", "the mover's best first, by true minimax values"),
        (Self::Worst, "worst", "the mover's worst first"),
    ];
}

/// What differs from course to course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conventions {
    /// When to cut off.
    pub cut: Cut,
    /// Which child comes first.
    pub order: Order,
    /// Of children that are mirror images, only the first is kept.
    pub symmetry: bool,
}

/// A game tree with its children as the conventions have them.
pub struct Arranged<'a> {
    tree: GameTree<'a>,
    conventions: Conventions,
    role: Role,
    pub path: Vec<Edge>,
    /// For the searches that put children in order, which are no part of the exercise.
    ordering: Counter<'static>,
    /// Whether those have run out of nodes, so that the search must end.
    pub is_exhausted: bool,
}

impl<'a> Arranged<'a> {
    pub fn new(tree: GameTree<'a>, role: Role, conventions: Conventions, ordering_nodes: u64) -> Self {
        let ordering = Counter::with_nodes(ordering_nodes);
        Self { tree, conventions, role, path: Vec::new(), ordering, is_exhausted: false }
    }

    pub fn range(&self) -> (Value, Value) {
        self.tree.range()
    }

    /// Equal moves stay in reading order.
    fn sort(&mut self, moves: &mut [Edge]) -> Result<(), Halted> {
        let is_descending = (self.conventions.order == Order::Best) == (self.role == Role::Max);
        let mut keyed = Vec::with_capacity(moves.len());
        for &action in moves.iter() {
            let value = self.tree.value_of(action, self.role, self.range(), &mut self.ordering)?;
            keyed.push((if is_descending { -value } else { value }, action));
        }
        keyed.sort_by_key(|&(key, _)| key);
        moves.iter_mut().zip(keyed).for_each(|(slot, (_, action))| *slot = action);
        Ok(())
    }
}

impl Tree for Arranged<'_> {
    type Move = Edge;
    type Moves = std::vec::IntoIter<Edge>;

    fn leaf_value(&mut self) -> Option<Value> {
        self.tree.leaf_value()
    }

    fn moves(&mut self) -> Self::Moves {
        let mut moves = self.tree.all_moves();
        if let Some(position) = self.tree.position().filter(|_| self.conventions.symmetry) {
            drop_mirror_images(position, &mut moves);
        }
        if self.conventions.order != Order::Reading && moves.len() > 1 {
            self.is_exhausted |= self.sort(&mut moves).is_err();
        }
        moves.into_iter()
    }

    fn next_move(&self, moves: &mut Self::Moves) -> Option<Edge> {
        moves.next()
    }

    fn play(&mut self, action: Edge) {
        self.tree.play(action);
        self.path.push(action);
        self.role = self.role.other();
    }

    fn undo(&mut self, action: Edge, better: bool) {
        self.tree.undo(action, better);
        self.path.pop();
        self.role = self.role.other();
    }

    fn cuts_off(&self, alpha: Value, beta: Value) -> bool {
        if self.conventions.cut == Cut::Strict { alpha > beta } else { alpha >= beta }
    }
}

/// Two children can be images of each other under a quarter turn that their parent does not have, so it is the
/// children that are compared: the image of one is another if just one of its stones is new to the parent.
fn drop_mirror_images(parent: &Position, moves: &mut Vec<Edge>) {
    let (board, mover, stones) = (parent.board(), parent.to_move(), parent.stones().collect::<Vec<_>>());
    let new_image = |symmetry: Symmetry, (cell, player): (Cell, Player)| {
        Some((symmetry.apply(board, cell), player)).filter(|&(image, _)| parent.stone(image) != Some(player))
    };
    let new_images = |symmetry| stones.iter().filter_map(|&stone| new_image(symmetry, stone)).take(2).collect();
    let near: Vec<(Symmetry, Vec<_>)> = Symmetry::all(board)
        .map(|symmetry| (symmetry, new_images(symmetry)))
        .filter(|(_, new): &(_, Vec<_>)| new.len() < 2)
        .collect();
    let mut seen = [false; GRID];
    moves.retain(|&action| {
        let Edge::Cell(cell) = action else { return true };
        let is_first = !seen[cell.index()];
        for (symmetry, new) in &near {
            if let ([], Some((image, player))) | (&[(image, player)], None) =
                (&new[..], new_image(*symmetry, (cell, mover)))
            {
                seen[image.index()] |= player == mover;
            }
        }
        is_first
    });
}
