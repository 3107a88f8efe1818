//! Decides what a text is, from its beginning, and reads it one game at a time.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::draft::Draft;
use super::lines::Lines;
use super::{Given, ReadError, Record};
use super::{match_record, moves, psq, rif, sgf, sheet};

/// How much of a text decides its format. Boards, unlike games, must fit in it.
const HEAD: usize = 256 << 10;

type Records<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + 'a>;

/// The boards or games of a text, in order. One that is faulty is an error in its place, and the rest still follow.
///
/// It takes every format that the commands do, and tells them apart by their content.
///
/// ```
/// use inarow::{Given, records, write_sgf};
///
/// let record = records("15x15\n1. h8 h9 2. j10".as_bytes(), Given::default())?.next().unwrap()?;
/// assert_eq!(record.game.moves().len(), 3);
/// assert!(write_sgf(&record.game).ends_with(";B[hh];W[hg];B[jf])\n"));
/// # Ok::<(), inarow::ReadError>(())
/// ```
pub fn records<'a>(
    source: impl Read + 'a,
    given: Given,
) -> Result<impl Iterator<Item = Result<Record, ReadError>> + 'a, ReadError> {
    Text::open(source)?.records(given)
}

/// UTF-8, from that or from UTF-16 with a byte-order mark. Bytes that are not text become U+FFFD: harmless in a
/// comment, and an error on its line elsewhere.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source)
}

#[derive(Clone, Copy)]
enum GameFormat {
    Match,
    Rif,
    Sgf,
    Psq,
}

/// A text whose beginning has been read.
pub struct Text<'a> {
    /// The first lines, with their numbers.
    pub head: Vec<(usize, String)>,
    is_whole: bool,
    format: Option<GameFormat>,
    /// All of it, in UTF-8.
    stream: Box<dyn BufRead + 'a>,
}

impl<'a> Text<'a> {
    pub fn open(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut text = decoded(source);
        let mut bytes = Vec::new();
        text.by_ref().take(HEAD as u64 + 1).read_to_end(&mut bytes)?;
        let head: Vec<(usize, String)> = Lines::new(&bytes[..]).collect::<Result<_, _>>()?;
        let lines = head.iter().map(|(_, line)| line.trim()).filter(|line| !line.is_empty());
        let first = lines.clone().next().unwrap_or_default();
        if first.contains('\0') {
            return Err(ReadError::malformed("this is not text: expected UTF-8, or UTF-16 with a byte-order mark"));
        }
        let format = if match_record::begins(first) {
            Some(GameFormat::Match)
        } else if rif::begins(first) {
            Some(GameFormat::Rif)
        } else if sgf::is_in(&lines.clone().take_while(|line| !psq::begins(line)).collect::<Vec<_>>().join("\n")) {
            // Whichever of the two begins first, since a name or a comment in one may look like the other.
            Some(GameFormat::Sgf)
        } else {
            lines.clone().any(psq::begins).then_some(GameFormat::Psq)
        };
        let is_whole = bytes.len() <= HEAD;
        // A terminal that has said its last would wait for more if it were asked again.
        let rest = text.take(if is_whole { 0 } else { u64::MAX });
        Ok(Self { head, is_whole, format, stream: Box::new(BufReader::new(Cursor::new(bytes).chain(rest))) })
    }

    #[cfg(feature = "cli")]
    pub fn is_game_record(&self) -> bool {
        self.format.is_some()
    }

    #[cfg(feature = "cli")]
    pub fn stream(self) -> impl BufRead + 'a {
        self.stream
    }

    /// The text as positions and grids.
    pub fn boards(&self, given: &Given) -> Result<Records<'static>, ReadError> {
        if !self.is_whole {
            return Err(ReadError::TooLarge("this is no game record, and too large for a board", "256 KiB"));
        }
        Ok(judged(sheet::boards(&self.head, given)?.into_iter(), *given))
    }

    pub fn records(self, given: Given) -> Result<Records<'a>, ReadError> {
        Ok(match self.format {
            Some(GameFormat::Match) => judged(match_record::games(self.stream), given),
            Some(GameFormat::Rif) => judged(rif::games(self.stream), given),
            Some(GameFormat::Sgf) => judged(sgf::games(self.stream, given.board), given),
            Some(GameFormat::Psq) => judged(psq::games(self.stream), given),
            None if sheet::is_move_list(&self.head, &given) => {
                judged(moves::games(self.stream, &self.head, given.board), given)
            }
            None => self.boards(&given)?,
        })
    }
}

fn judged<'a>(drafts: impl Iterator<Item = Result<Draft, ReadError>> + 'a, given: Given) -> Records<'a> {
    Box::new(drafts.map(move |draft| draft?.judge(&given)))
}
