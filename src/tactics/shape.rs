//! What a stone would make along one line, derived from the rule's definition of a win.
//!
//! The names are gomoku's, for K = 5. For any K a "four" is one move from a win, a "three" two, and so on.

use std::sync::{Arc, Mutex, PoisonError};

use crate::game::{Player, Rule};

pub const SHAPES: usize = 15;
/// The longest line for which shapes are built; a longer one would outreach the wall between two lines.
pub const MAX_K: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Shape {
    /// No winning line through this cell is possible any more.
    Dead,
    One,
    OpenOne,
    Two,
    /// One move from an open three, in at most two ways, in three, and in more.
    OpenTwo,
    WideOpenTwo,
    WidestOpenTwo,
    /// One move from a four, in two ways and in more.
    Three,
    WideThree,
    /// One move from an open four, in one way and in more.
    OpenThree,
    WideOpenThree,
    /// One move from a win, which one enemy stone can prevent.
    Four,
    /// One move from a win, which no enemy stone can prevent.
    OpenFour,
    Five,
    /// Renju only: an overline, or two fours on this line.
    Foul,
}

impl Shape {
    #[rustfmt::skip]
    pub const ALL: [Self; SHAPES] = [
        Self::Dead, Self::One, Self::OpenOne, Self::Two, Self::OpenTwo, Self::WideOpenTwo, Self::WidestOpenTwo,
        Self::Three, Self::WideThree, Self::OpenThree, Self::WideOpenThree, Self::Four, Self::OpenFour, Self::Five,
        Self::Foul,
    ];

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideOpenThree)
    }

    /// How urgently the opponent must answer; 0 if not at all.
    fn urgency(self) -> u8 {
        match self {
            Self::OpenThree | Self::WideOpenThree => 1,
            Self::Four => 2,
            Self::OpenFour => 3,
            Self::Five => 4,
            _ => 0,
        }
    }
}

/// A cell of a packed line: 0 empty, 1 X, 2 O, 3 wall.
pub const WALL: u64 = 3;

pub const fn stone_code(player: Player) -> u64 {
    player.index() as u64 + 1
}

/// One side of a cell as one player sees it: own stones and gaps, outwards, up to the first obstacle.
/// The stones are the low bits, a marker bit gives the length, and the top bit says that an enemy stone
/// is the obstacle, if the rule cares.
#[derive(Clone, Copy)]
struct Arm(u8);

impl Arm {
    const ENEMY: u8 = 0x80;

    fn new(length: u32, stones: u8, ends_at_enemy: bool) -> Self {
        Self(1 << length | stones & ((1 << length) - 1) | if ends_at_enemy { Self::ENEMY } else { 0 })
    }

    fn length(self) -> u32 {
        (self.0 & !Self::ENEMY).ilog2()
    }

    fn run(self) -> u32 {
        self.0.trailing_ones().min(self.length())
    }

    fn is_shut(self) -> bool {
        self.0 & Self::ENEMY != 0 && self.run() == self.length()
    }

    fn gaps(self) -> impl Iterator<Item = u32> {
        (0..self.length()).filter(move |place| self.0 >> place & 1 == 0)
    }
}

type ByArms<T> = Box<[[T; 256]; 256]>;

fn by_arms<T: Clone>(fill: T) -> ByArms<T> {
    let row = std::array::from_fn(|_| fill.clone());
    vec![row; 256].try_into().unwrap_or_else(|_| unreachable!("the length is 256"))
}

pub struct ShapeTable {
    /// How many cells on each side can matter.
    pub reach: u32,
    /// From the packed cells before, and after, a cell to its arm for each player.
    arms: [[[u8; 2]; 1 << (2 * MAX_K)]; 2],
    shapes: [[[u8; 256]; 256]; 2],
    spoilers: [ByArms<u16>; 2],
}

impl ShapeTable {
    /// The table for a rule and K, built on first use. Only the latest few are kept: all 25 would take 10 MiB.
    pub fn shared(rule: Rule, k: usize) -> Arc<Self> {
        const KEPT: usize = if cfg!(test) { 25 } else { 2 };
        static BUILT: Mutex<Vec<(Rule, usize, Arc<ShapeTable>)>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., table)) = built.iter().find(|entry| (entry.0, entry.1) == (rule, k)) {
            return table.clone();
        }
        let table = Arc::new(Self::new(rule, k));
        if built.len() == KEPT {
            built.remove(0);
        }
        built.push((rule, k, table.clone()));
        table
    }

    fn new(rule: Rule, k: usize) -> Self {
        assert!(k <= MAX_K);
        // Only under freestyle is the cell beyond a line of no account.
        let reach = if rule == Rule::Freestyle { k - 1 } else { k } as u32;
        let mut arms = [[[0; 2]; 1 << (2 * MAX_K)]; 2];
        let mut derivations = Player::BOTH.map(|player| Derivation::new(rule, player, k));
        for derivation in &mut derivations {
            let player = derivation.player.index();
            let mut distinct = Vec::new();
            let [befores, afters] = &mut arms;
            for (cells, (before, after)) in (0..1_u64 << (2 * reach)).zip(befores.iter_mut().zip(afters)) {
                let code = |place: u32| cells >> (2 * place) & WALL;
                before[player] = derivation.arm((0..reach).rev().map(code)).0;
                after[player] = derivation.arm((0..reach).map(code)).0;
                distinct.push(after[player]);
            }
            distinct.sort_unstable();
            distinct.dedup();
            for &before in &distinct {
                distinct.iter().for_each(|&after| derivation.fill([Arm(before), Arm(after)]));
            }
        }
        let [x, o] = derivations;
        Self { reach, arms, shapes: [*x.shapes, *o.shapes], spoilers: [x.spoilers, o.spoilers] }
    }

    /// The cells of a packed line from `reach` before `place` onwards, as the lookups want them.
    #[inline(always)]
    pub fn view(line: u64, place: u32, reach: u32) -> u64 {
        line.rotate_right(place.wrapping_sub(reach).wrapping_mul(2))
    }

    /// `reach` is this table's own; a caller that knows it at compile time gets constant shifts.
    #[inline(always)]
    fn arms(&self, view: u64, reach: u32) -> [[u8; 2]; 2] {
        let mask = (1 << (2 * reach)) - 1;
        [self.arms[0][view as usize & mask], self.arms[1][(view >> (2 * reach + 2)) as usize & mask]]
    }

    /// The index in [`Shape::ALL`] of what X, and O, would make in the middle of a view.
    #[inline(always)]
    pub fn shapes(&self, view: u64, reach: u32) -> [u8; 2] {
        let [before, after] = self.arms(view, reach);
        let shape = |player: usize| self.shapes[player][usize::from(before[player])][usize::from(after[player])];
        [shape(0), shape(1)]
    }

    /// The steps from `place` at which an enemy stone would make `player`'s threat there less urgent.
    #[inline(always)]
    pub fn spoilers(&self, line: u64, place: u32, player: Player) -> impl Iterator<Item = i32> + use<> {
        let [before, after] = self.arms(Self::view(line, place, self.reach), self.reach);
        let mut bits =
            self.spoilers[player.index()][usize::from(before[player.index()])][usize::from(after[player.index()])];
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as i32)?;
            bits &= bits - 1;
            Some(bit - SPOILER_CENTRE)
        })
    }
}

