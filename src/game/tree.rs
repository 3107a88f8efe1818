//! A game as a tree of actions, with all that is said about them.

use super::{Action, Cell, GameError, Player, Position};

/// In one line of a game: room for a pass after every stone of the largest board.
pub const MOST_MOVES: usize = 1500;

/// A place in a [`Game`]. It is an index, good for that game and its clones. One that a game lacks counts as its root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// Who played a game, and how it ended. Each text may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The game's name or number.
    pub title: String,
    /// X's, then O's.
    pub names: [String; 2],
    /// As SGF writes it: `B+`, `W+R`, `0`.
    pub result: String,
    /// About the game as a whole.
    pub comment: String,
}

/// What is said at one node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// It may be empty.
    pub comment: String,
    /// Marks, labels and all else that the record had there, in its order.
    pub properties: Vec<Property>,
}

impl Notes {
    /// Adds a value to the property of that name, or begins one.
    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        // A faulty file can have any number of names in one node, so only the latest are looked at.
        match self.properties.iter_mut().rev().take(64).find(|property| property.name == name) {
            Some(property) => property.values.push(value.into()),
            None => {
                // Most have one, and a library has millions.
                self.properties.reserve_exact(usize::from(self.properties.is_empty()));
                self.properties.push(Property { name: name.to_owned(), values: vec![value.into()] });
            }
        }
    }

    /// Adds a text to the comment, on a line of its own.
    pub fn add_comment(&mut self, text: &str) {
        self.comment.extend((!self.comment.is_empty() && !text.is_empty()).then_some('\n'));
        self.comment.push_str(text);
    }

    pub(crate) fn boxed(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }
}

/// A note under its SGF name: `BM` marks a bad move, `LB` labels cells, `DT` is the date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// In capitals and digits.
    pub name: String,
    /// As they came, without SGF's escapes.
    pub values: Vec<String>,
}

/// A move of the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Who made it.
    pub player: Player,
    /// What they did.
    pub action: Action,
    /// Where it is in the game.
    pub node: NodeId,
}

/// Links are indices, since a study can have millions of nodes, and may be too deep to drop by recursion.
#[derive(Clone, Debug, Default)]
struct GameNode {
    /// The root has none, and nor has a node that only holds notes.
    action: Option<Action>,
    parent: u32,
    /// 0, the root, stands for none.
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
    notes: Option<Box<Notes>>,
}

/// A starting position and a tree of legal actions from it. The first child of each node makes the main line, and the
/// others are variations. A board alone is a game without moves.
///
/// ```
/// use inarow::{Action, Game, Position, Rule};
///
/// let mut game = Game::new(Position::empty("3x3".parse()?, Rule::Freestyle));
/// let centre = game.play(Action::Stone("b2".parse()?))?;
/// game.play(Action::Stone("a1".parse()?))?;
/// let edge = game.add(centre, Action::Stone("a2".parse()?))?;
/// game.notes_mut(edge).comment = "This loses.".to_owned();
/// assert_eq!((game.moves().len(), game.children(centre).count()), (2, 2));
/// assert_eq!(game.position(edge).to_string(), "3 3 3 3/ox1/3 x 2");
/// # Ok::<(), inarow::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// The record's own words.
    pub info: Info,
    start: Position,
    nodes: Vec<GameNode>,
    /// The end of the main line, and the position there.
    last: NodeId,
    end: Position,
}

impl Game {
    /// The node of the starting position.
    pub const ROOT: NodeId = NodeId(0);
    /// The comment by which an arena marks the moves that it gave the players.
    pub(crate) const GIVEN: &str = "opening move";
    /// The property by which an analysis marks the moves that it added to a study, and may take out again.
    pub(crate) const SUGGESTED: &str = "XA";

    /// A game with no moves yet. Its start can have any stones, as a puzzle does.
    ///
    /// ```
    /// use inarow::{Game, Player, Position, Rule, write_sgf};
    ///
    /// let stones = [("h8".parse()?, Player::X), ("h9".parse()?, Player::X)];
    /// let puzzle = Game::new(Position::from_stones("15x15".parse()?, Rule::Renju, stones, Some(Player::O))?);
    /// assert!(write_sgf(&puzzle).contains("AB[hg][hh]PL[W]"));
    /// # Ok::<(), inarow::GameError>(())
    /// ```
    pub fn new(start: Position) -> Self {
        Self { info: Info::default(), end: start.clone(), start, nodes: vec![GameNode::default()], last: Self::ROOT }
    }

    /// The position before any move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the main line.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The node at the end of the main line.
    pub fn last(&self) -> NodeId {
        self.last
    }

    fn known(&self, id: NodeId) -> NodeId {
        if (id.0 as usize) < self.nodes.len() { id } else { Self::ROOT }
    }

