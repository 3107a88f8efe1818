//! A file of games, each in the character set that it names.

#[cfg(feature = "cli")]
use std::io::Read;
use std::ops::Range;

use super::read::game;
use super::syntax::{Trees, is_in};
use crate::formats::draft::Draft;
use crate::formats::reader::Drafts;
use crate::formats::text::Text;
use crate::formats::{ReadError, Warning, psq};

/// Whichever of SGF and `.psq` begins first, since a name or a comment in one may look like the other.
pub fn claims(text: &Text) -> bool {
    is_in(&text.filled().take_while(|line| !psq::begins(line)).collect::<Vec<_>>().join("\n"))
}

pub fn games(text: Text<'_>) -> Drafts<'_> {
    Box::new(placed(text).map(|(_, draft)| draft))
}

/// Each game with the bytes that it takes. An error ends it, unless the end of the faulty game is still plain.
fn placed(text: Text<'_>) -> impl Iterator<Item = (Range<usize>, Result<Draft, ReadError>)> {
    let (given, usual, is_unicode) = (text.given, text.encoding(), text.is_unicode);
    let mut source = Some(Trees::new(text.raw()));
    std::iter::from_fn(move || {
        let trees = source.as_mut()?;
        let attempt = |trees: &mut Trees<_>, encoding| trees.read(encoding, |nodes| game(nodes, &given));
        let read = trees.advance().map(|is_found| is_found.then(|| trees.declared().filter(|_| !is_unicode)));
        let read = read.transpose()?.and_then(|own| {
            let Some(own) = own.filter(|own| *own != usual) else { return attempt(trees, usual) };
            let read = attempt(trees, own);
            // Only the user can correct a wrong name.
            if given.encoding.is_none() || own.decodes(trees.taken()) {
                return read;
            }
            let mut read = attempt(trees, usual);
            let text = format!("the text is not {own}, as CA says: it was read as {usual}");
            read.iter_mut().flatten().for_each(|draft| draft.warnings.push(Warning::new(&text, None)));
            read
        });
        let span = trees.span();
        source.take_if(|_| read.is_err());
        Some((span, read.flatten()))
    })
}

/// A file in which one game can be replaced, while every other byte stays as it is.
#[cfg(feature = "cli")]
pub struct SgfFile {
    bytes: Vec<u8>,
    given: crate::formats::Given,
}

#[cfg(feature = "cli")]
impl SgfFile {
    /// UTF-16 becomes UTF-8.
    pub fn new(file: &[u8], given: crate::formats::Given) -> Result<Self, ReadError> {
        let (text, mut bytes) = (Text::open(file, given)?, Vec::new());
        if !claims(&text) {
            return Err(ReadError::malformed("this is not SGF"));
        }
        text.raw().read_to_end(&mut bytes)?;
        Ok(Self { bytes, given })
    }

    pub fn records(
        &self,
    ) -> Result<impl Iterator<Item = (Range<usize>, Result<crate::formats::Record, ReadError>)>, ReadError> {
        let games = placed(Text::open(&self.bytes[..], self.given)?);
        Ok(games.map(|(span, draft)| (span, draft.and_then(|draft| draft.judge(&self.given)))))
    }

    pub fn with(&self, span: Range<usize>, game: &crate::game::Game) -> Vec<u8> {
        [&self.bytes[..span.start], super::write(game).trim_end().as_bytes(), &self.bytes[span.end..]].concat()
    }
}
