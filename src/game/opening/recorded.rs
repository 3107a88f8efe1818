//! The opening of a [`Game`]. The tree holds stones alone, as every record does, so the rule and its actions are a
//! note at the root, and go wherever the notes go.

use super::{Opening, OpeningRule};
use crate::game::{Action, Cell, Game, GameError, Player, Position, Property, Seat};

/// Its values are the rule's name, and then each action.
const NOTE: &str = "OR";
/// What other programs read: each swap, and the declined fifth moves.
const FOR_OTHERS: [&str; 2] = ["SW", "5A"];

impl From<&Opening> for Game {
    fn from(opening: &Opening) -> Self {
        let mut game = Self::new(opening.at(0).position());
        opening.stones.iter().fold(Self::ROOT, |node, &cell| game.attach(node, Some(cell.into())));
        game.replace_opening(opening);
        game
    }
}

/// A game under an opening rule, from its first action to its last move.
///
/// ```
/// use inarow::{Game, Opening, OpeningRule, Player, Rule, Seat, actions};
///
/// let mut game = Game::from(&Opening::new(OpeningRule::Swap1, "15x15".parse()?, Rule::Freestyle)?);
/// actions("h8 swap h9 i9")?.into_iter().try_for_each(|action| game.act(action))?;
/// assert_eq!((game.actions().len(), game.moves().len()), (4, 3));
/// assert_eq!((game.actor(), game.seat(Player::X)), (Seat::First, Seat::Second));
/// game.truncate(1);
/// assert!(game.opening().unwrap().prompt().unwrap().starts_with("choose a colour"));
/// # Ok::<(), inarow::GameError>(())
/// ```
impl Game {
    fn noted(&self) -> &[String] {
        self.notes(Self::ROOT).properties.iter().find(|note| note.name == NOTE).map_or(&[], |note| &note.values)
    }

    /// Notes the rule alone, or takes the note away.
    pub(crate) fn note_opening_rule(&mut self, rule: OpeningRule) {
        let notes = self.notes_mut(Self::ROOT);
        notes.properties.retain(|note| note.name != NOTE);
        if self.opening_rule() != rule {
            self.notes_mut(Self::ROOT).add(NOTE, rule.to_string());
        }
    }

    /// Notes an opening that agrees with the main line. What the record has said to other programs stays.
    pub(crate) fn note_opening(&mut self, opening: &Opening) {
        let choice = |action: &Action| match action {
            Action::Swap => Some("YES".to_owned()),
            Action::Keep => Some("NO".to_owned()),
            _ => None,
        };
        let point = |cell: Cell| opening.board.sgf_point(cell);
        let words =
            [opening.actions.iter().filter_map(choice).collect(), opening.declined().into_iter().map(point).collect()];
        let own = std::iter::once(opening.rule.to_string()).chain(opening.actions.iter().map(Action::to_string));
        let notes = &mut self.notes_mut(Self::ROOT).properties;
        notes.retain(|note| note.name != NOTE);
        for (name, values) in FOR_OTHERS.into_iter().zip::<[Vec<String>; 2]>(words).chain([(NOTE, own.collect())]) {
            if opening.rule != OpeningRule::None && !values.is_empty() && notes.iter().all(|note| note.name != name) {
                notes.push(Property { name: name.to_owned(), values });
            }
        }
    }

    fn replace_opening(&mut self, opening: &Opening) {
        self.notes_mut(Self::ROOT).properties.retain(|note| !FOR_OTHERS.contains(&note.name.as_str()));
        self.note_opening(opening);
    }

    /// Whether the opening's actions were noted, and not only its rule.
    pub(crate) fn has_noted_actions(&self) -> bool {
        self.noted().len() > 1
    }

    /// The opening rule under which it was played, as far as the record says.
    pub fn opening_rule(&self) -> OpeningRule {
        let rules =
            self.notes(Self::ROOT).properties.iter().filter(|note| note.name == "RU").flat_map(|note| &note.values);
        let own = self.noted().first().and_then(|name| name.parse().ok());
        own.or_else(|| OpeningRule::named_in(rules.last()?)).unwrap_or_default()
    }

    /// The opening of the main line, over or not. There is none without a rule, or if some of its actions are unknown.
    pub fn opening(&self) -> Option<Opening> {
        let (rule, start, moves) = (self.opening_rule(), self.start(), self.moves());
        if rule == OpeningRule::None || *start != Position::empty(start.board(), start.rule()) {
            return None;
        }
        let mut opening = Opening::new(rule, start.board(), start.rule()).ok()?;
        for action in self.noted().iter().skip(1).map_while(|word| word.parse().ok()) {
            let mut next = opening.clone();
            let is_played =
                |(index, &cell): (usize, &_)| moves.get(index).is_some_and(|own| own.action == Action::Stone(cell));
            if next.play(action).is_err() || !next.stones.iter().enumerate().all(is_played) {
                break;
            }
            opening = next;
        }
        (opening.is_over() || opening.stones.len() == moves.len()).then_some(opening)
    }

    /// The player who holds a colour at the end of the main line.
    pub fn seat(&self, colour: Player) -> Seat {
        self.opening().map_or(Seat::beginning_as(colour), |opening| opening.seat(colour))
    }

    /// The player who acts at the end of the main line.
    pub fn actor(&self) -> Seat {
        let opening = self.opening().filter(|opening| !opening.is_over());
        opening.map_or_else(|| self.seat(self.end().to_move()), |opening| opening.actor())
    }

    /// The main line with the opening's decisions, and who took each action.
    pub fn actions(&self) -> Vec<(Seat, Action)> {
        let (opening, seats) = (self.opening(), Player::BOTH.map(|colour| self.seat(colour)));
        let decided = opening.iter().flat_map(|opening| {
            opening.actions.iter().enumerate().map(|(count, &action)| (opening.at(count).actor(), action))
        });
        let free = self.moves().into_iter().skip(opening.as_ref().map_or(0, |opening| opening.stones.len()));
        decided.chain(free.map(|played| (seats[played.player.index()], played.action))).collect()
    }

    /// Adds an action at the end of the main line: the opening's while that lasts, and then a move.
    pub fn act(&mut self, action: Action) -> Result<(), GameError> {
        let Some(mut opening) = self.opening().filter(|opening| !opening.is_over()) else {
            return self.play(action).map(drop);
        };
        let stones = opening.stones.len();
        opening.play(action)?;
        if opening.stones.len() > stones {
            self.play(action)?;
        }
        // Names go with the colours.
        if action == Action::Swap {
            self.info.names.reverse();
        }
        self.replace_opening(&opening);
        Ok(())
    }

    /// Drops all that follows the first `count` of [`Self::actions`].
    pub fn truncate(&mut self, count: usize) {
        let whole = self.opening();
        let is_changed = whole.as_ref().is_some_and(|whole| count < whole.actions.len());
        let opening = whole.map(|whole| whole.at(count));
        if opening.as_ref().is_some_and(|opening| opening.x != self.seat(Player::X)) {
            self.info.names.reverse();
        }
        let stoneless = opening.as_ref().map_or(0, |opening| opening.actions.len() - opening.stones.len());
        if let Some(last) = self.moves().get(count - stoneless).and_then(|next| self.parent(next.node)) {
            self.cut(last);
        }
        if let Some(opening) = opening.filter(|_| is_changed) {
            self.replace_opening(&opening);
        }
    }
}
