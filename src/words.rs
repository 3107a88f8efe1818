//! Matching a typed word against the words allowed, with a helpful message if it is none of them.

use crate::game::Quoted;

/// The names of an enum's values, in order.
pub fn names<T: clap::ValueEnum>() -> Vec<String> {
    T::value_variants().iter().map(name).collect()
}

pub fn name<T: clap::ValueEnum>(value: &T) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The index of `word` among `allowed`, in any letter case. `what` names the kind of word, for the error.
pub fn choose(what: &str, word: &str, allowed: &[impl AsRef<str>]) -> Result<usize, String> {
    if let Some(index) = allowed.iter().position(|name| name.as_ref().eq_ignore_ascii_case(word)) {
        return Ok(index);
    }
    let allowed: Vec<&str> = allowed.iter().map(AsRef::as_ref).collect();
    let hint = nearest(word, &allowed).map(|name| format!(" (did you mean '{name}'?)")).unwrap_or_default();
    Err(format!("unknown {what} {}{hint}: expected one of {}", Quoted::new(word), allowed.join(", ")))
}

fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let word: String = word.chars().take(32).flat_map(char::to_lowercase).collect();
    let distances = allowed.iter().map(|&name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    distances
        .filter(|&(distance, name)| distance <= (name.len() / 2).min(3))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
