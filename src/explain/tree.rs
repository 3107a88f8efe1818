//! The part of a search that fits in a picture, as a tree.

use super::{ExplainError, Lesson, leaf_cause};
use crate::eval::Value;
use crate::game::{Cell, Position};
use crate::search::textbook::{Role, State, StepKind};

/// Unless the plies are given, the picture stops before a ply that would take it past this many boards.
const COMFORTABLE_BOARDS: usize = 90;
/// No picture holds more cells than this, which bounds its size.
const MOST_CELLS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Inner,
    Leaf,
    /// Skipped by a cut-off.
    Pruned,
}

pub struct Node {
    pub kind: Kind,
    pub path: Vec<Cell>,
    pub position: Position,
    pub role: Role,
    /// On entry and after each child.
    pub states: Vec<State>,
    pub is_cut_off: bool,
    pub is_best: bool,
    pub children: Vec<Node>,
}

impl Node {
    /// The values that a variable takes, each once.
    pub fn history(&self, variable: impl Fn(&State) -> Value) -> Vec<Value> {
        let mut values: Vec<Value> = self.states.iter().map(variable).collect();
        values.dedup();
        values
    }

    /// The named histories to show.
    pub fn variables(&self, lesson: &Lesson) -> Vec<(&'static str, Vec<Value>)> {
        let all = [
            ("v", self.history(|state| state.v)),
            ("α", self.history(|state| state.alpha)),
            ("β", self.history(|state| state.beta)),
        ];
        let shown = match self.kind {
            Kind::Pruned => 0,
            Kind::Inner if lesson.has_bounds() => 3,
            _ => 1,
        };
        all.into_iter().take(shown).collect()
    }

    /// A few words on why the node ends as it does.
    pub fn remark(&self, lesson: &Lesson) -> Option<String> {
        let ending = if self.is_cut_off { Some("cut: α ≥ β") } else { None };
        match self.kind {
            Kind::Pruned => Some("pruned".to_owned()),
            Kind::Leaf => Some(
                lesson
                    .breakdown(&self.position)
                    .map_or_else(|| leaf_cause(&self.position), |breakdown| breakdown.caption()),
            ),
            Kind::Inner => ending.map(str::to_owned),
        }
    }

    /// Whether its children were searched but are not drawn.
    pub fn is_folded(&self) -> bool {
        self.kind == Kind::Inner && self.children.is_empty()
    }
}

pub struct Picture {
    pub root: Node,
    /// The deepest ply drawn.
    pub plies: usize,
    pub notes: Vec<String>,
}

impl Picture {
    pub fn new(lesson: &Lesson) -> Result<Self, ExplainError> {
        let boards = boards_down_to_each_ply(lesson)?;
        let deepest = boards.len() - 1;
        let plies = match lesson.request.plies {
            Some(plies) => plies.min(deepest),
            None if deepest > 0 && boards[1] > COMFORTABLE_BOARDS => return Err(ExplainError::TooWide(boards[1] - 1)),
            None => boards.iter().rposition(|&count| count <= COMFORTABLE_BOARDS).unwrap_or(0),
        };
        if boards[plies] * lesson.request.position.board().area() > MOST_CELLS {
            return Err(ExplainError::TooLarge(boards[plies]));
        }
        let cut = (plies < deepest).then(|| {
            format!(
                "The tree is cut at ply {plies} of {deepest}; values come from the whole search. --plies sets the cut."
            )
        });
        Ok(Self {
            root: grow(lesson, plies)?,
            plies,
            notes: cut.into_iter().chain(lesson.caveat().map(str::to_owned)).collect(),
        })
    }
}

fn boards_down_to_each_ply(lesson: &Lesson) -> std::io::Result<Vec<usize>> {
    let mut counts = Vec::new();
    lesson.walk(usize::MAX, |step| {
        let (ply, boards) = match &step.kind {
            StepKind::Update => return Ok(()),
            StepKind::Cut { skipped } => (step.path.len() + 1, skipped.len()),
            StepKind::Enter | StepKind::Leaf => (step.path.len(), 1),
        };
        counts.resize(counts.len().max(ply + 1), 0);
        counts[ply] += boards;
        Ok(())
    })?;
    (1..counts.len()).for_each(|ply| counts[ply] += counts[ply - 1]);
    Ok(counts)
}

fn grow(lesson: &Lesson, plies: usize) -> std::io::Result<Node> {
    let node = |kind, path: Vec<Cell>, role, states| {
        let (position, is_best) = (lesson.position_after(&path), lesson.best_line.starts_with(&path));
        Node { kind, path, position, role, states, is_cut_off: false, is_best, children: Vec::new() }
    };
    // The nodes from the root to the current one. A child joins its parent when the parent takes in its value.
    let mut open: Vec<Node> = Vec::new();
    lesson.walk(plies, |step| {
        let (ply, role) = (step.path.len(), step.state.role);
        match step.kind {
            StepKind::Enter => open.push(node(Kind::Inner, step.path, role, vec![step.state])),
            StepKind::Leaf => open.push(node(Kind::Leaf, step.path, role, vec![step.state])),
            StepKind::Update => {
                let child = open.split_off(ply + 1);
                open[ply].children.extend(child);
                open[ply].states.push(step.state);
            }
            StepKind::Cut { skipped } => {
                let pruned = |cell| node(Kind::Pruned, [&step.path[..], &[cell]].concat(), role.other(), Vec::new());
                open[ply].is_cut_off = true;
                open[ply].children.extend(skipped.into_iter().filter(|_| ply < plies).map(pruned));
            }
        }
        Ok(())
    })?;
    Ok(open.swap_remove(0))
}
