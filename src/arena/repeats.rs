//! Decides which pairs of games are evidence.
//!
//! Engines that choose nothing at random play an opening the same way every time, and the repeats say nothing new.
//! So while all pairs from an opening are the same, move for move, they are one sample. Once two differ, chance
//! has a part, and every pair is a sample, even one that happens to come twice.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use anyhow::{Result, bail};

use super::record::{GameRecord, Header};
use crate::game::{Cell, Symmetry};

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Hashes that stand for one game or one pair: of its engines and opening, and of all that happened.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    opening: u64,
    play: u64,
}

impl Fingerprint {
    /// If the match turns its openings at random, mirror images are the same play.
    pub fn of(game: &GameRecord, header: &Header) -> Result<Self> {
        // What the engines decide under an opening rule is their play.
        let given = game.opening.iter().filter(|_| game.decisions.is_empty());
        let mut stones: Vec<_> = given.enumerate().map(|(ply, cell)| (ply % 2, cell.index())).collect();
        stones.sort_unstable();
        let mut seated = [&game.x, &game.o];
        seated.rotate_left(game.first_colour().index());
        let opening = hash((seated, &game.start, stones));
        let decisions: Vec<_> = game.decisions.iter().map(|record| record.action).collect();
        let moves: Vec<Cell> = game.moves.iter().map(|record| record.cell).collect();
        let play = if header.symmetry { unturned(game, header, &moves)? } else { hash((opening, decisions, moves)) };
        Ok(Self { opening, play: hash((play, &game.x, &game.o, game.winner.map(|winner| winner.index()))) })
    }

    pub fn pair(even: Self, odd: Self) -> Self {
        Self { opening: hash((even.opening, odd.opening)), play: hash((even.play, odd.play)) }
    }
}

/// A hash of a game's stones and moves that its mirror images share.
fn unturned(game: &GameRecord, header: &Header, moves: &[Cell]) -> Result<u64> {
    let (opening, board) = (game.replay_opening(header.board, header.rule)?, header.board);
    if let Some(cell) = moves.iter().find(|&&cell| !board.contains(cell)) {
        bail!("{cell} is off the {board} board");
    }
    let turned = |symmetry: Symmetry| {
        let turn = |cell: Cell| symmetry.apply(board, cell).index();
        let mut stones: Vec<_> = opening.position().stones().map(|(cell, owner)| (turn(cell), owner.index())).collect();
        stones.sort_unstable();
        hash((stones, moves.iter().copied().map(turn).collect::<Vec<_>>()))
    };
    Ok(Symmetry::all(board).map(turned).min().unwrap_or_default())
}

enum Variety {
    /// All its pairs are this play, with these half-points. Those `withheld` have not been counted.
    Uniform {
        play: u64,
        points: usize,
        withheld: u64,
    },
    Varied,
}

#[derive(Default)]
pub struct Repeats {
    openings: HashMap<u64, Variety>,
    plays: HashSet<u64>,
}

/// What one more pair adds.
pub struct Novelty {
    pub is_distinct: bool,
    /// How many samples, by their half-points.
    pub samples: [u64; 5],
}

impl Repeats {
    pub fn add(&mut self, pair: Fingerprint, points: usize) -> Novelty {
        let (is_distinct, mut samples) = (self.plays.insert(pair.play), [0; 5]);
        let opening = self.openings.entry(pair.opening);
        let opening = opening.or_insert(Variety::Uniform { play: pair.play, points, withheld: 0 });
        match opening {
            Variety::Uniform { play, withheld, .. } if *play == pair.play && !is_distinct => *withheld += 1,
            Variety::Uniform { play, points: usual, withheld } if *play != pair.play => {
                samples[*usual] += *withheld;
                samples[points] += 1;
                *opening = Variety::Varied;
            }
            _ => samples[points] += 1,
        }
        Novelty { is_distinct, samples }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The samples and distinct pairs in a run of (opening, play, half-points).
    fn count(pairs: &[(u64, u64, usize)]) -> ([u64; 5], usize) {
        let (mut repeats, mut samples, mut distinct) = (Repeats::default(), [0; 5], 0);
        for &(opening, play, points) in pairs {
            let evidence = repeats.add(Fingerprint { opening, play }, points);
            samples = std::array::from_fn(|points| samples[points] + evidence.samples[points]);
            distinct += usize::from(evidence.is_distinct);
        }
        (samples, distinct)
    }

    #[test]
    fn repeats_count_only_where_an_opening_is_played_in_more_than_one_way() {
        let (usual, rare, elsewhere) = ((1, 10, 4), (1, 11, 0), (2, 20, 2));
        assert_eq!(count(&[usual, elsewhere, usual, elsewhere, usual]), ([0, 0, 1, 0, 1], 2));
        assert_eq!(count(&[usual, usual, usual, rare, usual, elsewhere, elsewhere]), ([1, 0, 1, 0, 4], 3));
        assert_eq!(count(&[rare, usual, usual, usual, usual, elsewhere, elsewhere]), ([1, 0, 1, 0, 4], 3));
    }
}
