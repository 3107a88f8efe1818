//! A position's result, with its solution as lines that a study can take.

use anyhow::Result;
use inarow::{Action, Game, Limits, Position, Searcher, Solution, StopSignal, Verdict};
use serde_json::{Value, json};

use crate::line::played;
use crate::requests::post_progress;

const MOST_MOVES: usize = 2000;

/// It goes on until it has a result, so the page ends its worker to stop it.
pub fn prove(position: &Position) -> Result<Value> {
    let on_progress = |so_far: &Solution| post_progress(so_far.nodes as f64);
    let (solution, tree) = Searcher::default().solve_tree(
        position,
        MOST_MOVES,
        &Limits::default(),
        &StopSignal::default(),
        on_progress,
    )?;
    let [mover, other] = [position.to_move(), position.to_move().other()].map(|side| side.to_string().to_uppercase());
    let best = solution.best_move;
    let mut sentences = vec![match solution.verdict() {
        Some(Verdict::Win) => format!("Proven: {mover} wins with {best}."),
        Some(Verdict::Draw) => format!("Proven: a draw, which {mover} holds with {best}."),
        Some(Verdict::Loss) => format!("Proven: {other} wins, whatever {mover} plays."),
        None => return Ok(Value::Null),
    }];
    if solution.rests_on_no_pass != Some(false) {
        sentences.push("Where X may pass, it may be a draw.".to_owned());
    }
    let mut lines = vec![vec![Action::Stone(best)]];
    if let Some(tree) = tree {
        let ends = tree.nodes().filter(|&node| tree.children(node).next().is_none());
        lines = ends.map(|end| played(&tree.line(end))).collect();
        sentences.push(tree.comment(Game::ROOT));
    }
    Ok(json!({"lines": lines, "remark": sentences.join(" ").trim_end()}))
}
