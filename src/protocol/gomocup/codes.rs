//! How Gomocup writes cells and rules as numbers.

use crate::game::{Board, Cell, Rule};
use crate::words::Named;

/// `x,y` from 0,0 at the top left.
pub fn to_point(board: Board, cell: Cell) -> [usize; 2] {
    [cell.column(), board.rows() - 1 - cell.row()]
}

pub fn from_point(board: Board, [x, y]: [i64; 2]) -> Option<Cell> {
    board.cell(x.try_into().ok()?, (board.rows() - 1).checked_sub(y.try_into().ok()?)?)
}

/// The value of `INFO rule`: a set of flags, 1 for exactly five, 4 for renju and 8 for caro.
pub fn rule_code(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 4,
        Rule::Caro => 8,
        Rule::CaroExact => 9,
    }
}

pub fn from_rule_code(code: i64, is_yixin: bool) -> Option<Rule> {
    match (code, is_yixin) {
        // Yixin-Board numbers its rules, and these two differ from freestyle in their openings alone.
        (5 | 6, true) => Some(Rule::Freestyle),
        // Some managers add the flag for "exactly five" to renju.
        (2, true) | (5, false) => Some(Rule::Renju),
        _ => Rule::VALUES.iter().map(|&(rule, ..)| rule).find(|&rule| rule_code(rule) == code),
    }
}
