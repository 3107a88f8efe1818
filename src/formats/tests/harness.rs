use crate::formats::{Given, Record, records};

pub fn on(board: &str) -> Given {
    Given { board: board.parse().ok(), ..Given::default() }
}

pub fn all(text: &str, given: Given) -> Vec<Result<Record, String>> {
    let all = records(text.as_bytes(), given).map_or_else(|error| vec![Err(error)], Iterator::collect);
    all.into_iter().map(|record| record.map_err(|error| format!("{error} {:?}", error.advice()))).collect()
}

pub fn one(text: &str, given: Given) -> Result<Record, String> {
    let mut all = all(text, given);
    if all.len() == 1 { all.remove(0) } else { Err(format!("{} boards", all.len())) }
}
