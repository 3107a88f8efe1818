//! An analysis for the terminal, and for programs.

use serde_json::{Value, json};

use super::{CandidateMove, Candidates, Inquiry};
use crate::eval::Score;
use crate::game::{Cell, Diagram, Player, join_cells};
use crate::review::percent;

/// More cells than this are counted, and not named.
const MOST_NAMED: usize = 30;
/// Beyond this, a line that is not forced says little.
const PLIES_SHOWN: usize = 12;

impl CandidateMove {
    /// What the move is worth, such as `X wins in 3 (proven)` or `X's win rate is 63% at depth 12`.
    pub fn verdict(&self, mover: Player) -> String {
        let result = match self.line.score.mate() {
            Some(mate) => format!("{} wins in {}", if mate > 0 { mover } else { mover.other() }.capital(), mate.abs()),
            None if self.line.is_proven => return "a draw (proven)".to_owned(),
            None => {
                return format!(
                    "{}'s win rate is {} at depth {}",
                    mover.capital(),
                    percent(self.line.rate()),
                    self.depth
                );
            }
        };
        match (self.line.is_proven, self.line.rests_on_no_pass) {
            (false, _) => format!("{result} (not proven) at depth {}", self.depth),
            (true, Some(false)) => format!("{result} (proven)"),
            (true, Some(true)) => format!("{result} (proven), as X cannot pass"),
            (true, None) => format!("{result} (proven), perhaps as X cannot pass"),
        }
    }

    fn json(&self) -> Value {
        let line = &self.line;
        let mut entry = json!({
            "move": self.cell(),
            "winrate": (line.rate() * 1e4).round() / 1e4,
            "proven": line.is_proven,
            "rests_on_no_pass": line.rests_on_no_pass,
            "depth": self.depth,
            "pv": line.cells,
        });
        match line.score {
            Score::Value(value) => entry["value"] = value.into(),
            forced => entry["mate"] = forced.mate().into(),
        }
        entry
    }
}

impl Candidates {
    /// What `inarow analyse --json` prints, but for what it says about the input.
    pub fn json(&self) -> String {
        let all = |lines: &[CandidateMove]| lines.iter().map(CandidateMove::json).collect::<Value>();
        let mut answer = json!({
            "version": 1,
            "position": self.position.to_string(),
            "rule": self.position.rule(),
            "to_move": self.position.to_move(),
            "nodes": self.nodes,
            "lines": all(&self.lines),
        });
        if self.inquiry == Inquiry::Defences {
            answer["losing"] = json!(self.losing.iter().map(CandidateMove::cell).collect::<Vec<_>>());
            answer["refutations"] = all(&self.losing);
            answer["unsearched"] = json!(self.unsearched);
        }
        answer.to_string()
    }

    /// The board with the moves numbered on it, and a line for each.
    pub fn text(&self) -> String {
        let (board, mover) = (self.position.board(), self.position.to_move());
        let labels: Vec<(Cell, String)> =
            self.lines.iter().zip(1..).map(|(one, rank)| (one.cell(), format!("{rank}"))).collect();
        let mut lines = Diagram::new(&self.position).labels(&labels).lines();
        let heading = format!(
            "{} in a row, {}, {} to move; {} nodes",
            board.k(),
            self.position.rule(),
            mover.capital(),
            self.nodes
        );
        lines.extend([heading, String::new()]);
        let width = self.lines.iter().map(|one| one.verdict(mover).len()).max().unwrap_or(0);
        for (one, (cell, rank)) in self.lines.iter().zip(labels) {
            let shown = if one.line.is_forced() { usize::MAX } else { PLIES_SHOWN };
            let cells = join_cells(&one.line.cells[..shown.min(one.line.cells.len())], " ");
            lines.push(format!("{rank:>3}. {:<4}{:<width$}  {cells}", cell.to_string(), one.verdict(mover)));
        }
        match self.inquiry {
            Inquiry::Defences => lines.extend(self.summary()),
            Inquiry::Best(_) if self.lines.is_empty() => lines.push("It was stopped before it had a line.".to_owned()),
            Inquiry::Best(_) => {}
        }
        lines.join("\n") + "\n"
    }

    fn summary(&self) -> Vec<String> {
        let losing =
            |is_proven| self.losing.iter().filter(move |one| one.line.is_proven == is_proven).map(CandidateMove::cell);
        let is_all_proven = self.lines.iter().all(|one| one.line.is_proven);
        let groups = [
            (
                if is_all_proven { "Proven not to lose" } else { "Not found to lose" },
                self.lines.iter().map(CandidateMove::cell).collect(),
            ),
            ("Seen to lose, but not proven", losing(false).collect()),
            ("Proven to lose", losing(true).collect()),
            ("Not searched", self.unsearched.clone()),
        ];
        let sentence = |(what, mut cells): (&str, Vec<Cell>)| {
            cells.sort_by_key(|cell| (cell.column(), cell.row()));
            match cells.len() {
                0 => None,
                1..=MOST_NAMED => Some(format!("{what}: {}.", join_cells(&cells, " "))),
                count => Some(format!("{what}: {count} moves.")),
            }
        };
        let gap = (!self.lines.is_empty()).then(String::new);
        let none = (self.lines.is_empty() && self.unsearched.is_empty()).then(|| "No defence was found.".to_owned());
        gap.into_iter().chain(none).chain(groups.into_iter().filter_map(sentence)).collect()
    }
}
