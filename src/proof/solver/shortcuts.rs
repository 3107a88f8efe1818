//! The shortcuts that settle or simplify a node without search.

/// The shortcuts in use. Only tests turn any off, to check each alone.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    pub forks: bool,
    pub pairing: bool,
    pub potential: bool,
    pub domination: bool,
    pub twins: bool,
    pub redundant_lines: bool,
    pub symmetry: bool,
    pub carriers: bool,
    pub one_sided: bool,
    pub holds: bool,
}

impl Shortcuts {
    pub const fn all(on: bool) -> Self {
        Self {
            forks: on,
            pairing: on,
            potential: on,
            domination: on,
            twins: on,
            redundant_lines: on,
            symmetry: on,
            carriers: on,
            one_sided: on,
            holds: on,
        }
    }
}
