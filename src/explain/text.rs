//! The search as an indented walk.

use std::io::{self, Write};

use super::{Lesson, leaf_cause, pretty};
use crate::game::{Diagram, join_cells};
use crate::search::textbook::{Role, State, Step, StepKind};

pub fn write(lesson: &Lesson, out: &mut impl Write) -> io::Result<()> {
    let request = lesson.request;
    writeln!(
        out,
        "{}\n\n{}\n{}\n",
        Diagram::new(&request.position).lines().join("\n"),
        lesson.roles(),
        lesson.title()
    )?;
    let plies = request.plies.unwrap_or(usize::MAX);
    // The latest state of each node on the path, and of the child that has just returned.
    let mut states: Vec<State> = Vec::new();
    let mut is_cut_short = false;
    lesson.walk(plies, |step| {
        let ply = step.path.len();
        let is_hidden = ply == plies && step.kind == StepKind::Update;
        is_cut_short |= is_hidden;
        let lines = describe(lesson, &step, states.get(ply), states.get(ply + 1));
        states.truncate(ply);
        states.push(step.state);
        lines.iter().try_for_each(|line| writeln!(out, "{}{line}", "|  ".repeat(ply)))
    })?;
    if is_cut_short {
        writeln!(out, "\nSteps below ply {plies} were searched but are not shown.")?;
    }
    writeln!(out, "\n{}", lesson.conclusion())?;
    if !lesson.best_line.is_empty() {
        writeln!(out, "Best line: {}", join_cells(&lesson.best_line, " "))?;
    }
    lesson.caveat().map_or(Ok(()), |caveat| writeln!(out, "{caveat}"))
}

fn describe(lesson: &Lesson, step: &Step, before: Option<&State>, child: Option<&State>) -> Vec<String> {
    let State { role, v, alpha, beta } = step.state;
    let name = step
        .path
        .last()
        .map_or_else(|| "root".to_owned(), |cell| format!("{} plays {cell}", lesson.player(role).other().capital()));
    match &step.kind {
        StepKind::Enter => {
            let bounds = if lesson.has_bounds() {
                format!(", α = {}, β = {}", pretty(alpha), pretty(beta))
            } else {
                String::new()
            };
            vec![format!("{name}: {} node, v = {}{bounds}", role.name().to_uppercase(), pretty(v))]
        }
        StepKind::Leaf => {
            let leaf = lesson.position_after(&step.path);
            let details = lesson.breakdown(&leaf).map(|breakdown| breakdown.lines()).unwrap_or_default();
            let headline = format!("{name}: {}, value {}", leaf_cause(&leaf), pretty(v));
            std::iter::once(headline).chain(details.iter().map(|line| format!("   {line}"))).collect()
        }
        StepKind::Update => {
            let (before, pick) = (before.unwrap_or(&step.state), role.name());
            let mut line = match child {
                Some(child) => format!("v = {pick}({}, {}) = {}", pretty(before.v), pretty(child.v), pretty(v)),
                None => format!("v = {}", pretty(v)),
            };
            if lesson.has_bounds() {
                let (bound, old, new) =
                    if role == Role::Max { ('α', before.alpha, alpha) } else { ('β', before.beta, beta) };
                line += &format!(", {bound} = {pick}({}, {}) = {}", pretty(old), pretty(v), pretty(new));
            }
            vec![line]
        }
        StepKind::Cut { skipped } => {
            let reason = match role {
                Role::Max => {
                    format!("MAX gets at least {} here, and MIN is already sure of at most {}", pretty(v), pretty(beta))
                }
                Role::Min => format!(
                    "MIN gets at most {} here, and MAX is already sure of at least {}",
                    pretty(v),
                    pretty(alpha)
                ),
            };
            let skipped = if skipped.is_empty() {
                "no move is left to skip".to_owned()
            } else {
                format!("skipped {}", join_cells(skipped, ", "))
            };
            vec![format!("cut-off, α = {} ≥ β = {}: {reason}; {skipped}", pretty(alpha), pretty(beta))]
        }
    }
}
