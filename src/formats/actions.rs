//! Move lists with an opening's decisions among them: `h8 h9 i9 swap g7 offer3`.

use super::moves_and_passes;
use crate::game::{Action, GameError};

/// Reads a list of moves, passes and decisions, without judging whether they can be played.
pub fn actions(text: &str) -> Result<Vec<Action>, GameError> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let (mut actions, mut unread, mut end) = (Vec::new(), 0, 0);
    for piece in text.split_inclusive(is_gap) {
        let start = end;
        end += piece.len();
        // The usual reader takes all between the decisions.
        if let Ok(decision @ (Action::Swap | Action::Keep | Action::Add | Action::Offer(_))) =
            piece.trim_end_matches(is_gap).parse()
        {
            actions.extend(moves_and_passes(&text[unread..start])?.into_iter().chain([decision]));
            unread = end;
        }
    }
    actions.extend(moves_and_passes(&text[unread..])?);
    Ok(actions)
}
