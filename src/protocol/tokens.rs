//! nom parsers for words and numbers, whose errors say what was found and what was expected.

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::control::LONGEST_TIME;
use crate::game::notation::whole;
use crate::words;
use crate::words::Quoted;

/// A message for the user. A recoverable failure, which never reaches one, has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Complaint(pub String);

impl ParseError<&str> for Complaint {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self::default()
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Complaint>;

/// An error that no alternative may recover from.
pub fn complain(message: impl ToString) -> nom::Err<Complaint> {
    nom::Err::Failure(Complaint(message.to_string()))
}

/// The value, or the message, of a finished parse.
pub fn finish<T>(parsed: Parsed<T>) -> Result<T, Complaint> {
    match parsed.and_then(|(rest, value)| end(rest).map(|_| value)) {
        Ok(value) => Ok(value),
        Err(nom::Err::Error(complaint) | nom::Err::Failure(complaint)) => Err(complaint),
        Err(nom::Err::Incomplete(_)) => Err(Complaint("the line ends too soon".to_owned())),
    }
}

pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

pub fn is(keyword: &'static str) -> impl Fn(&str) -> Parsed<&str> {
    move |input| verify(word, |found: &str| found.eq_ignore_ascii_case(keyword)).parse(input)
}

/// The next word, which must be there. `after` is the word before it.
pub fn required<'a>(input: &'a str, after: &str, expected: &str) -> Parsed<'a, &'a str> {
    word(input).map_err(|_| complain(format!("nothing follows '{after}': expected {expected}")))
}

/// The next word, which must be one of `allowed`, in its lower-case spelling.
pub fn one_of_words<'a>(input: &'a str, after: &str, what: &str, allowed: &[&'static str]) -> Parsed<'a, &'static str> {
    let (rest, found) = word(input).or_else(|_| required(input, after, &allowed.join(" or ")))?;
    words::choose(what, found, allowed).map(|index| (rest, allowed[index])).map_err(complain)
}

fn end(input: &str) -> Parsed<'_, ()> {
    match word(input) {
        Ok((_, extra)) => Err(complain(format!("unexpected {}: expected the end of the line", Quoted::new(extra)))),
        Err(_) => Ok(("", ())),
    }
}

/// A whole number of any size; one beyond 64 bits counts as the greatest that fits.
pub fn integer(text: &str) -> Option<i64> {
    let (sign, digits) = whole((opt(one_of("+-")), digit1), text)?;
    let magnitude = digits.parse().unwrap_or(i64::MAX);
    Some(if sign == Some('-') { -magnitude } else { magnitude })
}

/// The number after the word `after`, which must be at least `least`.
pub fn number<'a>(input: &'a str, after: &str, least: i64) -> Parsed<'a, i64> {
    let expected =
        if least == i64::MIN { "a whole number".to_owned() } else { format!("a whole number from {least} up") };
    let (rest, text) = required(input, after, &expected)?;
    let value = integer(text).filter(|&value| value >= least);
    value
        .map(|value| (rest, value))
        .ok_or_else(|| complain(format!("{after} cannot be {}: expected {expected}", Quoted::new(text))))
}

/// Negative times mean none left.
pub fn milliseconds(count: i64) -> std::time::Duration {
    std::time::Duration::from_millis(count.max(0) as u64).min(LONGEST_TIME)
}
