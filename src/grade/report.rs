//! A grade for people, and for programs.

use serde_json::{Value, json};

use super::{Grade, Inconsistency, Mistake};
use crate::game::{Cell, Diagram, Player, Position, Verdict, join_cells};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// Wilson's interval for the share of `count` in `total`.
fn wilson(count: usize, total: usize) -> [f64; 2] {
    let (count, total) = (count as f64, total as f64);
    let spread = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| ((count + Z * Z / 2.0 + spread) / (total + Z * Z)).clamp(0.0, 1.0))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Mistake {
    fn json(&self) -> Value {
        json!({
            "position": self.position.to_string(),
            "moves": self.moves,
            "played": self.played,
            "before": self.before.to_string(),
            "after": self.after.to_string(),
            "keeping": self.keeping,
        })
    }

    fn lines(&self) -> Vec<String> {
        let Self { position, played, before, keeping, .. } = self;
        let marks = keeping.iter().map(|&cell| (cell, "+".to_owned())).chain([(*played, "?".to_owned())]);
        let mut lines = Diagram::new(position).labels(&marks.collect::<Vec<_>>()).lines();
        let consequence = if self.after == Verdict::Loss { ", and loses" } else { "" };
        lines.push(format!("In '{position}', {played} (?) gives away a {before}{consequence}."));
        lines.push(format!("The {before} is kept by {} (+).", join_cells(keeping, " ")));
        lines
    }
}

impl Grade {
    /// The share of the player's moves that are proven to keep the result.
    pub fn kept(&self) -> f64 {
        (self.positions - self.mistakes - self.undecided) as f64 / self.positions as f64
    }

    /// For a sample, a 95% interval for that share. Its lower end counts undecided moves as mistakes, and its upper
    /// end as none.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let most = self.positions - self.mistakes;
        self.grading.sample.map(|_| [wilson(most - self.undecided, self.positions)[0], wilson(most, self.positions)[1]])
    }

    /// What `inarow grade --json` prints.
    pub fn json(&self) -> String {
        let differing = |Inconsistency { position, answers }: &Inconsistency| json!({"position": position.to_string(), "answers": answers});
        json!({
            "version": 1,
            "board": self.grading.board,
            "rule": self.grading.rule,
            "exhaustive": self.grading.sample.is_none(),
            "seed": self.grading.seed,
            "positions": self.positions,
            "mistakes": self.mistakes,
            "undecided": self.undecided,
            "kept": self.kept(),
            "interval": self.interval(),
            "beaten_by": self.beaten_by.as_ref().map(|(game, _)| game),
            "losing_move": self.beaten_by.as_ref().map(|(_, mistake)| mistake.json()),
            "examples": self.examples.iter().map(Mistake::json).collect::<Value>(),
            "asked_again": self.asked_again,
            "consistent": self.inconsistency.is_none(),
            "inconsistency": self.inconsistency.as_ref().map(differing),
        })
        .to_string()
    }

    /// The verdict in sentences and diagrams.
    pub fn text(&self) -> String {
        let mut lines = match (self.interval(), &self.beaten_by) {
            (Some(interval), _) => self.share(interval),
            (None, Some((game, mistake))) => self.defeat(game, mistake),
            (None, None) => self.no_defeat(),
        };
        lines.push(String::new());
        let (game, positions) = (format!("{} {}", self.grading.board, self.grading.rule), self.positions);
        let scope = match self.grading.sample {
            None => format!("Every line of {game} was tried, from both sides"),
            Some(_) => format!("This is a sample of {game}, with seed {}", self.grading.seed),
        };
        lines.push(format!("{scope}: {} in {}.", counted(self.mistakes, "mistake"), counted(positions, "position")));
        lines.push(match &self.inconsistency {
            None => format!("Asked again about {} of them, it answered alike.", self.asked_again),
            Some(Inconsistency { position, answers: [first, second] }) => format!(
                "Its answers vary: in '{position}' it played {first}, and {second} when asked again. So this holds \
                 only for the answers that it gave."
            ),
        });
        lines.join("\n") + "\n"
    }

    fn defeat(&self, game: &[Cell], mistake: &Mistake) -> Vec<String> {
        let (side, number) = (mistake.position.to_move().capital(), mistake.moves.len() + 1);
        let mut end = Position::empty(self.grading.board, self.grading.rule);
        game.iter().for_each(|&cell| end.play_unchecked(cell));
        let heading = format!("It can be beaten. The shortest game, in which it is {side}: {}", join_cells(game, " "));
        let turn = [String::new(), format!("It went wrong at move {number}:")];
        [&[heading][..], &Diagram::new(&end).lines(), &turn, &mistake.lines()].concat()
    }

    fn no_defeat(&self) -> Vec<String> {
        let claim = if self.inconsistency.is_some() { "It was not beaten" } else { "It cannot be beaten" };
        let heading = match self.result {
            Some(result @ (Verdict::Win | Verdict::Loss)) => {
                let doomed = if result == Verdict::Win { Player::O } else { Player::X }.capital();
                format!(
                    "{claim} in a game that it could hold. As {doomed}, anyone loses to perfect play on this board."
                )
            }
            _ => format!("{claim}."),
        };
        [vec![heading], self.example("But it can miss a win:")].concat()
    }

    fn share(&self, [low, high]: [f64; 2]) -> Vec<String> {
        // Rounded down, so that a player with a mistake never shows 100%.
        let [kept, low, high] = [self.kept(), low, high].map(|share| (1000.0 * share + 1e-9).floor() / 10.0);
        let mut lines =
            vec![format!("It kept the result in {kept}% of the positions (95% interval: {low}% to {high}%).")];
        let undecided = counted(self.undecided, "move");
        lines.extend(
            (self.undecided > 0).then(|| format!("The interval allows for {undecided} that could not be judged.")),
        );
        [lines, self.example("One of its mistakes:")].concat()
    }

    fn example(&self, heading: &str) -> Vec<String> {
        let shown = |mistake: &Mistake| [vec![String::new(), heading.to_owned()], mistake.lines()].concat();
        self.examples.first().map(shown).unwrap_or_default()
    }
}
