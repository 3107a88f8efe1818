//! The search as one JSON object, written step by step so that memory does not grow with it.

use std::io::{self, Write};

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::explanation::Explanation;
use super::game_tree::Edge;
use super::number::Number;
use super::number_tree::Nested;
use super::request::Subject;
use super::steps::{WalkEvent, WalkStep};
use crate::game::{Player, Rule};
use crate::search::Bound;
use crate::textbook::Role;
use crate::words::Named;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'e> {
    version: u32,
    position: Option<String>,
    tree: Option<Nested>,
    rule: Option<Rule>,
    to_move: Option<Player>,
    to_move_assumed: bool,
    max: Option<Player>,
    root: &'static str,
    search: &'static str,
    eval: Option<&'static str>,
    depth: Option<usize>,
    plies: Option<usize>,
    cut: &'static str,
    order: &'static str,
    symmetry: bool,
    blank: bool,
    seed: Option<u64>,
    title: String,
    setting: String,
    conclusion: &'e [String],
    #[serde(flatten)]
    answers: Option<Answers<'e>>,
    steps: JsonSteps<'e>,
}

#[derive(Serialize)]
struct Answers<'e> {
    best_move: Option<Edge>,
    best_moves: Option<&'e [Edge]>,
    best_line: &'e [Edge],
    value: Number,
    bound: &'static str,
    true_value: Option<Number>,
    nodes: u64,
    minimax_nodes: Option<u64>,
}

/// Searches while it is being serialised.
struct JsonSteps<'e>(&'e Explanation<'e>);

#[derive(Serialize)]
struct JsonStep<'s> {
    step: &'static str,
    ply: usize,
    path: &'s [Edge],
    player: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Number>,
    #[serde(flatten)]
    working: Option<Working<'s>>,
}

/// What a worksheet leaves out of a step.
#[derive(Serialize)]
struct Working<'s> {
    alpha: Number,
    beta: Number,
    nodes: u64,
    bound: Option<&'static str>,
    text: String,
    #[serde(flatten)]
    detail: Option<Detail<'s>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'s> {
    Leaf { heuristic: serde_json::Value },
    Update { child: Edge, child_value: Number, child_bound: &'static str },
    Cut { skipped: &'s [Edge] },
}

pub fn write(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let (request, conclusion) = (explanation.request, explanation.conclusion());
    let (position, truth) = (request.position(), conclusion.truth.as_ref());
    let answers = Answers {
        best_move: explanation.best_line.first().copied(),
        best_moves: truth.map(|truth| &truth.best_moves[..]),
        best_line: &explanation.best_line,
        value: explanation.number(explanation.value),
        bound: name(explanation.bound),
        true_value: truth.map(|truth| explanation.number(truth.value)),
        nodes: explanation.census.nodes,
        minimax_nodes: conclusion.minimax_nodes,
    };
    let document = Document {
        version: VERSION,
        position: position.map(ToString::to_string),
        tree: if let Subject::Numbers(tree) = &request.subject { Some(tree.nested(0)) } else { None },
        rule: position.map(|position| position.rule()),
        to_move: request.player(request.root()),
        to_move_assumed: request.side_reminder.is_some(),
        max: request.player(Role::Max),
        root: request.root().name(),
        search: request.method.name(),
        eval: position.map(|_| request.eval().name()),
        depth: request.depth,
        plies: request.plies,
        cut: request.conventions.cut.name(),
        order: request.conventions.order.name(),
        symmetry: request.conventions.symmetry,
        blank: request.blank,
        seed: request.seed,
        title: explanation.title(),
        setting: explanation.setting(),
        conclusion: &conclusion.sentences,
        answers: (!request.blank).then_some(answers),
        steps: JsonSteps(explanation),
    };
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, LinePerStep { depth: 0 }))?;
    writeln!(out)
}

fn name(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "exact",
        Bound::Lower => "lower",
        Bound::Upper => "upper",
    }
}

impl Serialize for JsonSteps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut fault) = (serializer.serialize_seq(None)?, None);
        let walked = self.0.walk(self.0.request.plies.unwrap_or(usize::MAX), |step| {
            fault = entry(self.0, &step).and_then(|entry| list.serialize_element(&entry).err());
            if fault.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
        });
        // The serialiser's own error says whether the reader has merely gone away.
        walked.map_err(|error| fault.unwrap_or_else(|| S::Error::custom(error)))?;
        list.end()
    }
}

fn entry<'s>(explanation: &Explanation, step: &'s WalkStep) -> Option<JsonStep<'s>> {
    let (request, WalkStep { kind, path, state, .. }) = (explanation.request, step);
    let name = match kind {
        WalkEvent::Enter => "enter",
        WalkEvent::Leaf => "leaf",
        _ if request.blank => return None,
        WalkEvent::Update { .. } => "update",
        WalkEvent::Cut { .. } => "cut",
    };
    let is_given = *kind == WalkEvent::Leaf && request.position().is_none();
    Some(JsonStep {
        step: name,
        ply: path.len(),
        path,
        player: state.role.name(),
        value: (is_given || !request.blank).then(|| explanation.number(state.v)),
        working: (!request.blank).then(|| working(explanation, step)),
    })
}

fn working<'s>(explanation: &Explanation, step: &'s WalkStep) -> Working<'s> {
    let detail = match &step.kind {
        WalkEvent::Enter => None,
        WalkEvent::Leaf => {
            explanation.breakdown(&step.path).map(|breakdown| Detail::Leaf { heuristic: breakdown.json() })
        }
        &WalkEvent::Update { child, value, bound, .. } => {
            Some(Detail::Update { child, child_value: explanation.number(value), child_bound: name(bound) })
        }
        WalkEvent::Cut { skipped } => Some(Detail::Cut { skipped }),
    };
    let verdict = explanation.verdict(step).map(|verdict| format!("; {verdict}")).unwrap_or_default();
    Working {
        alpha: explanation.number(step.state.alpha),
        beta: explanation.number(step.state.beta),
        nodes: step.nodes,
        bound: step.bound.map(name),
        text: explanation.sentence(step) + &verdict,
        detail,
    }
}

/// Compact, but each step starts a line.
struct LinePerStep {
    depth: usize,
}

impl Formatter for LinePerStep {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth += 1;
        writer.write_all(if self.depth == 2 { b"\n{" } else { b"{" })
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth -= 1;
        writer.write_all(b"}")
    }
}
