//! inarow is an engine for k-in-a-row games, from tic-tac-toe to gomoku.
//!
//! | To | Use |
//! |---|---|
//! | parse, play and print positions, and list legal moves | [`Position`] |
//! | hold a game with its variations and notes | [`Game`] |
//! | read and write games | [`records`], [`write_sgf`]; [`Converter`] for any format |
//! | choose a move | [`Searcher::search`] |
//! | find a position's best lines or defences, and keep them in a study | [`Searcher::analyse`], [`Candidates::add_to`] |
//! | follow an opening rule, and decide under it | [`Opening`], [`Game::act`], [`Searcher::decide`] |
//! | judge every move of a game | [`Searcher::review`] |
//! | look a position up in a book, or play from one | [`Book`] |
//! | prove a win, draw or loss; with a certificate | [`Searcher::solve`]; [`Searcher::prove`] |
//! | show a puzzle's solution as a tree | [`Searcher::solve_tree`] |
//! | prove the result of every move; test a player against perfect play | [`Searcher::label`]; [`Searcher::grade`] |
//! | check a certificate | [`verify()`] |
//! | hear each step of minimax or alpha-beta | [`Textbook::run`] |
//! | lay such a search out for people | [`explain`] |
//! | speak the line protocol in-process | [`Session`] |
//!
//! The default feature `cli` adds the two programs, and all that needs a terminal, files or other processes.
//! Without it, the crate also builds for WebAssembly.

#![deny(missing_docs, unnameable_types)]

mod book;
mod control;
#[cfg(target_arch = "x86_64")]
mod cpu;
mod engine;
mod eval;
pub mod explain;
mod formats;
mod game;
mod grade;
mod line_reader;
mod memory;
mod proof;
mod protocol;
mod review;
mod search;
mod searcher;
mod study;
mod tactics;
mod textbook;
mod verify;
mod words;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod experiments;
#[cfg(feature = "cli")]
mod storage;
#[cfg(feature = "cli")]
mod text_file;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod workers;

pub use book::{Book, BookError, BookMove};
#[cfg(feature = "cli")]
pub use cli::{run, run_gomocup, run_hosted};
pub use control::{Limits, StopSignal, with_pauses};
pub use engine::{Configuration, ConfigurationError, JobReport, SearchJob, bench};
pub use eval::{Eval, Score, Value};
pub use formats::{
    Advice, Converter, Encoding, Given, ReadError, Record, RecordFormat, Warning, WriteError, actions,
    moves_and_passes, records, write_sgf,
};
pub use game::{
    Action, Board, Cell, Game, GameError, Info, Move, NodeId, Notes, Opening, OpeningRule, Outcome, Player, Position,
    Property, Rule, Seat, Verdict,
};
pub use grade::{Grade, GradeError, Grading, Inconsistency, Labels, Mistake};
pub use proof::{Proof, Solution};
pub use protocol::Session;
pub use review::{JudgedDecision, Judgement, MoveMark, Review, ReviewError, ScoredLine};
pub use search::{Analysis, Bound, SearchError};
pub use searcher::{Decision, Searcher, Settings};
pub use study::{CandidateMove, Candidates, Inquiry, OtherPosition};
pub use textbook::{Method, Role, Step, StepKind, Textbook};
pub use verify::{Claim, Claimed, Verified, VerifyError, verify};
pub use words::{Named, Quoted, UnknownWord};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;
