//! What an opening asks for, in words.

use super::Opening;
use super::rule::{Region, Stage};
use crate::game::{Action, Cell, join_cells};

impl Opening {
    /// What the actor is to do, as a command such as `place stone 2, an o, in the central 3x3 (g7 to i9)`.
    pub fn prompt(&self) -> Option<String> {
        Some(match self.stage()? {
            Stage::Stone(_, region) => {
                format!("place stone {}, an {}, {}", self.stones.len() + 1, self.next_stone(), self.describe(region))
            }
            Stage::Choice(colour, third) => {
                let (swap, keep) = (format!("swap to take {}", colour.other()), format!("keep to stay {colour}"));
                match third {
                    None => format!("choose a colour: {swap}, or {keep}"),
                    Some((offer @ Action::Offer(count), _)) => {
                        format!("choose: {swap}, {keep}, or {offer} to stay {colour} and offer {count} fifth moves")
                    }
                    Some((add, _)) => format!("choose: {swap}, {keep}, or {add} to place two more stones"),
                }
            }
            Stage::Count(_, most) => format!("say how many fifth moves x must offer: offer1 to offer{most}"),
            Stage::Offers if self.offers.is_empty() => format!("offer fifth move 1 of {}", self.count),
            Stage::Offers => {
                format!("offer fifth move {} of {}, not symmetric to an earlier one", self.offers.len() + 1, self.count)
            }
            Stage::Pick => format!("choose x's fifth move from the offers: {}", join_cells(&self.offers, " ")),
        })
    }

    /// The offers with their numbers, for a diagram.
    pub(crate) fn offer_labels(&self) -> Vec<(Cell, String)> {
        self.offers().iter().zip(1..).map(|(&cell, number)| (cell, format!("{number}"))).collect()
    }

    fn describe(&self, region: Region) -> String {
        let centre = self.board.centre();
        let square = |reach: usize| {
            let [low, high] = [usize::saturating_sub, usize::saturating_add]
                .map(|shift| Cell::new(shift(centre.column(), reach), shift(centre.row(), reach)));
            format!("the central {0}x{0} ({low} to {high})", 2 * reach + 1)
        };
        match region {
            Region::Anywhere => "on any empty cell".to_owned(),
            Region::Within(0) => format!("on the centre ({centre})"),
            Region::Within(reach) => format!("in {}", square(reach)),
            Region::Outside(reach) => format!("outside {}", square(reach)),
        }
    }
}
