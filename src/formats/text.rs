//! A file whose beginning has been read, so that the formats can look at it.

use std::io::{BufRead, BufReader, Cursor, Read};

use super::lines::Lines;
use super::{Encoding, Given, ReadError};

/// How much of a file decides its format. Boards, unlike games, must fit in it.
const HEAD: usize = 256 << 10;
pub const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Text<'a> {
    pub given: Given,
    /// The beginning as it came, unless that was UTF-16.
    pub bytes: Vec<u8>,
    /// Its lines, with their numbers.
    pub head: Vec<(usize, String)>,
    pub is_whole: bool,
    /// Whether it is UTF-8 whatever it says: it has a byte-order mark, or was typed.
    pub is_unicode: bool,
    rest: Box<dyn Read + 'a>,
}

impl<'a> Text<'a> {
    pub fn open(source: impl Read + 'a, given: Given) -> Result<Self, ReadError> {
        let mut text = Self::begun(Box::new(source), given)?;
        let marked = encoding_rs::Encoding::for_bom(&text.bytes).map(|(marked, _)| Encoding(marked));
        let own = marked.unwrap_or(text.encoding());
        if !own.0.is_ascii_compatible() {
            text = Self::begun(Box::new(UTF_8_MARK.chain(own.decoded(text.raw()))), given)?;
        }
        text.head = Lines::new(BufReader::new(text.encoding().decoded(&text.bytes[..]))).collect::<Result<_, _>>()?;
        Ok(text)
    }

    fn begun(mut source: Box<dyn Read + 'a>, given: Given) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        source.by_ref().take(HEAD as u64 + 1).read_to_end(&mut bytes)?;
        let (is_whole, is_unicode) = (bytes.len() <= HEAD, given.is_argument || bytes.starts_with(UTF_8_MARK));
        // A terminal that has said its last would wait for more if it were asked again.
        let rest = Box::new(source.take(if is_whole { 0 } else { u64::MAX }));
        Ok(Self { given, bytes, head: Vec::new(), is_whole, is_unicode, rest })
    }

    /// Refuses a binary file.
    pub fn checked(&self) -> Result<&Self, ReadError> {
        let expected = "this is not text, nor a whole .lib or .pos: expected UTF-8, or UTF-16 with a byte-order mark";
        if self.first().contains('\0') { Err(ReadError::malformed(expected)) } else { Ok(self) }
    }

    /// For text that names no character set.
    pub fn encoding(&self) -> Encoding {
        self.given.encoding.filter(|_| !self.is_unicode).unwrap_or_default()
    }

    /// The first lines that are not blank, trimmed.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.head.iter().map(|(_, line)| line.trim()).filter(|line| !line.is_empty())
    }

    pub fn first(&self) -> &str {
        self.filled().next().unwrap_or_default()
    }

    /// All of it, undecoded.
    pub fn raw(self) -> impl Read + use<'a> {
        Cursor::new(self.bytes).chain(self.rest)
    }

    /// All of it, decoded as `own`, which the file or its format names. Only the user can correct a wrong name.
    pub fn stream(self, own: Option<Encoding>) -> impl BufRead + use<'a> {
        let own = own.filter(|own| !self.is_unicode && (self.given.encoding.is_none() || own.decodes(&self.bytes)));
        BufReader::new(own.unwrap_or(self.encoding()).decoded(self.raw()))
    }

    pub fn lines(self) -> Lines<impl BufRead + use<'a>> {
        Lines::new(self.stream(None))
    }
}
