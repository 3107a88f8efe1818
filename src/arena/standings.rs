//! The running score of a match, and its summary for people and for programs.

use std::collections::{BTreeMap, HashMap};

use serde_json::json;

use super::record::{GameRecord, Header, Reason};
use super::statistics::{self, Estimate, Pairs, Sprt};
use crate::game::Player;

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Losses, draws and wins: indexed by half-points.
    games: [u64; 3],
    pairs: Pairs,
}

impl Tally {
    fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    fn percentage(&self) -> f64 {
        50.0 * (self.games[1] + 2 * self.games[2]) as f64 / self.count().max(1) as f64
    }

    fn record(&self) -> String {
        format!("+{} ={} -{}", self.games[2], self.games[1], self.games[0])
    }

    fn rating(&self) -> String {
        statistics::estimate(self.pairs).map_or_else(
            || "no pair of games yet".to_owned(),
            |Estimate { elo, low, high }| format!("{elo:+.0} ({low:+.0} to {high:+.0})"),
        )
    }

    /// An infinite rating becomes `null`.
    fn json(&self, name: &str) -> serde_json::Value {
        let [losses, draws, wins] = self.games;
        let estimate = statistics::estimate(self.pairs);
        let (elo, low, high) = (estimate.map(|e| e.elo), estimate.map(|e| e.low), estimate.map(|e| e.high));
        json!({ "name": name, "games": self.count(), "wins": wins, "draws": draws, "losses": losses, "pairs": self.pairs, "elo": elo, "elo_low": low, "elo_high": high })
    }
}

pub struct Standings {
    names: Vec<String>,
    /// By engine and opponent.
    table: Vec<Vec<Tally>>,
    /// X's half-points in each game whose twin is still to come.
    unpaired: HashMap<u64, usize>,
    forfeits: BTreeMap<(usize, Reason), u64>,
}

impl Standings {
    pub fn new(header: &Header) -> Self {
        let names: Vec<String> = header.engines.iter().map(|engine| engine.name.clone()).collect();
        Self {
            table: vec![vec![Tally::default(); names.len()]; names.len()],
            names,
            unpaired: HashMap::new(),
            forfeits: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, game: &GameRecord) -> Result<(), String> {
        let find = |name: &String| {
            self.names
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| format!("{name:?} is not an engine of this match"))
        };
        let (x, o) = (find(&game.x)?, find(&game.o)?);
        let points = game.winner.map_or(1, |winner| if winner == Player::X { 2 } else { 0 });
        self.table[x][o].games[points] += 1;
        self.table[o][x].games[2 - points] += 1;
        if let Some(twin_points) = self.unpaired.remove(&(game.index ^ 1)) {
            self.table[x][o].pairs[points + 2 - twin_points] += 1;
            self.table[o][x].pairs[2 - points + twin_points] += 1;
        } else {
            self.unpaired.insert(game.index, points);
        }
        if game.reason.is_forfeit() {
            *self.forfeits.entry((if points == 0 { x } else { o }, game.reason)).or_default() += 1;
        }
        Ok(())
    }

    fn total(&self, engine: usize) -> Tally {
        let tallies = &self.table[engine];
        Tally {
            games: std::array::from_fn(|points| tallies.iter().map(|tally| tally.games[points]).sum()),
            pairs: std::array::from_fn(|points| tallies.iter().map(|tally| tally.pairs[points]).sum()),
        }
    }

    pub fn games(&self) -> u64 {
        (0..self.names.len()).map(|engine| self.total(engine).count()).sum::<u64>() / 2
    }

    pub fn is_decided(&self, sprt: &Sprt) -> bool {
        sprt.decision(self.total(0).pairs).is_some()
    }

    /// The first engine's score so far.
    pub fn headline(&self) -> String {
        format!("{}, Elo {}", self.total(0).record(), self.total(0).rating())
    }

    pub fn summary(&self, sprt: Option<&Sprt>) -> Vec<String> {
        let engines = 0..self.names.len();
        let header = ["", "Engine", "Games", "Wins", "Draws", "Losses", "Score", "Elo (95% interval)"]
            .map(str::to_owned)
            .to_vec();
        let totals = engines.clone().map(|engine| {
            let total = self.total(engine);
            let [losses, draws, wins] = total.games.map(|count| count.to_string());
            let score = format!("{:.1}%", total.percentage());
            vec![
                (engine + 1).to_string(),
                self.names[engine].clone(),
                total.count().to_string(),
                wins,
                draws,
                losses,
                score,
                total.rating(),
            ]
        });
        let mut lines = align(std::iter::once(header).chain(totals).collect());
        let row = |first: String, second: &str, cells: Vec<String>| {
            [first, second.to_owned()].into_iter().chain(cells).collect()
        };
        let header = row(String::new(), "Against", engines.clone().map(|engine| (engine + 1).to_string()).collect());
        let cell = |tally: &Tally| if tally.count() == 0 { "-".to_owned() } else { tally.record() };
        let crossed = engines.map(|engine| {
            row((engine + 1).to_string(), &self.names[engine], self.table[engine].iter().map(cell).collect())
        });
        lines.push(String::new());
        lines.extend(align(std::iter::once(header).chain(crossed).collect()));
        lines.extend(self.forfeits.iter().map(|(&(engine, reason), count)| {
            format!("Forfeits by {}: {count} ({})", self.names[engine], reason.name())
        }));
        lines.extend(sprt.map(|sprt| {
            let (ratio, (lower, upper)) = (sprt.log_likelihood_ratio(self.total(0).pairs), sprt.bounds());
            format!(
                "SPRT, H0 {:+} Elo against H1 {:+}: LLR {ratio:.2} ({lower:.2} to {upper:.2}), {}",
                sprt.elo0,
                sprt.elo1,
                self.verdict(sprt)
            )
        }));
        lines
    }

    fn verdict(&self, sprt: &Sprt) -> &'static str {
        sprt.decision(self.total(0).pairs)
            .map_or("undecided", |gains| if gains { "H1 accepted" } else { "H0 accepted" })
    }

    /// The first engine's figures, with everyone's under `engines`.
    pub fn json(&self, sprt: Option<&Sprt>) -> serde_json::Value {
        let mut json = self.total(0).json(&self.names[0]);
        let engine = |(engine, name): (usize, &String)| {
            let mut json = self.total(engine).json(name);
            let opponents = self.table[engine].iter().zip(&self.names).filter(|(tally, _)| tally.count() > 0);
            json["against"] = opponents.map(|(tally, name)| tally.json(name)).collect();
            let forfeits = self.forfeits.iter().filter(|((loser, _), _)| *loser == engine);
            json["forfeits"] = forfeits
                .map(|((_, reason), count)| (reason.name(), json!(count)))
                .collect::<serde_json::Map<_, _>>()
                .into();
            json
        };
        json["engines"] = self.names.iter().enumerate().map(engine).collect();
        if let Some(sprt) = sprt {
            json["sprt"] =
                json!({ "llr": sprt.log_likelihood_ratio(self.total(0).pairs), "verdict": self.verdict(sprt) });
        }
        json
    }
}

/// Pads columns to one width: names to the left, figures to the right.
fn align(rows: Vec<Vec<String>>) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let padded = |(column, text): (usize, &String)| {
        let padding = " ".repeat(width(column) - text.chars().count());
        if column == 1 { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ")).collect()
}
