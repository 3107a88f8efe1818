//! The part of a search that fits in a picture, as a tree.

use std::io;

use super::error::ExplainError;
use super::explanation::Explanation;
use super::game_tree::Edge;
use super::request::Subject;
use super::steps::{WalkEvent, WalkStep};
use super::wording::sign;
use crate::eval::Value;
use crate::search::Bound;
use crate::textbook::{Role, State, Tree};

/// Unless the plies are given, a picture stops before a ply that would take it past this many nodes.
const COMFORTABLE_BOARDS: usize = 90;
const COMFORTABLE_NUMBERS: usize = 400;
/// No picture holds more cells than this, which bounds its size.
const MOST_CELLS: usize = 200_000;

/// A variable and the values that it takes, each once. On a worksheet there are none.
pub struct Trail {
    pub name: &'static str,
    pub values: Vec<String>,
}

pub struct DrawnNode {
    pub path: Vec<Edge>,
    pub role: Role,
    pub is_leaf: bool,
    /// Skipped by a cut-off.
    pub is_pruned: bool,
    pub is_cut_off: bool,
    pub is_best: bool,
    pub bound: Bound,
    /// A leaf of a tree of numbers has its number in place of these.
    pub histories: Vec<Trail>,
    pub number: Option<String>,
    /// A few words on why the node ends as it does.
    pub remark: Option<String>,
    pub children: Vec<DrawnNode>,
}

impl DrawnNode {
    pub fn any(&self, holds: fn(&Self) -> bool) -> bool {
        holds(self) || self.children.iter().any(|child| child.any(holds))
    }

    /// Whether it has children that were searched but are not drawn.
    pub fn is_folded(&self) -> bool {
        !self.is_leaf && !self.is_pruned && self.children.is_empty()
    }
}

pub struct Picture {
    pub root: DrawnNode,
    /// The lines under the title.
    pub heading: Vec<String>,
}

impl Picture {
    pub fn new(explanation: &Explanation) -> Result<Self, ExplainError> {
        let (request, totals) = (explanation.request, nodes_down_to_each_ply(explanation));
        let (comfortable, cells) = match request.position() {
            Some(position) => (COMFORTABLE_BOARDS, position.board().area()),
            None => (COMFORTABLE_NUMBERS, 1),
        };
        let deepest = totals.len() - 1;
        let plies = match request.plies {
            Some(plies) => plies.min(deepest),
            None if deepest > 0 && totals[1] > comfortable => return Err(ExplainError::TooWide(totals[1] - 1)),
            None => totals.iter().rposition(|&count| count <= comfortable).unwrap_or(0),
        };
        if totals[plies].saturating_mul(cells) > MOST_CELLS {
            return Err(ExplainError::TooLarge(totals[plies]));
        }
        let mut heading = vec![explanation.setting()];
        heading.extend(explanation.conclusion().sentences);
        if plies < deepest {
            let values = if request.blank { "values depend on the rest" } else { "values come from the whole search" };
            let hint = request.plies_hint.as_ref().map(|hint| format!(" {hint}")).unwrap_or_default();
            heading.push(format!("The tree is cut at ply {plies} of {deepest}; {values}.{hint}"));
        }
        Ok(Self { root: PictureBuilder { explanation, plies }.grow()?, heading })
    }
}

/// A tree of numbers is drawn whole, pruned subtrees too, since it is the exercise.
fn nodes_down_to_each_ply(explanation: &Explanation) -> Vec<usize> {
    let mut counts = match &explanation.request.subject {
        Subject::Board(_) => explanation.census.widths.clone(),
        Subject::Numbers(tree) => tree.nodes().chunk_by(|a, b| a.ply == b.ply).map(<[_]>::len).collect(),
    };
    (1..counts.len()).for_each(|ply| counts[ply] += counts[ply - 1]);
    counts
}

struct PictureBuilder<'e> {
    explanation: &'e Explanation<'e>,
    /// The deepest ply drawn.
    plies: usize,
}

impl PictureBuilder<'_> {
    fn grow(&self) -> io::Result<DrawnNode> {
        // From the root to the current node, each one's states and finished children; first, the root's own place.
        let mut open: Vec<(Vec<State>, Vec<DrawnNode>)> = vec![Default::default()];
        self.explanation.walk(self.plies, |step| {
            let own = step.path.len() + 1;
            open.resize_with(own + 1, Default::default);
            open[own].0.push(step.state);
            if let Some(bound) = step.bound {
                let (states, children) = open.remove(own);
                open[own - 1].1.push(self.visited(step, bound, &states, children));
            }
            Ok(())
        })?;
        Ok(open.remove(0).1.remove(0))
    }

    /// The node whose last step this is.
    fn visited(&self, last: WalkStep, bound: Bound, states: &[State], mut children: Vec<DrawnNode>) -> DrawnNode {
        let (explanation, request, role) = (self.explanation, self.explanation.request, last.state.role);
        let is_leaf = last.kind == WalkEvent::Leaf;
        let remark = match &last.kind {
            WalkEvent::Cut { skipped } if last.kind.skips() => {
                children.extend(self.pruned_children(&last.path, role, skipped));
                Some(format!("cut: α {} β", request.conventions.cut.sign()))
            }
            WalkEvent::Leaf if !request.blank => {
                let caption = explanation.breakdown(&last.path).map(|breakdown| breakdown.caption());
                caption.or_else(|| explanation.leaf_cause(&last.path))
            }
            _ => None,
        };
        let number = (is_leaf && request.position().is_none()).then(|| explanation.show(last.state.v));
        let mut histories = vec![self.history("v", states.iter().map(|state| state.v), bound)];
        if !is_leaf && request.has_window() {
            histories.push(self.history("α", states.iter().map(|state| state.alpha), Bound::Exact));
            histories.push(self.history("β", states.iter().map(|state| state.beta), Bound::Exact));
        }
        DrawnNode {
            is_best: !request.blank && explanation.best_line.starts_with(&last.path),
            is_cut_off: last.kind.skips(),
            is_pruned: false,
            bound,
            histories: if number.is_some() { Vec::new() } else { histories },
            path: last.path,
            role,
            is_leaf,
            number,
            remark,
            children,
        }
    }

    fn history(&self, name: &'static str, values: impl Iterator<Item = Value>, bound: Bound) -> Trail {
        let shown = values.filter(|_| !self.explanation.request.blank);
        let mut values: Vec<String> = shown.map(|value| self.explanation.show(value)).collect();
        values.dedup();
        values.last_mut().into_iter().for_each(|last| last.insert_str(0, sign(bound)));
        Trail { name, values }
    }

    fn pruned_children(&self, parent: &[Edge], role: Role, moves: &[Edge]) -> Vec<DrawnNode> {
        let drawn = moves.iter().filter(|_| parent.len() < self.plies);
        drawn.map(|&action| self.pruned([parent, &[action]].concat(), role.other())).collect()
    }

    fn pruned(&self, path: Vec<Edge>, role: Role) -> DrawnNode {
        let mut tree = self.explanation.root.after(&path);
        let (number, remark, children) = match tree.position() {
            Some(_) => (None, Some("pruned".to_owned()), Vec::new()),
            None => {
                let number = tree.leaf_value().map(|value| self.explanation.show(value));
                (number, None, self.pruned_children(&path, role, &tree.all_moves()))
            }
        };
        let (is_leaf, histories) = (number.is_some(), Vec::new());
        DrawnNode {
            path,
            role,
            is_leaf,
            is_pruned: true,
            is_cut_off: false,
            is_best: false,
            bound: Bound::Exact,
            histories,
            number,
            remark,
            children,
        }
    }
}
