//! The questions that managers ask about openings. Each is put to the opening rule as a list of actions, and the
//! engine's whole turn is put back into the manager's words.

use super::error::GomocupError;
use super::stones::ManagerBoard;
use crate::game::Action::{Add, Keep, Offer, Stone, Swap};
use crate::game::{Action, Cell, History, Opening, OpeningRule, Player, Rule, distinct_offers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningQuestion {
    /// `SWAP2BOARD`, whose step follows from its stones.
    Swap2,
    /// `YXSWAP2STEP1` to `3`.
    YixinSwap2(u8),
    /// `YXSOOSORVSTEP1` to `6`; the fourth and fifth come with the number of offers.
    Soosyrv(u8, u8),
}

impl OpeningQuestion {
    /// Whether its own stones follow, up to `DONE`.
    pub fn has_block(self) -> bool {
        matches!(self, Self::Swap2 | Self::Soosyrv(2.., _))
    }

    pub fn starts_game(self) -> bool {
        matches!(self, Self::YixinSwap2(1) | Self::Soosyrv(1, _))
    }

    /// The game so far. Earlier swaps are not told, and make no difference to what is asked.
    pub fn game(self, stones: &ManagerBoard, rule: Rule) -> Result<History, GomocupError> {
        let cells = if self.has_block() { stones.cells() } else { stones.alternating()? };
        let (first, rest) = cells.split_at(cells.len().min(3));
        let rest: Vec<Action> = match (self, cells.len(), rest) {
            (Self::Swap2, 0 | 3, _) | (Self::YixinSwap2(1) | Self::Soosyrv(1, _), 0, _) => Vec::new(),
            (Self::YixinSwap2(2) | Self::Soosyrv(2, _), 3, _) => Vec::new(),
            (Self::Swap2 | Self::YixinSwap2(3), _, &[fourth, fifth]) => vec![Add, Stone(fourth), Stone(fifth)],
            (Self::Soosyrv(3, _), 3, _) => vec![Keep],
            (Self::Soosyrv(4, count), _, &[fourth]) => vec![Keep, Stone(fourth), Offer(count)],
            (Self::Soosyrv(5, count), _, &[fourth]) => vec![Keep, Stone(fourth), Offer(count), Keep],
            (Self::Soosyrv(6, _), 5..=12, &[fourth, ref offers @ ..]) => {
                // Yixin-Board lets a person offer symmetric moves, and would wait for ever after an error.
                let offers = distinct_offers(&stones.first(4).position(rule)?, offers.to_vec());
                [Keep, Stone(fourth), Offer(offers.len() as u8), Keep]
                    .into_iter()
                    .chain(offers.into_iter().map(Stone))
                    .collect()
            }
            (Self::Swap2, count, _) => return Err(GomocupError::OpeningStones("SWAP2BOARD", count, "0, 3 or 5")),
            (_, count, _) => {
                let expected = match self {
                    Self::YixinSwap2(3) => "5",
                    Self::Soosyrv(4 | 5, _) => "4",
                    Self::Soosyrv(6, _) => "4, and 1 to 8 offers",
                    _ => "3",
                };
                return Err(GomocupError::OpeningStones("this step of the opening", count, expected));
            }
        };
        let opening = if matches!(self, Self::Soosyrv(..)) { OpeningRule::Soosyrv8 } else { OpeningRule::Swap2 };
        let mut game = History::from(Opening::new(opening, stones.board(), rule)?);
        first.iter().map(|&cell| Stone(cell)).chain(rest).try_for_each(|action| game.play(action))?;
        Ok(game)
    }

    /// The lines of the answer, from the engine's `line` in `game`. The stones become those that the manager then has.
    pub fn answer(self, game: &History, line: &[Action], stones: &mut ManagerBoard) -> Vec<String> {
        let point = |cell: Cell| stones.name(cell).replace(',', " ");
        let (mut after, mut turn) = (game.clone(), Vec::new());
        for &action in line {
            // Yixin-Board asks afresh for whatever follows a choice of colour, and for the first free move.
            let is_told = matches!(turn.last(), Some(Swap | Keep)) || after.unfinished_opening().is_none();
            if after.actor() != game.actor() || self != Self::Swap2 && is_told || after.play(action).is_err() {
                break;
            }
            turn.push(action);
        }
        let cells: Vec<Cell> = turn.iter().filter_map(|action| action.cell()).collect();
        let yes = |is_so: bool| if is_so { "YES" } else { "NO" };
        let numbered =
            || (game.moves().len() + 1..).zip(&cells).map(|(number, &cell)| format!("MOVE{number} {}", point(cell)));
        let takes_x = after.colour(game.actor()) == Player::X;
        let words: Vec<String> = match (self, &turn[..]) {
            (Self::Swap2, _) if cells.is_empty() => vec!["SWAP".to_owned()],
            (Self::Swap2, _) => vec![cells.iter().map(|&cell| stones.name(cell)).collect::<Vec<_>>().join(" ")],
            (Self::YixinSwap2(step), [Swap | Keep]) => vec![format!("SWAP{} {}", step - 1, yes(takes_x))],
            (Self::Soosyrv(step, _), [side @ (Swap | Keep)]) => {
                vec![format!("SWAP{} {}", step / 2, yes(*side == Swap))]
            }
            (Self::Soosyrv(..), &[Stone(cell), Offer(count)]) => vec![format!("MOVE4 {} {count}", point(cell))],
            (Self::Soosyrv(5, _), _) => {
                let offers = cells.iter().map(|&cell| point(cell));
                ["REFRESH".to_owned()]
                    .into_iter()
                    .chain(offers)
                    .chain(["DONE".to_owned()])
                    .map(|word| format!("MOVE5 {word}"))
                    .collect()
            }
            (Self::Soosyrv(6, _), &[Stone(cell)]) => vec![format!("MOVE5C {}", point(cell))],
            _ => numbered().collect(),
        };
        *stones = stones.cleared();
        after.moves().iter().for_each(|&cell| stones.play(cell));
        let prefix = match self {
            Self::Swap2 => "",
            Self::YixinSwap2(_) => "MESSAGE SWAP2 ",
            Self::Soosyrv(..) => "MESSAGE SOOSORV ",
        };
        words.into_iter().map(|words| format!("{prefix}{words}")).collect()
    }
}
