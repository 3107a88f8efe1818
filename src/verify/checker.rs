//! Checks each step against the ones before it, and then that they prove the claim.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};

use super::VerifyError;
use super::claim::Claim;
use super::finding::{Finding, OnFinding, Teller};
use super::lemma::{Argument, Fault, Inference, Kind, Lemma, require};
use super::lines::LiveLines;
use super::reader::{self, BlockEntry};
use super::set::Set;
use super::windows::Windows;
use super::zone::Zone;
use crate::game::{Board, Cell, Outcome, Player, Position, Rule, Symmetry};

/// The memory for lemmas that a caller should allow, unless the user asks for more.
#[cfg(feature = "cli")]
pub const DEFAULT_MEBIBYTES: u64 = 2048;

/// A certificate that has been checked.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    /// What it proves.
    pub claim: Claim,
    /// How many steps it has.
    pub steps: usize,
    /// Whether it shows a win for O in which X is out of moves on some line.
    pub rests_on_no_pass: bool,
}

/// Reads a whole certificate, keeping at most `mebibytes` of lemmas. The error names the first step that fails.
pub fn verify(input: impl Read, mebibytes: u64) -> Result<Verified, VerifyError> {
    let mut input = BufReader::new(input);
    let claim = Claim::read(&mut input)?;
    verify_steps(&claim, input, mebibytes, None)
}

/// Reads what follows the claim.
pub fn verify_steps(
    claim: &Claim,
    input: impl Read,
    mebibytes: u64,
    listener: OnFinding,
) -> Result<Verified, VerifyError> {
    let teller = &mut Teller(listener);
    match claim.position.board().area().div_ceil(64) {
        1 => Checker::<1>::new(&claim.position).run(claim, input, mebibytes, teller),
        2 => Checker::<2>::new(&claim.position).run(claim, input, mebibytes, teller),
        3 | 4 => Checker::<4>::new(&claim.position).run(claim, input, mebibytes, teller),
        _ => Checker::<11>::new(&claim.position).run(claim, input, mebibytes, teller),
    }
}

pub struct Checker<const N: usize> {
    board: Board,
    rule: Rule,
    pub cells: Vec<Cell>,
    all: Set<N>,
    pub windows: Windows<N>,
    /// Where each symmetry takes each cell.
    images: Vec<Vec<usize>>,
    /// And each window.
    window_images: Vec<Vec<usize>>,
    /// The whole row, column or diagonal of each window.
    pub lines: Vec<Set<N>>,
    pub proven: Vec<Lemma<N>>,
    /// Those of the steps with a strategy, by their place in `proven`.
    zones: BTreeMap<usize, Zone<N>>,
    /// For each step, whether it or a premise finds X out of moves.
    no_pass: Vec<bool>,
}

impl<const N: usize> Checker<N> {
    pub fn new(position: &Position) -> Self {
        let board = position.board();
        let number = |cell: Cell| board.number(cell);
        let image = |symmetry: Symmetry| board.cells().map(|cell| number(symmetry.apply(board, cell))).collect();
        let images: Vec<Vec<usize>> = Symmetry::all(board).map(image).collect();
        let windows: Vec<Set<N>> = board.windows().map(|window| Set::of(window.cells().map(number))).collect();
        let indices: BTreeMap<Set<N>, usize> = windows.iter().copied().zip(0..).collect();
        let window_image = |image: &Vec<usize>| windows.iter().map(|window| indices[&window.moved(image)]).collect();
        Self {
            board,
            rule: position.rule(),
            cells: board.cells().collect(),
            all: Set::of(0..board.area()),
            window_images: images.iter().map(window_image).collect(),
            lines: board.windows().map(|window| Set::of(board.line(window).map(number))).collect(),
            windows: Windows::new(windows, board.area()),
            images,
            proven: Vec::new(),
            zones: BTreeMap::new(),
            no_pass: Vec::new(),
        }
    }

