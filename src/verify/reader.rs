//! The body of a certificate: compressed blocks, and the steps in them.

use std::io::{ErrorKind, Read};

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::lemma::{Argument, Fault, Inference, Kind, Lemma, require};
use super::set::Set;
use crate::game::Player;

/// The most bytes in a block, packed or unpacked.
const LARGEST_BLOCK: usize = 1 << 21;

#[derive(Debug, thiserror::Error)]
pub enum BlockError {
    #[error(transparent)]
    Io(std::io::Error),
    #[error("the file is cut short")]
    CutShort,
    #[error("the file goes on after its end mark")]
    GoesOn,
    #[error("a block is longer than 2 MiB")]
    TooLong,
    #[error("a block is corrupt, or unpacks to more than 2 MiB")]
    Corrupt,
}

/// The next block, unpacked, or `None` at the mark that ends the file.
pub fn block(input: &mut impl Read) -> Result<Option<Vec<u8>>, BlockError> {
    let mut fill = |bytes: &mut [u8]| {
        input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => BlockError::CutShort,
            _ => BlockError::Io(error),
        })
    };
    let mut length = [0; 4];
    fill(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length == 0 {
        return if fill(&mut [0]).is_err() { Ok(None) } else { Err(BlockError::GoesOn) };
    }
    if length > LARGEST_BLOCK {
        return Err(BlockError::TooLong);
    }
    let mut packed = vec![0; length];
    fill(&mut packed)?;
    decompress_to_vec_zlib_with_limit(&packed, LARGEST_BLOCK).map(Some).map_err(|_| BlockError::Corrupt)
}

pub enum BlockEntry<const N: usize> {
    Step(Inference<N>),
    /// Its strategy comes next. If the flag is set, its zones go by the grounds of renju's fouls.
    Strategy(Lemma<N>, bool),
}

/// Takes one step off the front of `bytes`, for a board of `area` cells.
pub fn entry<const N: usize>(bytes: &mut &[u8], area: usize) -> Result<BlockEntry<N>, Fault> {
    let head = usize::from(take(bytes, 1)?[0]);
    let has_strategy = head & 0b10_1011 == 0b10_1000 && matches!(head >> 6, 1 | 2);
    require(head < 64 || has_strategy, "it is of a kind that this program does not know")?;
    let argument = [Argument::Potential, Argument::Move, Argument::Replies, Argument::Same][head & 3];
    let kind = [Kind::OneSided, Kind::TwoSided, Kind::Exact(Player::X), Kind::Exact(Player::O)][head >> 4 & 3];
    let mut set = || take(bytes, area.div_ceil(8)).map(Set::from_bytes);
    let (empty, opponent) = (set()?, set()?);
    let prover = if kind == Kind::OneSided { Set::NONE } else { set()? };
    let lemma = Lemma { kind, prover_moves: head & 4 != 0, wins: head & 8 != 0, empty, opponent, prover };
    if has_strategy {
        return Ok(BlockEntry::Strategy(lemma, head >> 6 == 2));
    }
    let cells = list(bytes, area)?;
    require(cells.iter().all(|&cell| cell < area), "it names a cell off the board")?;
    let premises = list(bytes, area)?.into_iter().map(|number| (number >> 3, number & 7)).collect();
    Ok(BlockEntry::Step(Inference { lemma, argument, cells, premises }))
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Fault> {
    bytes.split_off(..count).ok_or("it runs past the end of its block")
}

fn list(bytes: &mut &[u8], area: usize) -> Result<Vec<usize>, Fault> {
    let length = number(bytes)?;
    require(length <= area, "a list has more entries than the board has cells")?;
    let mut numbers = Vec::with_capacity(length);
    for _ in 0..length {
        numbers.push(number(bytes)?);
    }
    Ok(numbers)
}

/// Unsigned LEB128.
pub fn number(bytes: &mut &[u8]) -> Result<usize, Fault> {
    let mut number = 0_u64;
    for shift in [0, 7, 14, 21, 28] {
        let byte = take(bytes, 1)?[0];
        number |= u64::from(byte & 127) << shift;
        if byte < 128 {
            return usize::try_from(number).map_err(|_| "a number is too large");
        }
    }
    Err("a number is too large")
}
