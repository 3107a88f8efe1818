//! What depth is worth on 3x3: against other depths, and against chance.

use super::charts::{self, Grid};
use super::{Files, Laboratory, entrant};
use crate::arena::{Client, GameRecord};
use crate::game::Player;

const DEPTHS: usize = 9;
const EVALS: [&str; 2] = ["lines", "threats"];

/// Wins, draws and losses.
pub type Score = [u64; 3];

fn count(score: &mut Score, game: &GameRecord, player: Player) {
    score[game.winner.map_or(1, |winner| if winner == player { 0 } else { 2 })] += 1;
}

pub fn every_pairing(laboratory: &Laboratory) -> Result<Files, String> {
    let mut games_csv = "eval,x_depth,o_depth,winner\n".to_owned();
    let mut table_csv = "eval,depth,opponent_depth,wins,draws,losses\n".to_owned();
    let mut grids = Vec::new();
    for eval in EVALS {
        let entrants: Vec<_> = (1..=DEPTHS as u64).map(|depth| entrant("alphabeta", eval, depth, None)).collect();
        let [mut as_x, mut as_o] =
            [(); 2].map(|()| entrants.iter().map(|entrant| Client::new(entrant, &laboratory.stop)).collect::<Vec<_>>());
        let mut scores = vec![vec![Score::default(); DEPTHS]; DEPTHS];
        for (x, o) in (0..DEPTHS).flat_map(|x| (0..DEPTHS).map(move |o| (x, o))) {
            let game = laboratory.play([&mut as_x[x], &mut as_o[o]], "3x3", 1)?;
            games_csv += &format!(
                "{eval},{},{},{}\n",
                x + 1,
                o + 1,
                game.winner.map_or("draw".to_owned(), |winner| winner.to_string())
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
    Ok(vec![("pairing-games.csv", games_csv), ("pairings.csv", table_csv), ("pairings.svg", charts::grids(&grids)?)])
}

pub fn against_random(laboratory: &Laboratory) -> Result<Files, String> {
    let mut csv = "eval,depth,wins,draws,losses\n".to_owned();
    let random = entrant("random", "outcome", 1, None);
    let players: Vec<Vec<_>> = EVALS
        .iter()
        .map(|eval| (1..=DEPTHS as u64).map(|depth| entrant("alphabeta", eval, depth, None)).collect())
        .collect();
    let mut opponent = Client::new(&random, &laboratory.stop);
    let mut rows = Vec::new();
    for (eval, entrants) in EVALS.into_iter().zip(&players) {
        let mut scores = vec![Score::default(); DEPTHS];
        for ((depth, entrant), score) in (1..).zip(entrants).zip(&mut scores) {
            let mut client = Client::new(entrant, &laboratory.stop);
            for seed in 0..laboratory.random_games {
                let player = Player::BOTH[seed as usize % 2];
                let clients =
                    if player == Player::X { [&mut client, &mut opponent] } else { [&mut opponent, &mut client] };
                count(score, &laboratory.play(clients, "3x3", seed)?, player);
            }
            csv += &format!("{eval},{depth},{},{},{}\n", score[0], score[1], score[2]);
        }
        rows.push((format!("Eval={eval} against the random player"), scores));
    }
    Ok(vec![("random.csv", csv), ("random.svg", charts::bars(&rows)?)])
}