    fn run(
        mut self,
        claim: &Claim,
        mut input: impl Read,
        mebibytes: u64,
        teller: &mut Teller,
    ) -> Result<Verified, VerifyError> {
        let zone_bytes = 2 * size_of::<Zone<N>>() + self.windows.padded_len();
        while let Some(block) = reader::block(&mut input).map_err(|fault| self.refusal(&fault.to_string()))? {
            let mut bytes = &block[..];
            while !bytes.is_empty() {
                let used = (self.proven.len() + 1) * size_of::<Lemma<N>>() + self.zones.len() * zone_bytes;
                if used as u64 > mebibytes.saturating_mul(1 << 20) {
                    return Err(VerifyError::Memory(self.proven.len() + 1, mebibytes));
                }
                self.take_step(&mut bytes, teller).map_err(|fault| self.refusal(fault))?;
            }
        }
        let mut rests_on_no_pass = false;
        for (prover, wins) in claim.aims() {
            match claim.position.outcome() {
                Some(outcome) if suits(outcome, prover, wins) => {}
                None if let Some(step) = self.step_showing(&claim.position, prover, wins) => {
                    rests_on_no_pass |= wins && self.no_pass[step];
                    teller.tell(|| Finding::Conclusion(step))
                }
                _ => return Err(VerifyError::NotShown(prover, wins)),
            }
        }
        Ok(Verified { claim: claim.clone(), steps: self.proven.len(), rests_on_no_pass })
    }

    /// Checks the step at the front of `bytes`, and keeps its lemma.
    fn take_step(&mut self, bytes: &mut &[u8], teller: &mut Teller) -> Result<(), Fault> {
        let (lemma, no_pass) = match reader::entry(bytes, self.cells.len())? {
            BlockEntry::Step(step) => {
                self.check(&step)?;
                self.tell_of(&step, teller);
                let may_be = self.rule == Rule::Renju && step.lemma.kind == Kind::Exact(Player::O);
                let is_here = may_be && self.position(&step.lemma, Player::O)?.is_out_of_moves();
                (step.lemma, is_here || step.premises.iter().any(|&premise| self.rests_on_no_pass(premise)))
            }
            BlockEntry::Strategy(lemma, by_grounds) => {
                let (zone, no_pass) = self.check_strategy(&lemma, by_grounds, bytes, teller)?;
                self.zones.insert(self.proven.len(), zone);
                (lemma, no_pass)
            }
        };
        teller.tell(|| Finding::Step);
        self.proven.push(lemma);
        self.no_pass.push(no_pass);
        Ok(())
    }

    /// For a premise that has passed.
    pub fn rests_on_no_pass(&self, (distance, _): (usize, usize)) -> bool {
        self.no_pass[self.proven.len() - distance]
    }

    /// For a step that has passed. It names moves if it leads from one position straight to the next.
    fn tell_of(&self, Inference { lemma, argument, cells, premises }: &Inference<N>, teller: &mut Teller) {
        if teller.0.is_none() || !matches!(lemma.kind, Kind::Exact(_)) {
            return teller.tell(|| Finding::Abstract);
        }
        for (index, &cell) in cells.iter().enumerate() {
            teller.tell(|| match premises.get(index) {
                None => Finding::Over,
                Some(&premise) if self.premise(premise) == Ok(lemma.after(cell)) => self.finding(premise),
                Some(_) => Finding::Abstract,
            });
            let cell = self.cells[cell];
            teller.tell(|| if lemma.prover_moves { Finding::Move(cell) } else { Finding::Answers(vec![cell]) });
        }
        if *argument == Argument::Replies {
            teller.tell(|| Finding::Replies(cells.len()));
        }
    }

    pub fn finding(&self, (distance, symmetry): (usize, usize)) -> Finding {
        Finding::Premise(self.proven.len() - distance, Symmetry::numbered(symmetry))
    }

    fn refusal(&self, fault: &str) -> VerifyError {
        VerifyError::Inference(self.proven.len() + 1, fault.to_owned())
    }

    fn step_showing(&self, position: &Position, prover: Player, wins: bool) -> Option<usize> {
        let set = |owner| Set::of((0..self.cells.len()).filter(|&cell| position.stone(self.cells[cell]) == owner));
        let (kind, prover_moves) = (Kind::Exact(prover), position.to_move() == prover);
        let [empty, opponent, stones] = [None, Some(prover.other()), Some(prover)].map(set);
        let wanted = Lemma { kind, prover_moves, wins, empty, opponent, prover: stones };
        let shows = |lemma: &Lemma<N>| lemma.wins >= wins && Lemma { wins, ..*lemma } == wanted;
        self.proven.iter().rposition(shows)
    }