    fn node(&self, id: NodeId) -> &GameNode {
        &self.nodes[self.known(id).0 as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut GameNode {
        let id = self.known(id);
        &mut self.nodes[id.0 as usize]
    }

    /// What was done at a node. There is nothing at the root, or at a node that only holds notes.
    pub fn action(&self, id: NodeId) -> Option<Action> {
        self.node(id).action
    }

    /// What is said at a node.
    pub fn notes(&self, id: NodeId) -> &Notes {
        static NONE: Notes = Notes { comment: String::new(), properties: Vec::new() };
        self.node(id).notes.as_deref().unwrap_or(&NONE)
    }

    /// The same, to change it.
    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.node_mut(id).notes.get_or_insert_default()
    }

    /// The node before; the root has none.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (self.known(id) != Self::ROOT).then(|| NodeId(self.node(id).parent))
    }

    /// The nodes after, the main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let link = |index: u32| (index != 0).then_some(NodeId(index));
        std::iter::successors(link(self.node(id).first_child), move |&child| link(self.node(child).next_sibling))
    }

    /// The nodes after the root, up to and including `id`.
    fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = std::iter::successors(Some(id), |&id| self.parent(id)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The position at a node.
    pub fn position(&self, id: NodeId) -> Position {
        self.line(id).iter().fold(self.start.clone(), |position, played| played.action.after(&position))
    }

    /// The moves that lead to a node.
    pub fn line(&self, id: NodeId) -> Vec<Move> {
        let players = [self.start.to_move(), self.start.to_move().other()].into_iter().cycle();
        let actions = self.path(id).into_iter().filter_map(|node| Some((node, self.action(node)?)));
        actions.zip(players).map(|((node, action), player)| Move { player, action, node }).collect()
    }

    /// The main line.
    pub fn moves(&self) -> Vec<Move> {
        self.line(self.last)
    }

    /// The position before each move of the main line, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let mut moves = self.moves().into_iter();
        std::iter::successors(Some(self.start.clone()), move |position| Some(moves.next()?.action.after(position)))
    }

    /// The cells of the main line, unless it has a move that is no stone.
    pub(crate) fn cells(&self) -> Option<Vec<Cell>> {
        self.moves().iter().map(|played| played.action.cell()).collect()
    }

    /// All that is said from a node up to the next move. At the root, the comment on the whole game comes first.
    pub fn comment(&self, id: NodeId) -> String {
        let next = |&id: &NodeId| self.children(id).next().filter(|&next| self.action(next).is_none());
        let said = std::iter::successors(Some(id), next).map(|id| self.notes(id).comment.as_str());
        let said = (id == Self::ROOT).then_some(self.info.comment.as_str()).into_iter().chain(said);
        said.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// How many of the first moves were an opening that an arena gave the players.
    pub fn given(&self) -> usize {
        let is_given = |played: &&Move| self.notes(played.node).comment.lines().next() == Some(Self::GIVEN);
        self.moves().iter().take_while(is_given).count()
    }

    /// Adds a move at the end of the main line.
    pub fn play(&mut self, action: Action) -> Result<NodeId, GameError> {
        self.add(self.last, action)
    }

    /// Adds a move after a node, as its last child, or changes nothing and says why not.
    pub fn add(&mut self, parent: NodeId, action: Action) -> Result<NodeId, GameError> {
        let parent = self.known(parent);
        if self.line(parent).len() >= MOST_MOVES {
            return Err(GameError::TooLong);
        }
        action.check(&if parent == self.last { self.end.clone() } else { self.position(parent) })?;
        Ok(self.attach(parent, Some(action)))
    }

    /// The node at which this move follows a node, if the game has it there.
    pub fn child(&self, parent: NodeId, action: Action) -> Option<NodeId> {
        // Nodes that only hold notes may lie between the two.
        let mut places = vec![parent];
        while let Some(place) = places.pop() {
            if let Some(found) = self.children(place).find(|&child| self.action(child) == Some(action)) {
                return Some(found);
            }
            places.extend(self.children(place).filter(|&child| self.action(child).is_none()));
        }
        None
    }

    /// Follows a line from a node, adds those of its moves that the game lacks, and returns the node at its end. If
    /// one of them cannot be played, nothing changes.
    ///
    /// ```
    /// use inarow::{Game, Position, Rule, moves_and_passes};
    ///
    /// let mut game = Game::new(Position::parse_start("3x3", Rule::Freestyle)?);
    /// let first = game.follow(Game::ROOT, &moves_and_passes("b2 a1 c3")?)?;
    /// let other = game.follow(Game::ROOT, &moves_and_passes("b2 a2")?)?;
    /// assert_eq!((game.last(), game.nodes().count()), (first, 5));
    /// game.promote(other);
    /// assert_eq!(game.last(), other);
    /// game.remove(other);
    /// assert_eq!((game.last(), game.nodes().count()), (first, 4));
    /// # Ok::<(), inarow::GameError>(())
    /// ```
    pub fn follow(&mut self, from: NodeId, line: &[Action]) -> Result<NodeId, GameError> {
        if self.line(from).len() + line.len() > MOST_MOVES {
            return Err(GameError::TooLong);
        }
        let played = |position: Position, action: &Action| action.check(&position).map(|()| action.after(&position));
        line.iter().try_fold(self.position(from), played)?;
        let from = self.known(from);
        let end = line
            .iter()
            .fold(from, |node, &action| self.child(node, action).unwrap_or_else(|| self.attach(node, Some(action))));
        self.adopt(end);
        Ok(end)
    }

    /// Makes the way to a node the main line. The other variations keep their order.
    pub fn promote(&mut self, id: NodeId) {
        for node in self.path(id) {
            self.reorder(node, |siblings, place| siblings[..=place].rotate_right(1));
        }
        self.find_last();
        self.adopt(self.last);
    }

    pub(crate) fn is_suggested(&self, id: NodeId) -> bool {
        self.notes(id).properties.iter().any(|property| property.name == Self::SUGGESTED)
    }

    /// Makes the moves up to a node the user's own.
    pub(crate) fn adopt(&mut self, id: NodeId) {
        for node in self.path(id) {
            let notes = self.node_mut(node).notes.as_mut();
            notes.into_iter().for_each(|notes| notes.properties.retain(|property| property.name != Self::SUGGESTED));
        }
    }

    /// Drops a node, and all that follows it. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        self.reorder(id, |siblings, place| _ = siblings.remove(place));
        self.find_last();
    }

    /// Puts a node at this place among its siblings, from 0. That undoes [`Self::remove`], or a step of [`Self::promote`].
    ///
    /// ```
    /// use inarow::{Game, Position, Rule, moves_and_passes};
    ///
    /// let mut game = Game::new(Position::parse_start("3x3", Rule::Freestyle)?);
    /// let centre = game.follow(Game::ROOT, &moves_and_passes("b2")?)?;
    /// game.follow(centre, &moves_and_passes("a1")?)?;
    /// game.follow(Game::ROOT, &moves_and_passes("a1")?)?;
    /// let whole = game.clone();
    /// game.remove(centre);
    /// game.arrange(centre, 0);
    /// assert_eq!((&game, game.last()), (&whole, whole.last()));
    /// # Ok::<(), inarow::GameError>(())
    /// ```
    pub fn arrange(&mut self, id: NodeId, place: usize) {
        let Some(parent) = self.parent(id) else { return };
        let mut siblings: Vec<NodeId> = self.children(parent).filter(|&sibling| sibling != id).collect();
        siblings.insert(place.min(siblings.len()), id);
        self.link(parent, &siblings);
        self.find_last();
    }

    /// Changes the list of a node and its siblings, given the node's place in it.
    fn reorder(&mut self, id: NodeId, change: impl FnOnce(&mut Vec<NodeId>, usize)) {
        let Some(parent) = self.parent(id) else { return };
        let mut siblings: Vec<NodeId> = self.children(parent).collect();
        let Some(place) = siblings.iter().position(|&sibling| sibling == id) else { return };
        self.node_mut(id).next_sibling = 0;
        change(&mut siblings, place);
        self.link(parent, &siblings);
    }

    fn link(&mut self, parent: NodeId, siblings: &[NodeId]) {
        self.node_mut(parent).last_child = siblings.last().map_or(0, |last| last.0);
        self.node_mut(parent).first_child = siblings.iter().rev().fold(0, |next, &sibling| {
            self.node_mut(sibling).next_sibling = next;
            sibling.0
        });
    }

    fn find_last(&mut self) {
        let last = std::iter::successors(Some(Self::ROOT), |&id| self.children(id).next()).last().unwrap_or(Self::ROOT);
        (self.last, self.end) = (last, self.position(last));
    }

    /// As [`Self::add`], for a move that is known to be legal, or for a node without one.
    pub(crate) fn attach(&mut self, parent: NodeId, action: Option<Action>) -> NodeId {
        let new = NodeId(self.nodes.len() as u32);
        self.nodes.push(GameNode { action, parent: parent.0, ..GameNode::default() });
        match std::mem::replace(&mut self.node_mut(parent).last_child, new.0) {
            0 => self.node_mut(parent).first_child = new.0,
            elder => self.node_mut(NodeId(elder)).next_sibling = new.0,
        }
        if parent == self.last {
            self.last = new;
            action.into_iter().for_each(|action| self.end = action.after(&self.end));
        }
        new
    }

    /// Drops all that follows a node.
    pub fn cut(&mut self, id: NodeId) {
        let id = self.known(id);
        if id == Self::ROOT || self.path(self.last).contains(&id) {
            (self.last, self.end) = (id, self.position(id));
        }
        (self.node_mut(id).first_child, self.node_mut(id).last_child) = (0, 0);
    }

    /// Every node, each before its children and after the whole of its elder siblings.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&id| {
            let sibling = |id: NodeId| Some(NodeId(self.node(id).next_sibling)).filter(|&next| next != Self::ROOT);
            self.children(id)
                .next()
                .or_else(|| std::iter::successors(Some(id), |&id| self.parent(id)).find_map(sibling))
        })
    }
}

/// The same tree with the same words, in whatever order it was built.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        fn shape(game: &Game) -> impl Iterator<Item = (Option<Action>, &Notes, usize)> {
            game.nodes().map(|id| (game.action(id), game.notes(id), game.children(id).count()))
        }
        (&self.start, &self.info) == (&other.start, &other.info) && shape(self).eq(shape(other))
    }
}
