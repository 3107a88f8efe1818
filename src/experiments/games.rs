//! What depth is worth on 3x3: against other depths, and against chance. The arena plays the games, between engine processes.

use anyhow::{Context, Result, ensure};

use super::charts::{self, Grid, Wdl};
use super::setup::{Apparatus, Files, empty};
use crate::arena::{Client, Entrant, GameRecord, Referee, Tolerances};
use crate::game::{Cell, History, Player, join_cells};

const DEPTHS: usize = 9;
const EVALS: [&str; 2] = ["lines", "threats"];
/// In milliseconds.
const PATIENCE: u32 = 30_000;

/// This program.
fn entrant(search: &str, eval: &str, depth: u64) -> Entrant {
    let options = [("Search", search), ("Eval", eval)].map(|(name, value)| (name.to_owned(), value.to_owned()));
    Entrant { name: search.to_owned(), depth: Some(depth), options: options.to_vec(), ..Entrant::default() }
}

fn play<'a>(clients: [&mut Client<'a>; 2], seed: u64) -> Result<GameRecord> {
    let referee = Referee { clients, tolerances: Tolerances { margin: PATIENCE, timeout: PATIENCE } };
    let game = referee.play(&History::new(empty("3x3")?), 0, seed)?.context("interrupted")?;
    ensure!(!game.reason.is_forfeit(), "an engine failed: {}", game.detail);
    Ok(game)
}

fn count(score: &mut Wdl, game: &GameRecord, player: Player) {
    score[game.winner.map_or(1, |winner| if winner == player { 0 } else { 2 })] += 1;
}

pub fn every_pairing(setup: &Apparatus) -> Result<Files> {
    let mut games_csv = "eval,x_depth,o_depth,winner,moves\n".to_owned();
    let mut table_csv = "eval,depth,opponent_depth,wins,draws,losses\n".to_owned();
    let mut grids = Vec::new();
    for eval in EVALS {
        let entrants: Vec<_> = (1..=DEPTHS as u64).map(|depth| entrant("alphabeta", eval, depth)).collect();
        let [mut as_x, mut as_o] =
            [(); 2].map(|()| entrants.iter().map(|entrant| Client::new(entrant, &setup.stop)).collect::<Vec<_>>());
        let mut scores = vec![vec![Wdl::default(); DEPTHS]; DEPTHS];
        for (x, o) in (0..DEPTHS).flat_map(|x| (0..DEPTHS).map(move |o| (x, o))) {
            let game = play([&mut as_x[x], &mut as_o[o]], 1)?;
            games_csv += &format!(
                "{eval},{},{},{},{}\n",
                x + 1,
                o + 1,
                game.winner.map_or("draw".to_owned(), |winner| winner.to_string()),
                join_cells(&game.moves.iter().map(|record| record.cell).collect::<Vec<Cell>>(), " ")
            );
            count(&mut scores[x][o], &game, Player::X);
            count(&mut scores[o][x], &game, Player::O);
        }
        for (depth, row) in (1..).zip(&scores) {
            table_csv.extend((1..).zip(row).map(|(opponent, [wins, draws, losses])| {
                format!("{eval},{depth},{opponent},{wins},{draws},{losses}\n")
            }));
        }
        grids.push(Grid { title: format!("Eval={eval}: wins/draws/losses of the row's depth"), scores });
    }
    Ok(vec![games_csv, table_csv, charts::grids(&grids)?])
}

pub fn against_random(setup: &Apparatus) -> Result<Files> {
    let mut csv = "eval,depth,wins,draws,losses\n".to_owned();
    let random = entrant("random", "outcome", 1);
    let players: Vec<Vec<_>> =
        EVALS.iter().map(|eval| (1..=DEPTHS as u64).map(|depth| entrant("alphabeta", eval, depth)).collect()).collect();
    let mut opponent = Client::new(&random, &setup.stop);
    let mut rows = Vec::new();
    for (eval, entrants) in EVALS.into_iter().zip(&players) {
        let mut scores = vec![Wdl::default(); DEPTHS];
        for ((depth, entrant), score) in (1..).zip(entrants).zip(&mut scores) {
            let mut client = Client::new(entrant, &setup.stop);
            for seed in 0..setup.random_games {
                let player = Player::BOTH[seed as usize % 2];
                let clients =
                    if player == Player::X { [&mut client, &mut opponent] } else { [&mut opponent, &mut client] };
                count(score, &play(clients, seed)?, player);
            }
            csv += &format!("{eval},{depth},{},{},{}\n", score[0], score[1], score[2]);
        }
        rows.push((format!("Eval={eval} against the random player"), scores));
    }
    Ok(vec![csv, charts::shares(&rows)?])
}