    pub fn check_sets(&self, &Lemma { empty, opponent, prover, .. }: &Lemma<N>) -> Result<(), Fault> {
        let are_disjoint = !empty.meets(opponent) && !prover.meets(empty | opponent);
        require(are_disjoint && (empty | opponent | prover).is_within(self.all), "its sets overlap or leave the board")
    }

    pub fn check(&self, step: &Inference<N>) -> Result<Lemma<N>, Fault> {
        self.check_sets(&step.lemma)?;
        let premises = step.premises.iter().map(|&premise| self.premise(premise)).collect::<Result<Vec<_>, _>>()?;
        require(premises.iter().all(|premise| premise.wins >= step.lemma.wins), "a win rests on a mere hold")?;
        let prover_moves_next = step.lemma.prover_moves == (step.argument == Argument::Same);
        require(premises.iter().all(|premise| premise.prover_moves == prover_moves_next), "a premise is out of turn")?;
        let is_in_turn = step.argument != if step.lemma.prover_moves { Argument::Replies } else { Argument::Move };
        require(is_in_turn, "its argument is for the other side's turn")?;
        match step.lemma.kind {
            Kind::Exact(prover) => self.check_exact(step, prover, &premises),
            Kind::OneSided | Kind::TwoSided => self.check_lines(step, &premises),
        }?;
        Ok(step.lemma)
    }

    fn premise(&self, (distance, symmetry): (usize, usize)) -> Result<Lemma<N>, Fault> {
        let index = self.proven.len().checked_sub(distance);
        let lemma = *index.and_then(|index| self.proven.get(index)).ok_or("a premise is not an earlier step")?;
        let image = self.images.get(symmetry).ok_or("the board has no such symmetry")?;
        let turn = |set: Set<N>| if symmetry == 0 { set } else { set.moved(image) };
        Ok(Lemma { empty: turn(lemma.empty), opponent: turn(lemma.opponent), prover: turn(lemma.prover), ..lemma })
    }

    /// The zone of an earlier strategy for the same prover, with the same side to move as `here`.
    pub fn zone_of_premise(&self, (distance, symmetry): (usize, usize), here: &Lemma<N>) -> Result<Zone<N>, Fault> {
        let premise = self.premise((distance, symmetry))?;
        require((premise.kind, premise.prover_moves) == (here.kind, here.prover_moves), "a premise is out of turn")?;
        let zone = self.zones.get(&(self.proven.len() - distance)).ok_or("a premise has no strategy")?;
        if symmetry == 0 {
            return Ok(zone.clone());
        }
        let [prover, empty, kept] = [zone.prover, zone.empty, zone.kept].map(|set| set.moved(&self.images[symmetry]));
        let mut caps = zone.caps.clone();
        self.window_images[symmetry].iter().zip(&zone.caps).for_each(|(&index, &cap)| caps[index] = cap);
        Ok(Zone { prover, empty, kept, caps })
    }

    /// Whether what `premise` states carries over to `game`. A freestyle position is a game of lines too.
    fn check_applies(&self, premise: &Lemma<N>, game: &LiveLines<N>) -> Result<(), Fault> {
        let is_of_lines = self.rule == Rule::Freestyle || !matches!(premise.kind, Kind::Exact(_));
        require(
            is_of_lines && game.is_as_good_as(&LiveLines::of(premise, &self.windows.all)),
            "a premise does not apply",
        )
    }

