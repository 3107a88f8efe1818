//! The opening rules, as data.

use std::fmt;
use std::str::FromStr;

use crate::game::Player::{O, X};
use crate::game::{Action, Board, Cell, GameError, Player, Rule};
use crate::words::{Named, UnknownWord};

/// How the first stones are placed and the colours chosen. As text it is its name in lower case, such as `soosyrv-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// Play is free from the first move.
    #[default]
    None,
    /// One stone, and then the other player may swap.
    Swap1,
    /// Three stones; the other player chooses a colour, or adds two and hands the choice back.
    Swap2,
    /// X's first stone is on the centre, and its second outside the central 5x5.
    Pro,
    /// The same, outside the central 7x7.
    LongPro,
    /// Three stones, a swap, and two offers for the fifth move.
    Rif,
    /// The same, with as many offers as the first player says.
    Yamaguchi,
    /// Three stones and a swap; the fourth with up to eight offers, and another swap.
    Soosyrv8,
    /// A swap after each of five stones, or ten offers for the fifth.
    Taraguchi10,
}

impl Named for OpeningRule {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::None, "none", "play is free from the first move"),
        (Self::Swap1, "swap1", "one stone, and then the other player may swap"),
        (Self::Swap2, "swap2", "three stones; the other player chooses a colour, or adds two"),
        (Self::Pro, "pro", "the centre, and X's second stone outside the central 5x5"),
        (Self::LongPro, "long-pro", "the centre, and X's second stone outside the central 7x7"),
        (Self::Rif, "rif", "three stones, a swap, and two offers for the fifth move"),
        (Self::Yamaguchi, "yamaguchi", "three stones with the number of offers, then a swap"),
        (Self::Soosyrv8, "soosyrv-8", "three stones and a swap; the fourth with up to eight offers, and a swap"),
        (Self::Taraguchi10, "taraguchi-10", "a swap after each of five stones, or ten offers for the fifth"),
    ];
}

/// Where a stone may go. The numbers are king's moves from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Anywhere,
    Within(usize),
    Outside(usize),
}

impl Region {
    pub(super) fn contains(self, board: Board, cell: Cell) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Within(reach) => cell.distance(board.centre()) <= reach,
            Self::Outside(reach) => cell.distance(board.centre()) > reach,
        }
    }
}

