//! Adds an analysis to a study, in which it must be told from the user's own work.
//!
//! A line's first move gets one line of comment, which also says how good the result is. The moves that had to be
//! added get a mark, and only they can be taken out again.

use super::{CandidateMove, Candidates};
use crate::game::{Action, Game, NodeId, Notes};

const SIGNATURE: &str = "inarow analysis: ";
/// What may follow it, without the side and the numbers.
const REMARKS: [&str; 6] = [
    "'s win rate is % at depth .",
    " wins in  (not proven) at depth .",
    " wins in  (proven).",
    " wins in  (proven), as X cannot pass.",
    " wins in  (proven), perhaps as X cannot pass.",
    "a draw (proven).",
];

/// The node has another position than the one that was analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the study has another position there than the one that was analysed")]
pub struct OtherPosition;

/// Whether a remark reports a proof, and otherwise its depth. Only a greater one replaces it.
fn standing(remark: &str) -> (bool, usize) {
    let depth = remark.split_once("at depth ").and_then(|(_, depth)| depth.trim_end_matches('.').parse().ok());
    (remark.contains("(proven)"), depth.unwrap_or(0))
}

/// Our sentence in a comment. The user may have gone on after it on the same line; one that they have reworded is theirs.
fn remark(notes: &Notes) -> Option<&str> {
    let is_ours = |sentence: &&str| {
        let shape: String = sentence[SIGNATURE.len()..].chars().filter(|c| !c.is_ascii_digit()).collect();
        REMARKS.contains(&shape.trim_start_matches(['X', 'O']))
    };
    let lines = notes.comment.lines().filter(|line| line.starts_with(SIGNATURE));
    lines.filter_map(|line| line.split_inclusive('.').next()).find(is_ours)
}

impl Candidates {
    /// Adds the lines to a study, as variations at the node that has their position, and returns whether that
    /// changed anything. A proof replaces an estimate, and a deeper estimate a shallower one. The user's moves and
    /// words stay, and so does the end of the main line.
    ///
    /// ```
    /// use inarow::{Game, Inquiry, Limits, Position, Rule, Searcher, StopSignal};
    ///
    /// let mut study = Game::new(Position::parse("xx./oo./... x", Rule::Freestyle)?);
    /// let found = Searcher::default().analyse(study.end(), Inquiry::Best(2), &Limits::default(), &StopSignal::default(), |_| {})?;
    /// assert!(found.add_to(&mut study, Game::ROOT)? && !found.add_to(&mut study, Game::ROOT)?);
    /// let win = study.child(Game::ROOT, found.lines[0].cell().into()).unwrap();
    /// assert_eq!(study.comment(win), "inarow analysis: X wins in 1 (proven).");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_to(&self, study: &mut Game, node: NodeId) -> Result<bool, OtherPosition> {
        if study.position(node) != self.position {
            return Err(OtherPosition);
        }
        Ok(self.write(&mut Scribe { study, keeps_end: true }, node))
    }

    pub(super) fn write(&self, scribe: &mut Scribe, node: NodeId) -> bool {
        // A move that loses is of interest only if the study has it.
        let losing = self.losing.iter().filter(|one| scribe.study.child(node, one.cell().into()).is_some());
        let lines: Vec<&CandidateMove> = self.lines.iter().chain(losing).collect();
        let added = lines
            .into_iter()
            .filter(|one| scribe.add(node, one, &format!("{SIGNATURE}{}.", one.verdict(self.position.to_move()))));
        added.count() > 0
    }
}

pub struct Scribe<'a> {
    pub study: &'a mut Game,
    /// Whether the main line is somebody's game, which must not grow.
    pub keeps_end: bool,
}

impl Scribe<'_> {
    /// The node after a move, and whether it is new.
    pub fn after(&mut self, node: NodeId, action: Action) -> (NodeId, bool) {
        if let Some(known) = self.study.child(node, action) {
            return (known, false);
        }
        // An empty node ends the main line, and so makes a variation of the move.
        if self.keeps_end && node == self.study.last() && !self.study.is_suggested(node) {
            self.study.attach(node, None);
        }
        (self.study.attach(node, Some(action)), true)
    }

    fn suggest(&mut self, node: NodeId, action: Action) -> NodeId {
        let (next, is_new) = self.after(node, action);
        if is_new {
            self.study.notes_mut(next).add(Game::SUGGESTED, "");
        }
        next
    }

    fn add(&mut self, node: NodeId, candidate: &CandidateMove, new: &str) -> bool {
        let first = self.suggest(node, candidate.cell().into());
        let notes = self.study.notes_mut(first);
        match remark(notes) {
            Some(old) if standing(old) >= standing(new) => return false,
            Some(old) => notes.comment = notes.comment.replacen(old, new, 1),
            None => notes.add_comment(new),
        }
        self.withdraw(first);
        candidate.line.cells[1..].iter().fold(first, |node, &cell| self.suggest(node, cell.into()));
        true
    }

    /// Takes out what was suggested after a node, but for other positions' analyses and what has been built on.
    fn withdraw(&mut self, first: NodeId) {
        let (mut below, mut done) = (vec![first], 0);
        while let Some(&node) = below.get(done) {
            below.extend(self.study.children(node).filter(|&child| remark(self.study.notes(child)).is_none()));
            done += 1;
        }
        for &node in below[1..].iter().rev() {
            let (notes, is_leaf) = (self.study.notes(node), self.study.children(node).next().is_none());
            if is_leaf && self.study.is_suggested(node) && notes.properties.len() == 1 && notes.comment.is_empty() {
                self.study.remove(node);
            }
        }
    }
}
