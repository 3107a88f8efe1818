//! Numbers as an exercise writes them, and the values that stand for them in a search.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::NumberError;
use crate::eval::Value;
use crate::words::Quoted;

/// Of a number written out in full.
const MOST_CHARACTERS: usize = 24;

/// A decimal number or an infinity; never NaN or minus zero.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Number(f64);

impl Number {
    /// With `∞` for `inf`.
    pub(super) fn pretty(self) -> String {
        self.to_string().replace("inf", "∞")
    }
}

impl From<i32> for Number {
    fn from(number: i32) -> Self {
        Self(number.into())
    }
}

impl FromStr for Number {
    type Err = NumberError;

    fn from_str(word: &str) -> Result<Self, NumberError> {
        let plain = word.to_lowercase().replace(['−', '–'], "-").replace('∞', "inf");
        let Some(number) = plain.parse::<f64>().ok().filter(|number| !number.is_nan()) else {
            return Err(NumberError::NotANumber(Quoted::new(word)));
        };
        // Rounding could make a tie of two numbers that differ.
        let digits = |text: &str| {
            let digits: String = text.chars().take_while(|&c| c != 'e').filter(char::is_ascii_digit).collect();
            digits.trim_matches('0').to_owned()
        };
        let shown = number.to_string();
        if digits(&plain) != digits(&shown) || shown.len() > MOST_CHARACTERS {
            return Err(NumberError::TooManyDigits(Quoted::new(word)));
        }
        Ok(Self(number + 0.0))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// JSON has no infinity, so those two are strings.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_string().parse() {
            Ok(whole) => serializer.serialize_i64(whole),
            Err(_) if self.0.is_finite() => serializer.serialize_f64(self.0),
            Err(_) => serializer.collect_str(self),
        }
    }
}

/// How numbers become values, and back.
#[derive(Clone, Debug)]
pub enum Scale {
    /// A board's values are the numbers themselves.
    Whole,
    /// The searches only compare, so a number's place in this sorted list can stand for it.
    Ranks(Vec<Number>),
}

impl Scale {
    pub fn ranks(numbers: impl Iterator<Item = Number>) -> Self {
        let mut numbers: Vec<Number> = numbers.collect();
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        numbers.dedup();
        Self::Ranks(numbers)
    }

    /// `None` if the number is not on this scale.
    pub fn value(&self, number: Number) -> Option<Value> {
        match self {
            _ if number.0.is_infinite() => Some(if number.0 > 0.0 { Value::INFINITY } else { Value::NEG_INFINITY }),
            Self::Whole => number.to_string().parse().ok().filter(|&whole| whole != i32::MIN).map(Value),
            Self::Ranks(all) => all.binary_search_by(|own| own.0.total_cmp(&number.0)).ok().map(|at| Value(at as i32)),
        }
    }

    pub fn number(&self, value: Value) -> Number {
        match (self, value.finite()) {
            (_, None) => Number(f64::INFINITY.copysign(value.0.into())),
            (Self::Whole, Some(whole)) => whole.into(),
            (Self::Ranks(all), Some(rank)) => all[rank as usize],
        }
    }
}
