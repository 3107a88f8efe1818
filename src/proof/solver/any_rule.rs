//! What can be said about a node under any rule. A `Position` judges wins and fouls; lines only say where to look.

use super::freestyle::{Examined, MoveList};
use super::node::{ATTACKER, DEFENDER, Justification, LineStack, SolverNode};
use crate::game::{Outcome, Player, Position};
use crate::proof::bits::Bits;
use crate::proof::certificate::Argument;

/// Whether `attacker` needs a full line to win. Under renju O does not: X may run out of fair moves.
pub fn needs_a_line(position: &Position, attacker: Player) -> bool {
    !(position.has_fouls() && attacker == Player::O)
}

/// Settles the node, which stands for `position`, or lists its moves.
pub fn examine<const N: usize>(
    stack: &LineStack<N>,
    node: &SolverNode<N>,
    position: &Position,
    attacker: Player,
) -> Examined<N> {
    let proof = |attacker_wins: bool| Justification::new(attacker_wins == (node.mover == ATTACKER), Bits::ALL);
    if let Some(outcome) = position.outcome() {
        return Examined::Over(proof(outcome == Outcome::Won(attacker)));
    }
    let winning_cells = |side: usize| -> Bits<N> {
        let player = if side == DEFENDER { attacker.other() } else { attacker };
        let gaps =
            stack.of(node, side).iter().filter(|line| line.need == 1).flat_map(|&line| stack.cells(line) & node.empty);
        gaps.filter(|&cell| position.wins_at(stack.geometry.cells[cell], player)).collect()
    };
    if let Some(cell) = winning_cells(node.mover).into_iter().next() {
        return Examined::Settled(proof(node.mover == ATTACKER), Argument::Move(cell));
    }
    if node.lines[ATTACKER].is_empty() && needs_a_line(position, attacker) {
        return Examined::Settled(proof(false), Argument::Potential);
    }
    // A foul loses, so trying it like any other move is exact, and leaves a move when nothing else does.
    let threats = winning_cells(1 - node.mover);
    let is_forced = !threats.is_empty() && !position.rule().ends_can_block();
    let moves = if is_forced { threats.into_iter().take(1).collect() } else { node.empty };
    Examined::Open(MoveList { basis: Bits::ALL, is_forced, ..MoveList::of(moves) })
}