const SPOILER_CENTRE: i32 = 8;

/// Works out one player's shapes by recursion on "moves from a win".
struct Derivation {
    rule: Rule,
    player: Player,
    k: usize,
    known: ByArms<bool>,
    shapes: ByArms<u8>,
    spoilers: ByArms<u16>,
}

impl Derivation {
    fn new(rule: Rule, player: Player, k: usize) -> Self {
        Self { rule, player, k, known: by_arms(false), shapes: by_arms(0), spoilers: by_arms(0) }
    }

    fn arm(&self, outwards: impl Iterator<Item = u64>) -> Arm {
        let (mut length, mut stones) = (0, 0);
        for code in outwards {
            if code != 0 && code != stone_code(self.player) {
                return Arm::new(length, stones, code != WALL && self.rule.ends_can_block());
            }
            stones |= u8::from(code != 0) << length;
            length += 1;
        }
        Arm::new(length, stones, false)
    }

    fn gaps(arms: [Arm; 2]) -> impl Iterator<Item = (usize, u32)> {
        (0..2).flat_map(move |side| arms[side].gaps().map(move |place| (side, place)))
    }

    fn with_own(mut arms: [Arm; 2], (side, place): (usize, u32)) -> [Arm; 2] {
        arms[side].0 |= 1 << place;
        arms
    }

    fn with_enemy(&self, mut arms: [Arm; 2], (side, place): (usize, u32)) -> [Arm; 2] {
        arms[side] = Arm::new(place, arms[side].0, self.rule.ends_can_block());
        arms
    }

    fn fill(&mut self, arms: [Arm; 2]) {
        let urgency = self.shape(arms).urgency();
        for gap @ (side, place) in Self::gaps(arms) {
            if self.shape(self.with_enemy(arms, gap)).urgency() < urgency {
                let steps = [-1, 1][side] * (place as i32 + 1);
                self.spoilers[usize::from(arms[0].0)][usize::from(arms[1].0)] |= 1 << (SPOILER_CENTRE + steps);
            }
        }
    }

    fn shape(&mut self, arms: [Arm; 2]) -> Shape {
        let [before, after] = arms.map(|arm| usize::from(arm.0));
        if !self.known[before][after] {
            self.shapes[before][after] = self.derive(arms) as u8;
            self.known[before][after] = true;
        }
        Shape::ALL[usize::from(self.shapes[before][after])]
    }

    fn derive(&mut self, arms: [Arm; 2]) -> Shape {
        use Shape::*;
        let run = (arms[0].run() + 1 + arms[1].run()) as usize;
        let fouls = self.rule == Rule::Renju && self.player == Player::X;
        if self.rule.run_wins(self.player, run, self.k, arms.iter().all(|arm| arm.is_shut())) {
            return Five;
        }
        if fouls && run > self.k {
            return Foul;
        }
        let mut next = [0; SHAPES];
        Self::gaps(arms).for_each(|gap| next[self.shape(Self::with_own(arms, gap)) as usize] += 1);
        let ways = |weakest: Shape, strongest: Shape| next[weakest as usize..=strongest as usize].iter().sum::<u32>();
        if ways(Five, Five) > 0 {
            let stoppable =
                Self::gaps(arms).any(|gap| !matches!(self.shape(self.with_enemy(arms, gap)), Four | OpenFour | Foul));
            return match stoppable {
                true => Four,
                false if fouls && run + 1 < self.k => Foul,
                false => OpenFour,
            };
        }
        match (ways(OpenFour, OpenFour), ways(Four, Four), ways(OpenThree, WideOpenThree)) {
            (2.., ..) => WideOpenThree,
            (1, ..) => OpenThree,
            (_, 3.., _) => WideThree,
            (_, 1.., _) => Three,
            (.., 4..) => WidestOpenTwo,
            (.., 3) => WideOpenTwo,
            (.., 1..) => OpenTwo,
            _ if ways(Three, WideThree) > 0 => Two,
            _ if ways(OpenOne, OpenOne) + ways(OpenTwo, WidestOpenTwo) > 0 => OpenOne,
            _ if ways(One, Two) > 0 => One,
            _ => Dead,
        }
    }
}
