//! The search as an indented walk.

use std::io::{self, Write};

use super::explanation::Explanation;
use super::game_tree::join;
use super::request::Subject;
use super::steps::{WalkEvent, WalkStep};
use super::wording::capitals;

pub fn write(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let request = explanation.request;
    let subject = match &request.subject {
        Subject::Board(position) => position.diagram(),
        Subject::Numbers(tree) => tree.nested(0).to_string(),
    };
    writeln!(out, "{subject}\n\n{}\n{}\n", explanation.setting(), explanation.title())?;
    let plies = request.plies.unwrap_or(usize::MAX);
    explanation.walk(plies, |step| {
        let lines = if request.blank { Vec::from_iter(blanks(explanation, &step)) } else { lines(explanation, &step) };
        lines.iter().try_for_each(|line| writeln!(out, "{}{line}", "|  ".repeat(step.path.len())))
    })?;
    if plies < explanation.census.widths.len() - 1 {
        writeln!(out, "\nSteps below ply {plies} were searched but are not shown.")?;
    }
    let mut sentences = explanation.conclusion().sentences;
    if !request.blank && !explanation.best_line.is_empty() {
        sentences.insert(1, format!("Best line: {}", join(&explanation.best_line, " ")));
    }
    writeln!(out, "\n{}", sentences.join("\n"))
}

fn lines(explanation: &Explanation, step: &WalkStep) -> Vec<String> {
    let breakdown = if step.kind == WalkEvent::Leaf { explanation.breakdown(&step.path) } else { None };
    let details = breakdown.into_iter().flat_map(|breakdown| breakdown.lines()).map(|line| format!("   {line}"));
    std::iter::once(explanation.sentence(step)).chain(details).chain(explanation.verdict(step)).collect()
}

/// A worksheet's line for a node.
fn blanks(explanation: &Explanation, step: &WalkStep) -> Option<String> {
    let (request, name) = (explanation.request, explanation.arrival(step));
    let window = if request.has_window() { ", α = ______, β = ______" } else { "" };
    match step.kind {
        WalkEvent::Enter => Some(format!("{name}: {} node, v = ______{window}", capitals(step.state.role))),
        WalkEvent::Leaf if request.position().is_some() => Some(format!("{name}: leaf, value ______")),
        WalkEvent::Leaf => Some(explanation.sentence(step)),
        WalkEvent::Update { .. } | WalkEvent::Cut { .. } => None,
    }
}
