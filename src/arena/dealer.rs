//! Gives each round of a match its opening.

use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::balanced;
use super::openings::OpeningSource;
use super::record::Header;
use crate::game::{History, Opening, Position, Symmetry};

pub struct Dealer<'a> {
    header: &'a Header,
    openings: &'a OpeningSource,
    /// The order in which listed openings are used.
    order: Vec<usize>,
}

impl<'a> Dealer<'a> {
    pub fn new(header: &'a Header, openings: &'a OpeningSource) -> Self {
        let mut order: Vec<usize> = (0..openings.listed_count()).collect();
        if header.shuffle {
            order.shuffle(&mut generator(header.seed, u64::MAX));
        }
        Self { header, openings, order }
    }

    /// It depends only on the header and the round, so every shard and thread finds the same.
    pub fn opening(&self, round: u64) -> History {
        let Header { board, rule, opening, seed, .. } = *self.header;
        let (empty, rng) = (Position::empty(board, rule), &mut generator(seed, round));
        let game = match self.openings {
            OpeningSource::Empty => Opening::new(opening, board, rule).expect("the match was checked").into(),
            OpeningSource::Listed(_) => {
                self.openings.listed(self.order[(round % self.order.len() as u64) as usize], &empty)
            }
            OpeningSource::Balanced => balanced::opening(&empty, round, rng),
        };
        match Symmetry::all(board).choose(rng) {
            Some(symmetry) if self.header.symmetry => image(&game, symmetry),
            _ => game,
        }
    }
}

fn generator(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

fn image(game: &History, symmetry: Symmetry) -> History {
    let (start, board) = (game.start(), game.position().board());
    let stones = start.stones().map(|(cell, player)| (symmetry.apply(board, cell), player));
    let moves: Vec<_> = game.moves().iter().map(|&cell| symmetry.apply(board, cell)).collect();
    Position::from_stones(board, start.rule(), stones, Some(start.to_move()))
        .and_then(|start| History::with_moves(start, &moves))
        .expect("the rules are symmetric")
}
