//! A book and its file: a mark and a version, a header as one line of JSON, the deflated contents, and a checksum.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::opening::Openings;
use super::{BookEntry, BookMove, Database, Strategy};
use crate::game::{Board, Position, Rule};

const MARK: &[u8; 12] = b"inarow book\n";
const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 512 << 20;
const LARGEST_OPENINGS: usize = 64 << 20;
const LONGEST_HEADER: usize = 1000;

/// Why a book cannot be read, written or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is something else.
    #[error("not a book: expected a file written by `inarow book build`")]
    Foreign,
    /// The file has this version, which is unknown.
    #[error("book version {0} needs a newer inarow: this one reads version {VERSION}")]
    Version(u32),
    /// The file is not as it was written.
    #[error("the book is cut short or damaged: expected its checksum to match")]
    Damaged,
    /// The file or its contents are past a limit.
    #[error("the book is too large: expected at most 512 MiB, packed or not, and 64 MiB of openings")]
    TooLarge,
    /// The book's board and rule, and then the position's.
    #[error("the book is for {0} {1}, and the position is {2} {3}")]
    OtherGame(Board, Rule, Board, Rule),
}

#[derive(Serialize, Deserialize)]
struct BookHeader {
    board: Board,
    rule: Rule,
    kind: String,
    positions: u64,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Contents {
    Database(Database),
    Openings(Openings),
    /// With the number of its moves.
    Strategy(Box<Strategy>, u64),
}

/// Stored answers for one board and rule: a file from `inarow book build`.
///
/// ```no_run
/// use inarow::{Book, Position, Rule, Searcher, Settings};
///
/// let book = Book::read(std::fs::File::open("4x4.book")?)?;
/// for known in book.moves(&Position::empty("4x4".parse()?, Rule::Freestyle)) {
///     println!("{}: {:?}", known.line[0], known.verdict);
/// }
/// let searcher = Searcher::new(Settings::default().with_book(book));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Book {
    pub(crate) board: Board,
    pub(crate) rule: Rule,
    pub(crate) contents: Contents,
    /// Mirror images apart.
    pub(crate) positions: u64,
    /// The file's length and checksum, if it came from one.
    fingerprint: Option<(usize, u32)>,
}

impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint.is_some() && self.fingerprint == other.fingerprint
    }
}

impl Book {
    #[cfg(feature = "cli")]
    pub(crate) fn new(board: Board, rule: Rule, contents: Contents) -> Self {
        let positions = match &contents {
            Contents::Database(database) => database.positions,
            Contents::Openings(openings) => {
                openings.positions(rule).map(|position| crate::game::Symmetry::images(&position).len() as u64).sum()
            }
            Contents::Strategy(_, moves) => *moves,
        };
        Self { board, rule, contents, positions, fingerprint: None }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn kind(&self) -> &'static str {
        match self.contents {
            Contents::Database(_) => "database",
            Contents::Openings(_) => "openings",
            Contents::Strategy(..) => "strategy",
        }
    }

    /// Whether the position has the book's board and rule.
    pub fn check_game(&self, position: &Position) -> Result<(), BookError> {
        let is_same = (self.board, self.rule) == (position.board(), position.rule());
        is_same.then_some(()).ok_or(BookError::OtherGame(self.board, self.rule, position.board(), position.rule()))
    }

    /// `None` for a position that it lacks, or of another game.
    pub(crate) fn entry(&self, position: &Position) -> Option<BookEntry> {
        self.check_game(position).ok()?;
        match &self.contents {
            Contents::Database(database) => database.entry(position),
            Contents::Openings(openings) => openings.entry(position),
            Contents::Strategy(strategy, _) => strategy.entry(position),
        }
    }

    /// The moves that it has for a position or any mirror image of it, the best first; there may be none.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        self.entry(position).unwrap_or_default().0
    }

    #[cfg(feature = "cli")]
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>, BookError> {
        let json = |error: serde_json::Error| BookError::Io(error.into());
        let header =
            BookHeader { board: self.board, rule: self.rule, kind: self.kind().to_owned(), positions: self.positions };
        let body = match &self.contents {
            Contents::Database(database) => miniz_oxide::deflate::compress_to_vec(&database.bytes, 2),
            Contents::Openings(openings) => match serde_json::to_vec(openings).map_err(json)? {
                text if text.len() > LARGEST_OPENINGS => return Err(BookError::TooLarge),
                text => miniz_oxide::deflate::compress_to_vec(&text, 6),
            },
            Contents::Strategy(strategy, _) => match strategy.to_bytes().map_err(json)? {
                bytes if bytes.len() as u64 > LARGEST_FILE => return Err(BookError::TooLarge),
                bytes => miniz_oxide::deflate::compress_to_vec(&bytes, 2),
            },
        };
        let mut bytes =
            [&MARK[..], &VERSION.to_le_bytes()[..], &serde_json::to_vec(&header).map_err(json)?, b"\n", &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads the whole file, and checks its checksum.
    pub fn read(mut source: impl Read) -> Result<Self, BookError> {
        let mut bytes = Vec::new();
        source.by_ref().take(MARK.len() as u64 + 4).read_to_end(&mut bytes)?;
        let version = bytes.strip_prefix(MARK).ok_or(BookError::Foreign)?;
        match version.try_into().map(u32::from_le_bytes).map_err(|_| BookError::Damaged)? {
            VERSION => {}
            other => return Err(BookError::Version(other)),
        }
        let start = bytes.len();
        if source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            return Err(BookError::TooLarge);
        }
        let (checked, checksum) = bytes.split_last_chunk().ok_or(BookError::Damaged)?;
        let checksum = u32::from_le_bytes(*checksum);
        let rest = checked.get(start..).filter(|_| crc32fast::hash(checked) == checksum).ok_or(BookError::Damaged)?;
        let book = Self::unpack(rest).ok_or(BookError::Damaged)?;
        Ok(Self { fingerprint: Some((bytes.len(), checksum)), ..book })
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let (header, body) = bytes.split_at(bytes.iter().take(LONGEST_HEADER).position(|&byte| byte == b'\n')? + 1);
        let BookHeader { board, rule, kind, positions } = serde_json::from_slice(header).ok()?;
        let contents = match kind.as_str() {
            "database" => {
                let mut bytes = bytemuck::try_zeroed_vec(Database::len_for(board)?).ok()?;
                let unpacked =
                    miniz_oxide::inflate::decompress_slice_iter_to_slice(&mut bytes, [body].into_iter(), false, true);
                (unpacked == Ok(bytes.len()))
                    .then(|| Contents::Database(Database::from_bytes(board, bytes, positions)))?
            }
            "openings" => {
                let text = miniz_oxide::inflate::decompress_to_vec_with_limit(body, LARGEST_OPENINGS).ok()?;
                Contents::Openings(serde_json::from_slice(&text).ok()?)
            }
            "strategy" => {
                let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(body, LARGEST_FILE as usize).ok()?;
                Contents::Strategy(Box::new(Strategy::from_bytes(&bytes, board, rule)?), positions)
            }
            _ => return None,
        };
        Some(Self { board, rule, contents, positions, fingerprint: None })
    }
}
