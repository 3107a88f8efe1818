//! What is typed in the page's fields, any of which may be left empty.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result};
use inarow::{Named, Quoted};

pub fn optional<T: FromStr>(text: &str) -> Result<Option<T>, T::Err> {
    (!text.trim().is_empty()).then(|| text.trim().parse()).transpose()
}

pub fn word<T: Named>(what: &str, text: &str) -> Result<Option<T>> {
    Ok((!text.is_empty()).then(|| T::from_name(what, text)).transpose()?)
}

pub fn count(what: &str, text: &str, range: RangeInclusive<usize>) -> Result<Option<usize>> {
    (!text.trim().is_empty()).then(|| required_count(what, text, range)).transpose()
}

pub fn required_count(what: &str, text: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let (text, number) = (Quoted::new(text), text.trim().parse().ok().filter(|number| range.contains(number)));
    number.with_context(|| {
        format!("{what} cannot be {text}: expected a whole number from {} to {}", range.start(), range.end())
    })
}
