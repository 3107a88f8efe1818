//! The standings, for people and for programs.

use std::collections::BTreeMap;

use comfy_table::{CellAlignment, Table, presets};
use serde_json::{Value, json};

use super::record::{Header, Reason};
use super::standings::{Standing, Standings, Tally};
use super::statistics::{self, Estimate, Sprt};
use crate::game::OpeningRule;
use crate::words::printable;

/// A cross table grows as the square of its engines, so more than these get a list of the meetings.
const MOST_IN_CROSS_TABLE: usize = 24;

impl Tally {
    fn record(&self) -> String {
        format!("+{} ={} -{}", self.games[2], self.games[1], self.games[0])
    }

    fn rating(&self) -> String {
        statistics::estimate(self.samples).map_or_else(
            || "no pair of games yet".to_owned(),
            |Estimate { elo, low, high }| format!("{elo:+.0} ({low:+.0} to {high:+.0})"),
        )
    }

    fn repeats(&self) -> u64 {
        self.pairs.iter().sum::<u64>() - self.samples.iter().sum::<u64>()
    }

    /// An infinite rating becomes `null`.
    fn json(&self, name: &str) -> Value {
        let [losses, draws, wins] = self.games;
        let estimate = statistics::estimate(self.samples);
        json!({
            "name": name, "games": self.count(), "wins": wins, "draws": draws, "losses": losses,
            "pairs": self.pairs, "distinct_pairs": self.distinct_pairs, "samples": self.samples,
            "elo": estimate.map(|e| e.elo), "elo_low": estimate.map(|e| e.low), "elo_high": estimate.map(|e| e.high),
        })
    }
}

impl Standings {
    fn first(&self) -> &Tally {
        &self.engines[0].total
    }

    fn name(&self, engine: usize) -> &str {
        &self.header.engines[engine].name
    }

    /// The first engine's score so far.
    pub fn headline(&self) -> String {
        let first = self.first();
        let repeats = if first.repeats() > 0 { format!(", {} repeated pairs", first.repeats()) } else { String::new() };
        format!("{}, Elo {}{repeats}", first.record(), first.rating())
    }

    /// Says so if repeated games were left out of the statistics, and what would help.
    pub fn warning(&self) -> Option<String> {
        let (repeats, pairs) = (self.sum(Tally::repeats), self.sum(|tally| tally.pairs.iter().sum()));
        let remedy = match self.header.openings.as_str() {
            "balanced" => "--balanced finds few openings on this board: give more with --openings FILE",
            _ if self.header.opening != OpeningRule::None => {
                "the engines do not vary their openings: give them a time limit"
            }
            "empty board" => "add --balanced or --openings FILE",
            _ => "give --openings a longer file, or use --balanced",
        };
        (repeats > 0).then(|| {
            format!("{repeats} of {pairs} pairs of games repeat others move for move, and are no evidence; {remedy}")
        })
    }

    pub fn summary(&self, sprt: Option<&Sprt>) -> Vec<String> {
        let Header { board, rule, opening, seed, openings, .. } = &self.header;
        let (games, openings) =
            (self.games(), if *opening == OpeningRule::None { printable(openings) } else { format!("by {opening}") });
        let mut lines = vec![format!("{games} games of {board} {rule}; openings: {openings}; seed {seed}\n")];
        lines.push(self.totals() + "\n");
        lines.push(if self.engines.len() <= MOST_IN_CROSS_TABLE { self.cross_table() } else { self.meetings() });
        for (engine, standing) in self.engines.iter().enumerate() {
            let name = printable(self.name(engine));
            let forfeits = standing.forfeits.iter();
            lines.extend(forfeits.map(|(reason, count)| format!("Forfeits by {name}: {count} ({})", reason.name())));
        }
        lines
            .extend(self.adjudicated.iter().map(|(reason, count)| format!("Adjudicated: {count} ({})", reason.name())));
        lines.extend(sprt.map(|sprt| {
            let (ratio, (lower, upper)) = (sprt.log_likelihood_ratio(self.first().samples), sprt.bounds());
            let (Sprt { elo0, elo1, .. }, verdict) = (sprt, self.verdict(sprt));
            format!("SPRT, H0 {elo0:+} Elo against H1 {elo1:+}: LLR {ratio:.2} ({lower:.2} to {upper:.2}), {verdict}")
        }));
        lines
    }

    fn totals(&self) -> String {
        let heading = ["Engine", "Games", "Wins", "Draws", "Losses", "Score", "Elo (95% interval)"];
        let rows = self.engines.iter().map(|Standing { total, .. }| {
            let [losses, draws, wins] = total.games;
            let score = 50.0 * (draws + 2 * wins) as f64 / total.count().max(1) as f64;
            let counts = [total.count(), wins, draws, losses].map(|count| count.to_string());
            counts.into_iter().chain([format!("{score:.1}%"), total.rating()]).collect()
        });
        self.table(heading.map(str::to_owned), rows.enumerate())
    }

    fn cross_table(&self) -> String {
        let numbers = (1..=self.engines.len()).map(|number| number.to_string());
        let rows = self.engines.iter().map(|standing| {
            let cell = |opponent| standing.against.get(&opponent).map_or_else(|| "-".to_owned(), Tally::record);
            (0..self.engines.len()).map(cell).collect()
        });
        self.table(std::iter::once("Against".to_owned()).chain(numbers), rows.enumerate())
    }

    fn meetings(&self) -> String {
        let rows = self.engines.iter().enumerate().flat_map(|(engine, standing)| {
            let later = standing.against.range(engine..);
            later.map(move |(opponent, tally)| (engine, vec![(opponent + 1).to_string(), tally.record()]))
        });
        self.table(["Engine", "Against", "Result"].map(str::to_owned), rows)
    }

    /// Each row gets its engine's number and name in front of its figures.
    fn table(
        &self,
        heading: impl IntoIterator<Item = String>,
        rows: impl Iterator<Item = (usize, Vec<String>)>,
    ) -> String {
        let mut table = Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(std::iter::once(String::new()).chain(heading).collect::<Vec<_>>());
        for (engine, figures) in rows {
            table.add_row([vec![(engine + 1).to_string(), printable(self.name(engine))], figures].concat());
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            column.set_cell_alignment(if index == 1 { CellAlignment::Left } else { CellAlignment::Right });
        }
        table.trim_fmt()
    }

    fn verdict(&self, sprt: &Sprt) -> &'static str {
        sprt.decision(self.first().samples)
            .map_or("undecided", |gains| if gains { "H1 accepted" } else { "H0 accepted" })
    }

    /// The first engine's figures, with everyone's under `engines`.
    pub fn json(&self, sprt: Option<&Sprt>) -> Value {
        let by_name = |counts: &BTreeMap<Reason, u64>| {
            Value::Object(counts.iter().map(|(reason, &count)| (reason.name(), count.into())).collect())
        };
        let engine = |(engine, standing): (usize, &Standing)| {
            let mut json = standing.total.json(self.name(engine));
            json["against"] = standing.against.iter().map(|(&other, tally)| tally.json(self.name(other))).collect();
            json["forfeits"] = by_name(&standing.forfeits);
            json
        };
        let mut json = self.first().json(self.name(0));
        json["engines"] = self.engines.iter().enumerate().map(engine).collect();
        json["adjudicated"] = by_name(&self.adjudicated);
        if let Some(sprt) = sprt {
            json["sprt"] =
                json!({ "llr": sprt.log_likelihood_ratio(self.first().samples), "verdict": self.verdict(sprt) });
        }
        json
    }
}
