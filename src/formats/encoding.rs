//! Character sets. One is declared, by a file, its format or the user, and never guessed.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// What stands for bytes that did not decode.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// Names that Windows users know, and the web's standard lacks.
const ALIASES: [(&str, &str); 5] =
    [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5"), ("latin-1", "latin1")];

/// A character set, such as `gbk`, `shift_jis`, `big5` or `windows-1251`. The default is UTF-8.
///
/// ```
/// use inarow::{Game, Given, records};
///
/// let mut given = Given::default();
/// given.encoding = Some("gbk".parse()?);
/// let record = records(&b"(;SZ[15]C[\xbb\xa8\xd4\xc2];B[hh])"[..], given)?.next().unwrap()?;
/// assert_eq!(record.game.comment(Game::ROOT), "花月");
/// # Ok::<(), inarow::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = ReadError;

    fn from_str(label: &str) -> Result<Self, ReadError> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(label.trim()));
        let found = encoding_rs::Encoding::for_label_no_replacement(alias.map_or(label, |alias| alias.1).as_bytes());
        let expected = "a character set: expected one such as utf-8, gbk, big5, shift_jis or windows-1251";
        found.map(Self).ok_or_else(|| ReadError::unexpected(label, expected))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl Encoding {
    /// The one that a file names in ASCII, which so is not UTF-16, whatever it says.
    pub(super) fn named_in_file(label: &[u8]) -> Option<Self> {
        str::from_utf8(label).ok()?.parse().ok().map(|Self(named)| Self(named.output_encoding()))
    }

    /// A stream in UTF-8. A byte-order mark overrules `self`.
    pub(crate) fn decoded(self, source: impl Read) -> impl Read {
        DecodeReaderBytesBuilder::new().encoding(Some(self.0)).bom_override(true).build(source)
    }

    /// Whether these bytes, the beginning of a text, are in this one.
    pub(super) fn decodes(self, bytes: &[u8]) -> bool {
        // The last character may be cut in two.
        let whole = bytes.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1);
        !self.0.decode_without_bom_handling(&bytes[..whole]).1
    }
}
