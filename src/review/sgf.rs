//! A review as SGF: each move's value as a comment, and better lines as variations.

use super::judgement::{Judgement, Mark, Review};
use super::wording::{self, percent};
use crate::formats::{Annotation, Move, write_sgf};

pub fn sgf(review: &Review) -> String {
    write_sgf(&review.record, &review.moves.iter().map(annotation).collect::<Vec<_>>())
}

/// Whether an earlier review has called this move given. SGF has no property for that.
pub fn is_called_given(played: &Move) -> bool {
    played.comment.lines().any(|line| line.starts_with("inarow: X's win rate") && line.contains("(given)"))
}

fn annotation(judged: &Judgement) -> Annotation {
    let notes: String = wording::notes(judged).map(|note| format!(" ({note})")).collect();
    let remark = format!("X's win rate is {}{notes}.", percent(judged.for_x(&judged.own)));
    let Some(mark) = judged.mark else { return Annotation { remark, ..Annotation::default() } };
    let advice = wording::advice(judged);
    let better = wording::shown(&judged.best).iter().copied().map(Some).collect();
    let mut variations = vec![(better, advice[advice.len() - 1].clone())];
    if judged.allows_a_win() && judged.reply.is_forced() && !judged.reply.cells.is_empty() {
        // It repeats the move: hung below the last one, it would read as part of the game.
        let refutation = [judged.played.cell].into_iter().chain(judged.reply.cells.iter().copied().map(Some));
        variations.push((refutation.collect(), advice[0].clone()));
    }
    let properties = match mark {
        Mark::Blunder => "BM[2]",
        Mark::MissedWin | Mark::Mistake => "BM[1]",
        Mark::Inaccuracy => "DO[]",
    };
    let remark = format!("{remark} {} {}. {}", mark.symbol(), wording::mark_name(mark), advice.join(" "));
    Annotation { remark, properties, variations }
}
