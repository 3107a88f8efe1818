//! The native protocol's output lines.

use crate::engine::options::{OptionKind, Spec};
use crate::engine::{Options, Remark};
use crate::game::{Cell, Diagram, History, Outcome, Seat, Verdict, join_actions, join_cells};
use crate::textbook::{Step, StepKind};
use crate::words::Named;

pub fn step(step: &Step) -> String {
    let list = |cells: &[Cell]| if cells.is_empty() { "-".to_owned() } else { join_cells(cells, ",") };
    let Step { kind, path, role, value, alpha, beta, nodes } = step;
    let skipped =
        if let StepKind::Cut { skipped } = kind { format!(" skipped {}", list(skipped)) } else { String::new() };
    format!(
        "info trace {} ply {} path {} player {} value {value} alpha {alpha} beta {beta} nodes {nodes}{skipped}",
        kind.name(),
        path.len(),
        list(path),
        role.name()
    )
}

pub fn option(spec: &Spec) -> String {
    let kind = match spec.kind {
        OptionKind::Text { default, .. } => format!("string default {default}"),
        OptionKind::Choice { choices, .. } => format!("combo default {} var {}", choices()[0], choices().join(" var ")),
        OptionKind::Switch { .. } => "check default false".to_owned(),
        // Clients keep a spin in 32 bits; greater values are still accepted.
        OptionKind::Number { min, max, get, .. } => {
            format!("spin default {} min {min} max {}", get(&Options::default()), max.min(i32::MAX as u64))
        }
    };
    format!("option name {} type {kind}", spec.name)
}

pub fn display(game: &History) -> Vec<String> {
    let position = game.position();
    let status = match position.outcome() {
        None if game.unfinished_opening().is_some() => "in the opening".to_owned(),
        None => format!("{} to move", position.to_move()),
        Some(Outcome::Won(player)) => format!("{player} has won"),
        Some(Outcome::Drawn) => "drawn".to_owned(),
    };
    let (offers, actions) = (game.opening().map(|opening| opening.offer_labels()).unwrap_or_default(), game.actions());
    let mut lines = Diagram::new(position).last_move(game.moves().last().copied()).labels(&offers).lines();
    lines.push(format!("{} in a row, {}: {status}", position.board().k(), position.rule()));
    lines.extend(opening(game));
    lines.push(format!("fen {position}"));
    lines.extend((!actions.is_empty()).then(|| format!("moves {}", join_actions(&actions))));
    lines
}

/// Who holds which colour under an opening rule, and what it asks for.
pub fn opening(game: &History) -> Option<String> {
    let opening = game.opening()?;
    let asked = opening.prompt().map(|prompt| format!("; {} to {prompt}", opening.actor())).unwrap_or_default();
    Some(format!("{}: {} is {}{asked}", opening.rule(), Seat::First, opening.colour(Seat::First)))
}

pub fn remark(remark: Remark) -> String {
    match remark {
        Remark::Count { depth, count: Some(count) } => format!("info depth {depth} nodes {count}"),
        Remark::Count { count: None, .. } => "info string the count was stopped before its end".to_owned(),
        Remark::Unproven(at_most) => {
            let open = if at_most == Verdict::Win { "a win, a draw or a loss" } else { "a draw or a loss" };
            format!(
                "info string unproven: the search ended early, so this may be {open}, and the move is only the most promising"
            )
        }
        Remark::NoPass(caveat) => format!("info string the result {caveat}"),
        Remark::NoVcf { is_certain: true } => "info string no win by fours exists".to_owned(),
        Remark::NoVcf { is_certain: false } => {
            "info string the limit came before any win by fours was found".to_owned()
        }
        Remark::NoProofInOpening => {
            "info string nothing is proven until the opening is over, so this is only a plain go".to_owned()
        }
        Remark::NoMate { moves } => format!("info string no mate in {moves} was found"),
    }
}
