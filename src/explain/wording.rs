//! The sentences that every format shares.

use super::conventions::{Cut, Order};
use super::explanation::{Explanation, Truth};
use super::game_tree::{Edge, join};
use super::request::Subject;
use super::steps::{WalkEvent, WalkStep};
use crate::eval::Value;
use crate::game::{Outcome, Rule};
use crate::search::Bound;
use crate::textbook::{Method, Role, State};
use crate::words::Named;

pub fn capitals(role: Role) -> String {
    role.name().to_uppercase()
}

/// What goes before a value that is only a bound.
pub fn sign(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::Lower => "≥ ",
        Bound::Upper => "≤ ",
    }
}

/// What a search has found. The two comparisons are `None` where they need more nodes than the request allows.
pub struct Findings {
    pub truth: Option<Truth>,
    pub minimax_nodes: Option<u64>,
    pub sentences: Vec<String>,
}

impl Explanation<'_> {
    pub fn show(&self, value: Value) -> String {
        self.number(value).pretty()
    }

    pub fn title(&self) -> String {
        let request = self.request;
        let mut title = request.seed.map(|seed| format!("Exercise {seed}: ")).unwrap_or_default();
        title += if request.has_window() { "Alpha-beta " } else { "Minimax " };
        title += &match (request.position(), request.depth) {
            (None, _) => "on a tree of numbers".to_owned(),
            (_, None) => format!("to the end of the game, evaluation '{}'", request.eval().name()),
            (_, Some(depth)) => format!("to depth {depth}, evaluation '{}'", request.eval().name()),
        };
        if request.has_window() {
            title += &format!(", window {}, {}", self.show(self.window.0), self.show(self.window.1));
        }
        title
    }

    /// Who is who, and any unusual convention.
    pub fn setting(&self) -> String {
        let (request, conventions) = (self.request, self.request.conventions);
        let reason = request.side_reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let roles = match request.player(request.root()).zip(request.player(Role::Max)) {
            Some((mover, max)) => {
                format!(
                    "{} to move{reason}. {} is MAX and {} is MIN.",
                    mover.capital(),
                    max.capital(),
                    max.other().capital()
                )
            }
            None => format!("The root, {}, is {}.", self.name(&[]), capitals(request.root())),
        };
        let rule = request.position().map(|position| position.rule()).unwrap_or_default();
        let unusual_rule = format!(" The rule is {rule}.");
        let remarks = [
            (rule != Rule::default(), unusual_rule.as_str()),
            (conventions.cut == Cut::Strict, " A cut-off needs α > β."),
            (conventions.order == Order::Best, " The best move comes first."),
            (conventions.order == Order::Worst, " The worst move comes first."),
            (conventions.symmetry, " Of mirror images, only the first is kept."),
        ];
        roles + &remarks.iter().filter(|remark| remark.0).map(|remark| remark.1).collect::<String>()
    }

    /// On a worksheet, the task stands in its place.
    pub fn conclusion(&self) -> Findings {
        let request = self.request;
        let mut conclusion = if request.blank {
            let task = match request.method {
                Method::Minimax => "Fill in the value of each node, and name the best move.",
                Method::Alphabeta => {
                    "Fill in v, α and β as they change, cross out what is skipped, and name the best move."
                }
            };
            Findings { truth: None, minimax_nodes: None, sentences: vec![task.to_owned()] }
        } else {
            let (truth, minimax_nodes) = (self.truth(&mut self.side_counter()).ok(), self.minimax_nodes());
            let sentences = [self.result(truth.as_ref(), minimax_nodes)].into_iter().chain(self.others(truth.as_ref()));
            Findings { sentences: sentences.collect(), truth, minimax_nodes }
        };
        conclusion.sentences.extend(request.side_reminder.clone());
        conclusion
    }

    fn result(&self, truth: Option<&Truth>, minimax_nodes: Option<u64>) -> String {
        let is_best = |action| truth.map_or(self.bound == Bound::Exact, |truth| truth.best_moves.contains(action));
        let choice = match self.best_line.first() {
            Some(action) if is_best(action) => format!("Best move {action}"),
            Some(action) => format!("Chosen move {action}"),
            None => "No move searched".to_owned(),
        };
        let comparison = match minimax_nodes {
            _ if !self.request.has_window() => String::new(),
            Some(nodes) => format!(" (minimax visits {nodes})"),
            None => format!(" (minimax visits more than {})", self.request.max_nodes),
        };
        let (nodes, value) = (self.census.nodes, self.show(self.value));
        let noun = if nodes == 1 { "node" } else { "nodes" };
        format!("{choice}, value {}{value}, {nodes} {noun} visited{comparison}.", sign(self.bound))
    }

    /// What the search itself leaves open about the root.
    fn others(&self, truth: Option<&Truth>) -> Option<String> {
        const NARROW: &str = "The root's window is too narrow for an exact value";
        match (truth, self.bound) {
            (None, Bound::Exact) => {
                let hint = self.request.nodes_hint.as_ref().map(|hint| format!(": {hint}")).unwrap_or_default();
                Some(format!("Other moves may be equally good{hint}."))
            }
            (None, _) => Some(format!("{NARROW}.")),
            (Some(truth), Bound::Exact)
                if self.best_line.first().is_none_or(|first| truth.best_moves.contains(first)) =>
            {
                (truth.best_moves.len() > 1).then(|| format!("Equally good: {}.", join(&truth.best_moves, ", ")))
            }
            (Some(Truth { value, best_moves }), bound) => {
                let cause = if bound == Bound::Exact { "The root's window hides the best move" } else { NARROW };
                Some(format!("{cause}: the true value is {}, by {}.", self.show(*value), join(best_moves, " or ")))
            }
        }
    }

    /// Why a board is a leaf.
    pub fn leaf_cause(&self, path: &[Edge]) -> Option<String> {
        Some(match self.root.after(path).position()?.outcome() {
            Some(Outcome::Won(winner)) => format!("{} wins", winner.capital()),
            Some(Outcome::Drawn) => "draw".to_owned(),
            None => "depth limit".to_owned(),
        })
    }

    /// The node at the end of `path`.
    pub fn name(&self, path: &[Edge]) -> String {
        let root = if let Subject::Numbers(tree) = &self.request.subject { tree.node(0).name.as_str() } else { "root" };
        path.last().map_or_else(|| root.to_owned(), Edge::to_string)
    }

    /// The same, with who moved there.
    pub fn arrival(&self, step: &WalkStep) -> String {
        match self.request.player(step.state.role.other()).filter(|_| !step.path.is_empty()) {
            Some(player) => format!("{} plays {}", player.capital(), self.name(&step.path)),
            None => self.name(&step.path),
        }
    }

    pub fn sentence(&self, step: &WalkStep) -> String {
        let State { role, v, alpha, beta } = step.state;
        let ([v, alpha, beta], has_window) =
            ([v, alpha, beta].map(|value| self.show(value)), self.request.has_window());
        match &step.kind {
            WalkEvent::Enter => {
                let window = if has_window { format!(", α = {alpha}, β = {beta}") } else { String::new() };
                format!("{}: {} node, v = {v}{window}", self.arrival(step), capitals(role))
            }
            WalkEvent::Leaf => {
                format!(
                    "{}: {}, value {v}",
                    self.arrival(step),
                    self.leaf_cause(&step.path).as_deref().unwrap_or("leaf")
                )
            }
            WalkEvent::Update { before, value, .. } => {
                let pick = role.name();
                let (end, old, new) =
                    if role == Role::Max { ('α', before.alpha, alpha) } else { ('β', before.beta, beta) };
                let window = if has_window {
                    format!(", {end} = {pick}({}, {v}) = {new}", self.show(old))
                } else {
                    String::new()
                };
                format!("v = {pick}({}, {}) = {v}{window}", self.show(before.v), self.show(*value))
            }
            WalkEvent::Cut { skipped } => {
                let reason = match role {
                    Role::Max => format!("MAX gets at least {v} here, and MIN is already sure of at most {beta}"),
                    Role::Min => format!("MIN gets at most {v} here, and MAX is already sure of at least {alpha}"),
                };
                let test = self.request.conventions.cut.sign();
                format!("cut-off, α = {alpha} {test} β = {beta}: {reason}; {}", self.skipped(skipped))
            }
        }
    }

    fn skipped(&self, moves: &[Edge]) -> String {
        let describe = |&action: &Edge| match (&self.request.subject, action) {
            (Subject::Numbers(tree), Edge::Node(node, _)) if let Some(number) = tree.node(node).number => {
                format!("{action} ({})", number.pretty())
            }
            _ => action.to_string(),
        };
        match moves {
            [] => "no move is left to skip".to_owned(),
            _ => format!("skipped {}", moves.iter().map(describe).collect::<Vec<_>>().join(", ")),
        }
    }

    /// After a node's last step, what its v is worth, unless that goes without saying.
    pub fn verdict(&self, step: &WalkStep) -> Option<String> {
        let bound = step
            .bound
            .filter(|&bound| step.kind != WalkEvent::Leaf && (bound != Bound::Exact || !self.request.has_window()))?;
        let (name, v) = (self.name(&step.path), self.show(step.state.v));
        Some(match bound {
            Bound::Exact => format!("{name} has the true value {v}"),
            _ => format!("{name} returns only a bound: its true value is {}{v}", sign(bound)),
        })
    }
}
