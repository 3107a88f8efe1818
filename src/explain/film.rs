//! A search for a viewer that plays it forwards and backwards: the nodes once, and steps that point at them.

use serde::Serialize;

use super::error::ExplainError;
use super::explanation::Explanation;
use super::game_tree::Edge;
use super::request::Request;
use super::steps::{Census, WalkEvent, WalkStep};
use super::wording::sign;
use crate::textbook::{Role, Tree};
use crate::words::Named;

/// The steps of a ply are shown if it and the next keep the tree within this many nodes.
const MOST_NODES: usize = 10_000;
/// Of a board's skipped moves, only so many become nodes.
const MOST_PRUNED: usize = 8;

/// A search for a viewer that plays it forwards and backwards. It is read by serialising it: `title`, `setting` and
/// `conclusion` are sentences, `nodes` is the tree, and each of `steps` has a `node`, its `v`, `alpha` and `beta`, and a
/// `text`.
#[derive(Default, Serialize)]
pub struct Film {
    title: String,
    setting: String,
    conclusion: Vec<String>,
    /// Parents come before their children.
    nodes: Vec<FilmNode>,
    steps: Vec<FilmStep>,
}

#[derive(Serialize)]
struct FilmNode {
    parent: Option<usize>,
    name: String,
    role: &'static str,
    /// A leaf's number, or why a board is a leaf.
    leaf: Option<String>,
    /// The step that visits it or prunes it.
    first: usize,
    is_pruned: bool,
    is_best: bool,
    /// How many more children it skipped than are listed.
    unlisted: usize,
}

#[derive(Serialize)]
struct FilmStep {
    kind: &'static str,
    skips: bool,
    node: usize,
    /// With its sign, if it is returned as a bound.
    v: String,
    alpha: String,
    beta: String,
    returns: bool,
    visited: u64,
    text: String,
}

/// The most nodes that a film has at each ply.
fn sizes(explanation: &Explanation) -> Vec<usize> {
    let Census { widths, visited, .. } = &explanation.census;
    let parents = std::iter::once(&0).chain(visited);
    let most = visited.iter().zip(parents).map(|(own, parents)| own + MOST_PRUNED * parents);
    most.zip(widths).map(|(most, &width)| most.min(width)).collect()
}

impl Film {
    /// Runs the search. It keeps as many plies as fit in 10,000 nodes, and always the first.
    pub fn new(request: &Request) -> Result<Self, ExplainError> {
        let explanation = &Explanation::new(request)?;
        let sizes = sizes(explanation);
        let fitting = (1..=sizes.len()).take_while(|&end| sizes[..end].iter().sum::<usize>() <= MOST_NODES).count();
        // The root's moves are always shown. If the ply below them does not fit, each has only its first and last step.
        let is_whole = fitting == sizes.len();
        let (plies, is_brief) = if is_whole { (fitting, false) } else { (fitting.max(3) - 2, fitting < 3) };
        let mut film = Self {
            title: explanation.title(),
            setting: explanation.setting(),
            conclusion: explanation.conclusion().sentences,
            ..Self::default()
        };
        if !is_whole {
            film.setting += &format!(" Below ply {plies}, the steps are too many to show.");
        }
        // The nodes from the root to the current one.
        let mut open = Vec::new();
        explanation.walk(plies, |step| {
            if !is_brief || step.path.is_empty() || step.kind == WalkEvent::Enter || step.bound.is_some() {
                film.add_step(explanation, &step, &mut open, plies);
            }
            Ok(())
        })?;
        Ok(film)
    }

    fn add_step(&mut self, explanation: &Explanation, step: &WalkStep, open: &mut Vec<usize>, plies: usize) {
        let WalkStep { kind, path, state, .. } = step;
        if matches!(kind, WalkEvent::Enter | WalkEvent::Leaf) {
            open.truncate(path.len());
            open.push(self.add_node(explanation, open.last().copied(), path, state.role, false));
            if *kind == WalkEvent::Leaf {
                let leaf = explanation.leaf_cause(path).unwrap_or_else(|| explanation.show(state.v));
                self.nodes[open[path.len()]].leaf = Some(leaf);
            }
        }
        let node = open[path.len()];
        if let WalkEvent::Cut { skipped } = kind
            && path.len() < plies
        {
            let listed = skipped.len().min(explanation.request.position().map_or(usize::MAX, |_| MOST_PRUNED));
            self.nodes[node].unlisted = skipped.len() - listed;
            self.add_pruned(explanation, node, path, state.role.other(), &skipped[..listed]);
        }
        let verdict = explanation.verdict(step).map(|verdict| format!("; {verdict}")).unwrap_or_default();
        self.steps.push(FilmStep {
            kind: match kind {
                WalkEvent::Enter => "enter",
                WalkEvent::Leaf => "leaf",
                WalkEvent::Update { .. } => "update",
                WalkEvent::Cut { .. } => "cut",
            },
            skips: kind.skips(),
            node,
            v: step.bound.map_or("", sign).to_owned() + &explanation.show(state.v),
            alpha: explanation.show(state.alpha),
            beta: explanation.show(state.beta),
            returns: step.bound.is_some(),
            visited: step.nodes,
            text: explanation.sentence(step) + &verdict,
        });
    }

    fn add_node(
        &mut self,
        explanation: &Explanation,
        parent: Option<usize>,
        path: &[Edge],
        role: Role,
        is_pruned: bool,
    ) -> usize {
        let (name, is_best) = (explanation.name(path), explanation.best_line.starts_with(path));
        self.nodes.push(FilmNode {
            parent,
            name,
            role: role.name(),
            leaf: None,
            first: self.steps.len(),
            is_pruned,
            is_best,
            unlisted: 0,
        });
        self.nodes.len() - 1
    }

    /// A tree of numbers keeps its pruned subtrees whole, since it is the exercise.
    fn add_pruned(&mut self, explanation: &Explanation, parent: usize, path: &[Edge], role: Role, moves: &[Edge]) {
        for &action in moves {
            let path = [path, &[action]].concat();
            let node = self.add_node(explanation, Some(parent), &path, role, true);
            if explanation.request.position().is_none() {
                let mut tree = explanation.root.after(&path);
                self.nodes[node].leaf = tree.leaf_value().map(|value| explanation.show(value));
                self.add_pruned(explanation, node, &path, role.other(), &tree.all_moves());
            }
        }
    }
}