    fn check_lines(&self, step: &Inference<N>, premises: &[Lemma<N>]) -> Result<(), Fault> {
        let mut game = LiveLines::of(&step.lemma, &self.windows.all);
        let (pairs, own_move) = match step.argument {
            Argument::Move => {
                step.cells.split_last().map(|(&last, rest)| (rest, Some(last))).ok_or("it has no move")?
            }
            _ => (&step.cells[..], None),
        };
        let only_holds = !pairs.is_empty() || step.argument == Argument::Potential;
        require(!(only_holds && step.lemma.wins), "pairs and potentials cannot show a win")?;
        if !pairs.is_empty() {
            game.pair_off(pairs)?;
        }
        require(game.is_unfinished(), "a line is already full")?;
        own_move.map_or(Ok(()), |cell| game.take(cell))?;
        premises.iter().try_for_each(|premise| self.check_applies(premise, &game))?;
        match (step.argument, premises.len()) {
            (Argument::Potential, 0) => game.check_potential(step.lemma.prover_moves),
            (Argument::Move, 0) if !game.is_unfinished() => Ok(()),
            (Argument::Move | Argument::Same, 1) => Ok(()),
            // A premise that applies before the opponent's move still does after any move outside its empty cells.
            (Argument::Move, 0) | (Argument::Replies, _) => {
                game.check_replies(premises.iter().fold(game.empty, |open, premise| open & premise.empty))
            }
            _ => Err("it has the wrong number of premises"),
        }
    }

    fn check_exact(&self, step: &Inference<N>, prover: Player, premises: &[Lemma<N>]) -> Result<(), Fault> {
        let Inference { lemma, argument, cells, .. } = step;
        let mut position = self.position(lemma, prover)?;
        let named = Set::of(cells.iter().copied());
        require(named.is_within(lemma.empty), "it plays on a cell that is not empty")?;
        let unanswered = match argument {
            Argument::Move if cells.len() == 1 && premises.is_empty() => named,
            Argument::Move if cells.len() == 1 && premises.len() == 1 => Set::NONE,
            Argument::Replies if cells.len() == premises.len() => lemma.empty - named,
            _ => return Err("a position needs one move, or a premise for each reply that it names"),
        };
        for (&cell, premise) in cells.iter().zip(premises) {
            let (outcome, next) = (position.after(self.cells[cell]).outcome(), lemma.after(cell));
            require(outcome.is_none(), "it gives a premise for a finished game")?;
            self.check_follows(premise, &next, prover)?;
        }
        let replies = if lemma.prover_moves || unanswered.is_empty() { Set::NONE } else { lemma.empty };
        let threats: Vec<Cell> =
            replies.cells().map(|cell| self.cells[cell]).filter(|&cell| position.wins_at(cell, prover)).collect();
        for cell in unanswered.cells().map(|cell| self.cells[cell]) {
            position.play_unchecked(cell);
            let wins =
                |&threat: &Cell| threat != cell && position.after(threat).outcome() == Some(Outcome::Won(prover));
            let is_settled = position.outcome().map(|outcome| suits(outcome, prover, lemma.wins));
            require(is_settled.unwrap_or_else(|| threats.iter().any(wins)), "a move has no answer")?;
            position.undo(cell);
        }
        Ok(())
    }

    /// Whether `premise` shows `wanted`, which is about an unfinished position.
    fn check_follows(&self, premise: &Lemma<N>, wanted: &Lemma<N>, prover: Player) -> Result<(), Fault> {
        if (Lemma { wins: wanted.wins, ..*premise }) == *wanted {
            return Ok(());
        }
        // Under every rule a win takes a full window, but for O's win by a foul under renju.
        require(self.rule != Rule::Renju || prover == Player::O, "lines alone cannot save X from a foul")?;
        let kind = if self.rule == Rule::Freestyle { Kind::TwoSided } else { Kind::OneSided };
        self.check_applies(premise, &LiveLines::of(&Lemma { kind, ..*wanted }, &self.windows.all))
    }

    pub fn position(&self, lemma: &Lemma<N>, prover: Player) -> Result<Position, Fault> {
        require(lemma.empty | lemma.opponent | lemma.prover == self.all, "its position leaves out a cell")?;
        let stones = |set: Set<N>, owner| set.cells().map(move |cell| (self.cells[cell], owner));
        let stones = stones(lemma.prover, prover).chain(stones(lemma.opponent, prover.other()));
        let to_move = if lemma.prover_moves { prover } else { prover.other() };
        let position = Position::from_stones(self.board, self.rule, stones, Some(to_move));
        position.ok().filter(|position| position.outcome().is_none()).ok_or("its game is already over")
    }
}

fn suits(outcome: Outcome, prover: Player, wins: bool) -> bool {
    outcome == Outcome::Won(prover) || outcome == Outcome::Drawn && !wins
}
