//! A cell's four shapes taken together, and the threat that they amount to.

use std::sync::LazyLock;

use super::shape::{SHAPES, Shape};

/// The number of ways to choose four shapes, order aside.
pub const COMBINATIONS: usize = choices(SHAPES, 4);
/// The first combinations, in which no line holds a second stone.
pub const QUIET_COMBINATIONS: usize = choices(Shape::Two as usize, 4);
/// Those before the first with a five or a foul in it.
#[cfg(feature = "cli")]
pub const UNDECIDED_COMBINATIONS: usize = choices(Shape::Five as usize, 4);

/// Multisets of `size` out of `kinds`.
const fn choices(kinds: usize, size: usize) -> usize {
    match size {
        0 => 1,
        _ => choices(kinds, size - 1) * (kinds + size - 1) / size,
    }
}

/// What a move would threaten. From `SuspectFour` on, it makes at least a four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Threat {
    None = 0,
    Foul = 1,
    /// Renju: a double three, which is a foul unless one of them is false.
    Suspect = 2,
    Three = 3,
    DoubleThree = 4,
    /// Renju: a four with a suspect double three.
    SuspectFour = 8,
    Four = 9,
    FourThree = 10,
    /// An open four, or two fours.
    OpenFour = 11,
    Five = 12,
}

impl Threat {
    fn of(shapes: [Shape; 4], fouls: bool) -> Self {
        let count = |wanted: Shape| shapes.iter().filter(|&&shape| shape == wanted).count();
        let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
        let fours = count(Shape::Four) + count(Shape::OpenFour);
        match (fours, threes) {
            _ if count(Shape::Five) > 0 => Self::Five,
            _ if count(Shape::Foul) > 0 => Self::Foul,
            (2.., _) if fouls => Self::Foul,
            (1, 2..) if fouls => Self::SuspectFour,
            (0, 2..) if fouls => Self::Suspect,
            _ if fours >= 2 || count(Shape::OpenFour) > 0 => Self::OpenFour,
            (1.., 1..) => Self::FourThree,
            (1.., 0) => Self::Four,
            (0, 2..) => Self::DoubleThree,
            (0, 1) => Self::Three,
            (0, 0) => Self::None,
        }
    }
}

/// A combination in the low twelve bits and its threat in the high four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

/// Patterns by four shapes, packed four bits each.
pub type PatternTable = [Pattern; 1 << 16];

impl Pattern {
    pub fn table(fouls: bool) -> &'static PatternTable {
        static PLAIN: LazyLock<Box<PatternTable>> = LazyLock::new(|| build_table(false));
        static WITH_FOULS: LazyLock<Box<PatternTable>> = LazyLock::new(|| build_table(true));
        if fouls { &WITH_FOULS } else { &PLAIN }
    }

    #[inline(always)]
    pub fn combination(self) -> usize {
        usize::from(self.0 & 0xfff)
    }

    /// The [`Threat`] as a number.
    #[inline(always)]
    pub fn threat_index(self) -> usize {
        usize::from(self.0 >> 12)
    }

    #[inline(always)]
    pub fn is(self, threat: Threat) -> bool {
        self.threat_index() == threat as usize
    }

    #[inline(always)]
    pub fn is_at_least(self, threat: Threat) -> bool {
        self.threat_index() >= threat as usize
    }

    #[inline(always)]
    pub fn makes_four(self) -> bool {
        self.is_at_least(Threat::SuspectFour)
    }

    /// The four shapes, weakest first.
    #[inline(always)]
    pub fn shapes(self) -> [Shape; 4] {
        combination_shapes(self.combination())
    }
}

/// The shapes of a combination, weakest first.
#[inline(always)]
pub fn combination_shapes(combination: usize) -> [Shape; 4] {
    static MEMBERS: [[Shape; 4]; 1 << 12] = list_combinations();
    MEMBERS[combination]
}

/// In order of the strongest shape, then the next, so that the quiet combinations come first.
const fn list_combinations() -> [[Shape; 4]; 1 << 12] {
    let mut list = [[Shape::Dead; 4]; 1 << 12];
    let mut shapes = [0; 4];
    let mut index = 0;
    while index < COMBINATIONS {
        list[index] = [Shape::ALL[shapes[0]], Shape::ALL[shapes[1]], Shape::ALL[shapes[2]], Shape::ALL[shapes[3]]];
        let mut place = 0;
        while place < 3 && shapes[place] == shapes[place + 1] {
            shapes[place] = 0;
            place += 1;
        }
        shapes[place] += 1;
        index += 1;
    }
    list
}

fn build_table(fouls: bool) -> Box<PatternTable> {
    let mut table = Box::new([Pattern::default(); 1 << 16]);
    for combination in 0..COMBINATIONS {
        let mut shapes = combination_shapes(combination);
        let pattern = Pattern((Threat::of(shapes, fouls) as u16) << 12 | combination as u16);
        // Rotations of the last two, the last three and all four reach each of the 24 orders.
        for order in 1..=24 {
            table[shapes.iter().fold(0, |packed, &shape| packed << 4 | shape as usize)] = pattern;
            shapes[2..].rotate_left(1);
            shapes[1..].rotate_left(usize::from(order % 2 == 0));
            shapes.rotate_left(usize::from(order % 6 == 0));
        }
    }
    table
}
