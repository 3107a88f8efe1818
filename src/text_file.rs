//! The whole of a text file that holds no board or game.

use std::io::{self, Read};
use std::path::Path;

const LARGEST: u64 = 32 << 20;

/// The text of a file, or of standard input if the path is `-`, with LF line endings.
pub fn read(path: &Path) -> io::Result<String> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
        return Err(io::Error::other("too large: expected at most 32 MiB"));
    }
    Ok(decode(&bytes))
}

pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    // Neither memory nor the decoder can fail.
    crate::formats::Encoding::default().decoded(bytes).read_to_string(&mut text).ok();
    // A mark may also be in the middle, where files were joined; DOS ends a file with Ctrl-Z.
    text.replace(['\u{feff}', '\u{1a}'], "").replace("\r\n", "\n").replace('\r', "\n")
}
