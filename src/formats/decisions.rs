//! Works out an opening's actions from what other programs' records say: the stones, the swaps, and the declined fifth
//! moves. If those leave any doubt, only the rule is noted, since a guess would blame the wrong person.

use super::draft::{OFFERS, SWAP};
use super::moves::moves_and_passes;
use super::sgf::point;
use crate::game::{Action, Cell, Game, Opening, OpeningRule, Stage};

/// The values of these properties, at the start and on the opening's stones.
fn values<'a>(game: &'a Game, names: &'a [&str]) -> impl Iterator<Item = &'a String> {
    let nodes = [Game::ROOT].into_iter().chain(game.moves().into_iter().take(6).map(|played| played.node));
    let properties = nodes.flat_map(|node| &game.notes(node).properties);
    properties.filter(|property| names.contains(&property.name.as_str())).flat_map(|property| &property.values)
}

/// Each choice in turn: `YES` or `NO`, or a letter for each, as in `R-`.
fn choices(game: &Game) -> Option<Vec<Action>> {
    let name = if values(game, &["SW"]).next().is_some() { "SW" } else { SWAP };
    let text = values(game, &[name]).map(|value| value.to_lowercase()).collect::<String>();
    let choice = |mark| match mark {
        'r' | '+' => Some(Action::Swap),
        '-' => Some(Action::Keep),
        _ => None,
    };
    text.replace("yes", "+").replace("no", "-").chars().filter(|mark| !" ,".contains(*mark)).map(choice).collect()
}

fn declined(game: &Game) -> Option<Vec<Cell>> {
    let letters: Vec<char> =
        values(game, &["5A"]).flat_map(|value| value.chars()).filter(|c| !" ,".contains(*c)).collect();
    if !letters.is_empty() {
        return letters.chunks(2).map(|pair| point(&String::from_iter(pair), game.start().board()).ok()).collect();
    }
    let text = values(game, &[OFFERS]).map(String::as_str).collect::<Vec<_>>().join(" ");
    moves_and_passes(text.trim_matches('-')).ok()?.into_iter().map(Action::cell).collect()
}

/// The rule that the title names, as some servers' do, in a record that says how the opening went.
pub fn titled(game: &Game) -> Option<OpeningRule> {
    values(game, &["SW", "5A"]).next().and_then(|_| OpeningRule::named_in(game.info.title.rsplit(':').next()?))
}

pub fn recover(game: &Game, rule: OpeningRule) -> Option<Opening> {
    let mut opening = Opening::new(rule, game.start().board(), game.start().rule()).ok()?;
    let stones: Vec<Action> = game.moves().iter().take(rule.most_stones() + 1).map(|played| played.action).collect();
    let (mut choices, mut offers) = (choices(game)?.into_iter(), declined(game)?);
    // Some records list the chosen one too.
    offers.retain(|&cell| stones.get(4) != Some(&cell.into()));
    let count = Action::Offer(u8::try_from(offers.len() + 1).ok()?);
    let offers: Vec<Action> = stones.get(4).copied().into_iter().chain(offers.into_iter().map(Action::Stone)).collect();
    while let Some(stage) = opening.stage() {
        let next = stones.get(opening.stones().len()).copied();
        let action = match stage {
            Stage::Stone(..) | Stage::Pick => next,
            // A swap alone does not say whether two stones were added before it.
            Stage::Choice(_, Some((Action::Add, _))) => None,
            Stage::Choice(_, Some(_)) if offers.len() > 1 => Some(count),
            Stage::Choice(..) => choices.next(),
            // No declined move may mean one offer, or that nobody wrote them down.
            Stage::Count(..) => (offers.len() > 1).then_some(count),
            Stage::Offers => offers.get(opening.offers().len()).copied().filter(|_| stones.len() > 4),
        };
        match action {
            Some(action) => opening.play(action).ok()?,
            None => return (next.is_none() && choices.all(|choice| choice == Action::Keep)).then_some(opening),
        }
    }
    let is_all_used =
        choices.all(|choice| choice == Action::Keep) && opening.declined().len() == offers.len().saturating_sub(1);
    is_all_used.then_some(opening)
}