/// One thing that a rule asks for. A `Player` here is whoever holds that colour by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The next stone, whichever colour that is.
    Stone(Player, Region),
    /// Swap or keep; or a third action, after which other stages follow.
    Choice(Player, Option<(Action, &'static [Stage])>),
    /// How many fifth moves are to be offered, from one up to this.
    Count(Player, u8),
    /// X offers them.
    Offers,
    /// O puts one of them on the board.
    Pick,
}

use Region::{Anywhere, Outside, Within};
use Stage::{Choice, Count, Offers, Pick, Stone};

/// How many offers there are if nobody says.
pub(super) const USUAL_OFFERS: u8 = 2;
/// On this square, twelve offers can be found however symmetric the four stones are.
pub(super) const SIDE_FOR_OFFERS: usize = 9;

impl OpeningRule {
    #[rustfmt::skip]
    pub(super) fn stages(self) -> &'static [Stage] {
        match self {
            Self::None => &[],
            Self::Swap1 => &[Stone(X, Anywhere), Choice(O, None)],
            Self::Swap2 => &[
                Stone(X, Anywhere), Stone(X, Anywhere), Stone(X, Anywhere),
                Choice(O, Some((Action::Add, &[Stone(O, Anywhere), Stone(O, Anywhere), Choice(X, None)]))),
            ],
            Self::Pro => &[Stone(X, Within(0)), Stone(O, Anywhere), Stone(X, Outside(2))],
            Self::LongPro => &[Stone(X, Within(0)), Stone(O, Anywhere), Stone(X, Outside(3))],
            Self::Rif => &[
                Stone(X, Within(0)), Stone(X, Within(1)), Stone(X, Within(2)), Choice(O, None),
                Stone(O, Anywhere), Offers, Pick,
            ],
            Self::Yamaguchi => &[
                Stone(X, Within(0)), Stone(X, Within(1)), Stone(X, Within(2)), Count(X, 12), Choice(O, None),
                Stone(O, Anywhere), Offers, Pick,
            ],
            Self::Soosyrv8 => &[
                Stone(X, Within(0)), Stone(X, Within(1)), Stone(X, Within(2)), Choice(O, None),
                Stone(O, Anywhere), Count(O, 8), Choice(X, None), Offers, Pick,
            ],
            Self::Taraguchi10 => &[
                Stone(X, Within(0)), Choice(O, None),
                Stone(O, Within(1)), Choice(X, None),
                Stone(X, Within(2)), Choice(O, None),
                Stone(O, Within(3)), Choice(X, Some((Action::Offer(10), &[Offers, Pick]))),
                Stone(X, Within(4)), Choice(O, None),
            ],
        }
    }

    /// The rule for lines with which tournaments play it.
    pub fn usual_rule(self) -> Rule {
        match self {
            Self::None | Self::Swap1 => Rule::Freestyle,
            Self::Swap2 | Self::Pro | Self::LongPro => Rule::Standard,
            Self::Rif | Self::Yamaguchi | Self::Soosyrv8 | Self::Taraguchi10 => Rule::Renju,
        }
    }

    /// The one that a record's words for its rules name, such as `Renju, Taraguchi-10`.
    pub(crate) fn named_in(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(['-', '_'], " ");
        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        // Taraguchi-5 and Soosyrv-5 are other rules.
        let named = |start: usize| match words[start..] {
            ["taraguchi10", ..] | ["taraguchi", "10", ..] => Some(Self::Taraguchi10),
            ["soosyrv8" | "soosorv8", ..] | ["soosyrv" | "soosorv" | "soosõrv", "8", ..] => Some(Self::Soosyrv8),
            ["yamaguchi", ..] => Some(Self::Yamaguchi),
            ["swap2", ..] | ["swap", "2", ..] => Some(Self::Swap2),
            ["swap1", ..] => Some(Self::Swap1),
            ["long", "pro", ..] => Some(Self::LongPro),
            ["pro", ..] => Some(Self::Pro),
            _ => None,
        };
        (0..words.len()).find_map(named).or(words.contains(&"rif").then_some(Self::Rif))
    }

    /// The most stones that it governs.
    pub(crate) fn most_stones(self) -> usize {
        most_stones(self.stages())
    }

    /// Whether there is always a legal action on this board, and no game can end before the opening does.
    pub fn check_board(self, board: Board) -> Result<(), GameError> {
        let (stones, side) = (self.most_stones(), self.stages().iter().map(least_side).max().unwrap_or(0));
        let sides = [board.rows(), board.columns()];
        let needs = if side > 0 && sides.iter().any(|&length| length < side || length.is_multiple_of(2)) {
            format!("a centre cell, with sides that are odd and at least {side}")
        } else if board.k() <= stones.div_ceil(2) || board.area() <= stones {
            format!("K above {} and more than {stones} cells", stones.div_ceil(2))
        } else {
            return Ok(());
        };
        Err(GameError::OpeningMisfit(self, board, needs))
    }
}

fn most_stones(stages: &[Stage]) -> usize {
    match stages {
        [] => 0,
        [Stone(..) | Pick, rest @ ..] => 1 + most_stones(rest),
        [Choice(_, Some((_, other))), rest @ ..] => most_stones(other).max(most_stones(rest)),
        [_, rest @ ..] => most_stones(rest),
    }
}

/// Of the square around the centre that a stage needs; 0 if it needs no centre.
fn least_side(stage: &Stage) -> usize {
    match *stage {
        Stone(_, Within(reach)) => 2 * reach + 1,
        Stone(_, Outside(reach)) => 2 * reach + 3,
        Offers => SIDE_FOR_OFFERS,
        Choice(_, Some((_, other))) => other.iter().map(least_side).max().unwrap_or(0),
        _ => 0,
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        Self::from_name("opening rule", word)
    }
}
