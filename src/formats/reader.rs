//! The table of formats. A file's beginning decides which it is in, and it is then read one game at a time.

use std::io::Read;

use super::draft::Draft;
use super::text::Text;
use super::{Given, ReadError, Record};
use super::{
    address, bdt, c5, data_set, match_record, moves, playok, pos, psq, rec, renlib, rif, sav, sgf, sheet, sides,
};

pub type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft, ReadError>> + 'a>;
type Recogniser = fn(&Text) -> bool;
type Reader = for<'a> fn(Text<'a>) -> Drafts<'a>;

/// How each format is known, and how it is read. The first that claims a file gets it, so the surest signs come first.
/// What none claims is a list of moves, or boards.
const FORMATS: [(Recogniser, Reader); 14] = [
    (renlib::claims, renlib::games),
    (pos::claims, pos::games),
    (match_record::claims, match_record::games),
    (rif::claims, rif::games),
    (sgf::claims, sgf::games),
    (psq::claims, psq::games),
    (c5::claims, c5::games),
    (playok::claims, playok::games),
    (bdt::claims, bdt::games),
    (sav::claims, sav::games),
    (rec::claims, rec::games),
    (address::claims, address::games),
    (data_set::claims, data_set::games),
    (sides::claims, sides::games),
];

/// The boards or games of a file, in order. One that is faulty is an error in its place, and the rest still follow.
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
    Text::open(source, given)?.records()
}

impl<'a> Text<'a> {
    pub fn reader(&self) -> Option<Reader> {
        FORMATS.iter().find(|(claims, _)| claims(self)).map(|(_, reader)| *reader)
    }

    pub fn records(self) -> Result<impl Iterator<Item = Result<Record, ReadError>> + use<'a>, ReadError> {
        let given = self.given;
        let drafts = match self.reader() {
            Some(reader) => reader(self),
            None if moves::claims(self.checked()?) => moves::games(self),
            None => Box::new(self.boards()?.into_iter()),
        };
        Ok(drafts.map(move |draft| draft?.judge(&given)))
    }

    /// The text as positions and grids.
    pub fn boards(&self) -> Result<Vec<Result<Draft, ReadError>>, ReadError> {
        if !self.is_whole {
            return Err(ReadError::TooLarge("this is no game record, and too large for a board", "256 KiB"));
        }
        sheet::boards(&self.head, &self.given)
    }
}
