//! A review as the game itself, with each move's value as a comment, and better lines as variations.

use super::judgement::{Judgement, MoveMark, Review};
use super::wording::{self, percent};
use crate::game::{Action, Game, NodeId, Property};

/// Begins each line that a review writes, so that the next can replace it.
const SIGNATURE: &str = "inarow: ";
/// SGF's marks for a move, of which a node may have one.
const MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review {
    /// The game, with each move's worth as a comment and better lines as variations. All that it held is kept, but for
    /// what an earlier review said about a move.
    pub fn annotated(&self) -> Game {
        let mut game = self.record.game.clone();
        self.moves.iter().for_each(|judged| annotate(&mut game, judged));
        for decision in &self.decisions {
            // It is told at the last stone that was on the board after it.
            let stones = decision.before.after([decision.action]).stones().len();
            if let Some((advice, last)) = decision.advice().zip(self.moves[..stones].last()) {
                let remark = format!("{SIGNATURE}{}, {}: {advice}", self.decider(decision), decision.label());
                // A question mark would tell the next review that this one had marked the stone as a move.
                game.notes_mut(last.played.node).add_comment(&remark.replace(['?', '!'], "").replace("  ", " "));
            }
        }
        game
    }
}

fn annotate(game: &mut Game, judged: &Judgement) {
    let (node, notes) = (judged.played.node, judged.notes().map(|note| format!(" ({note})")).collect::<String>());
    let remark = format!("X's win rate is {}{notes}.", percent(judged.for_x(&judged.own)));
    let said = game.notes_mut(node);
    if said.comment.lines().any(|line| line.starts_with(SIGNATURE) && line.contains('?')) {
        said.properties.retain(|property| !["BM", "DO"].contains(&property.name.as_str()));
    }
    let Some(mark) = judged.mark else { return sign(game, node, &remark) };
    if !said.properties.iter().any(|property| MARKS.contains(&property.name.as_str())) {
        let (name, value) = match mark {
            MoveMark::Blunder => ("BM", "2"),
            MoveMark::MissedWin | MoveMark::Mistake => ("BM", "1"),
            MoveMark::Inaccuracy => ("DO", ""),
        };
        said.properties.push(Property { name: name.to_owned(), values: vec![value.to_owned()] });
    }
    let advice = judged.advice();
    sign(game, node, &format!("{remark} {} {}. {}", mark.symbol(), wording::mark_name(mark), advice.join(" ")));
    vary(game, node, wording::shown(&judged.best).iter().map(|&cell| cell.into()), &advice[advice.len() - 1]);
    if judged.allows_a_win() && judged.reply.is_forced() && !judged.reply.cells.is_empty() {
        // It repeats the move: hung below the last one, it would read as part of the game.
        let refutation = judged.reply.cells.iter().map(|&cell| cell.into());
        vary(game, node, [judged.played.action].into_iter().chain(refutation), &advice[0]);
    }
}

fn sign(game: &mut Game, node: NodeId, remark: &str) {
    let (comment, signed) = (&mut game.notes_mut(node).comment, format!("{SIGNATURE}{remark}"));
    let lines = comment.lines().filter(|line| !line.starts_with(SIGNATURE)).chain([signed.as_str()]);
    *comment = lines.collect::<Vec<_>>().join("\n");
}

/// Adds a line in place of the move at `played`. As far as a variation has it already, that is followed.
fn vary(game: &mut Game, played: NodeId, line: impl Iterator<Item = Action>, remark: &str) {
    let mut node = game.parent(played).unwrap_or(Game::ROOT);
    for (ply, action) in line.enumerate() {
        let known = game.children(node).find(|&child| child != played && game.action(child) == Some(action));
        node = known.unwrap_or_else(|| game.attach(node, Some(action)));
        if ply == 0 {
            sign(game, node, remark);
        }
    }
}
