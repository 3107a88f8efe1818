//! RenLib's `.lib`: a header, and then a tree of moves on 15x15, depth first, in two bytes a node and its texts.
//!
//! A node's label and mark are shown on its point before it is played, so in a game they are notes of its parent.

mod read;
mod write;

pub use read::{claims, games};
pub use write::Library;

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
const VERSION: [u8; 2] = [3, 4];
const SIDE: usize = 15;
/// A node's first byte is this, or 16 × row + column + 1 from the top left.
const PASS: u8 = 0;

// Its second byte.
const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
/// It only carries a label or a mark.
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
const IS_EXTENDED: u8 = 0x01;
const HAS_LABEL: [u8; 2] = [0, 1];

/// Ends a comment's first line.
const HEADLINE_END: char = '\u{8}';
/// SGF has no property for the position at which a library opens.
const START: &str = "XS";
