//! What a move costs: by algorithm, and by depth.

use super::charts::{self, Curve, Panel, Point};
use super::{Files, Laboratory, PATIENCE, empty, entrant};
use crate::arena::{Client, MoveRecord};

impl Laboratory {
    fn is_capped(&self, record: &MoveRecord) -> bool {
        record.ms >= self.cap as f64
    }

    /// The last CSV fields for each move, starting with its number.
    fn rows(&self, prefix: &str, moves: &[MoveRecord]) -> String {
        let row = |(number, record): (u32, &MoveRecord)| {
            format!(
                "{prefix},{number},{:.3},{},{}\n",
                record.ms,
                record.thoughts.nodes.unwrap_or(0),
                self.is_capped(record)
            )
        };
        (1..).zip(moves).map(row).collect()
    }

    fn curve(&self, label: String, moves: &[MoveRecord], measure: fn(&MoveRecord) -> f64) -> Curve {
        Curve {
            label,
            points: moves
                .iter()
                .map(|record| Point { value: measure(record), is_capped: self.is_capped(record) })
                .collect(),
        }
    }
}

/// Every algorithm searches the same positions to the end: those of a game of `best` against itself.
pub fn moves_of_a_game(laboratory: &Laboratory) -> Result<Files, String> {
    let mut csv = "board,search,move,ms,nodes,capped\n".to_owned();
    let mut panels = Vec::new();
    for (board, depth) in [("3x3", 9), ("4x4", 16)] {
        let line = laboratory.self_play(&entrant("best", "outcome", depth, None), board)?.moves;
        let mut times = Panel::new(format!("{board}: time for each move"), "milliseconds");
        let mut nodes = Panel::new(format!("{board}: nodes for each move"), "nodes");
        for search in ["minimax", "alphabeta", "best"] {
            let entrant = entrant(search, "outcome", depth, Some(laboratory.cap));
            let (mut client, mut game, mut moves) =
                (Client::new(&entrant, &laboratory.stop), empty(board)?, Vec::new());
            for played in &line {
                // A new game for each move keeps `best` from using what it learned on the last.
                let answer = client.start_game(game.position(), 1, PATIENCE).and_then(|()| {
                    client.request_move(&game, [None; 2], PATIENCE + std::time::Duration::from_millis(laboratory.cap))
                });
                moves.push(answer.map_err(|trouble| format!("{search} failed: {trouble:?}"))?);
                game.play(played.cell).map_err(|error| error.to_string())?;
            }
            csv += &laboratory.rows(&format!("{board},{search}"), &moves);
            times.curves.push(laboratory.curve(search.to_owned(), &moves, |record| record.ms));
            nodes
                .curves
                .push(laboratory.curve(search.to_owned(), &moves, |record| record.thoughts.nodes.unwrap_or(0) as f64));
        }
        panels.extend([times, nodes]);
    }
    Ok(vec![("moves.csv", csv), ("moves.svg", charts::curves(&panels)?)])
}

pub fn self_play_by_depth(laboratory: &Laboratory) -> Result<Files, String> {
    let mut csv = "search,depth,move,ms,nodes,capped\n".to_owned();
    let mut panels = Vec::new();
    for search in ["alphabeta", "best"] {
        let mut panel = Panel::new(format!("4x4 self-play: {search}"), "milliseconds");
        for depth in 1..=16 {
            let game = laboratory.self_play(&entrant(search, "lines", depth, Some(laboratory.cap)), "4x4")?;
            csv += &laboratory.rows(&format!("{search},{depth}"), &game.moves);
            panel.curves.push(laboratory.curve(format!("depth {depth}"), &game.moves, |record| record.ms));
        }
        panels.push(panel);
    }
    Ok(vec![("depths.csv", csv), ("depths.svg", charts::curves(&panels)?)])
}
