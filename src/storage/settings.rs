//! Whether a run has the settings that its file was begun with.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_json::Value;

const EMPTY: u64 = 0xcbf2_9ce4_8422_2325;

fn mix(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
}

/// How a journal names a file or a list that it depends on: the 64-bit FNV-1a hash, in hexadecimal.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> String {
    format!("{:016x}", bytes.into_iter().fold(EMPTY, mix))
}

pub fn file_checksum(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::new(std::fs::File::open(path)?), EMPTY);
    while let chunk @ [_, ..] = file.fill_buf()? {
        let length = chunk.len();
        hash = chunk.iter().copied().fold(hash, mix);
        file.consume(length);
    }
    Ok(format!("{hash:016x}"))
}

/// Names the first setting in which `stored` differs. The fields of both are named as their flags are.
pub fn check_same<T: Serialize>(ours: &T, stored: &T) -> Result<()> {
    let [ours, stored] = [ours, stored].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    difference("--", "", &ours, &stored).map_or(Ok(()), |difference| Err(anyhow!("it was begun with {difference}")))
}

fn difference(prefix: &str, key: &str, ours: &Value, stored: &Value) -> Option<String> {
    let show = |value: &Value| match value {
        Value::Null => "unset".to_owned(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    };
    match (ours, stored) {
        _ if ours == stored => None,
        (Value::Object(one), Value::Object(other)) => {
            one.keys().chain(other.keys()).find_map(|key| difference(prefix, key, &ours[key], &stored[key]))
        }
        (Value::Array(one), Value::Array(other)) if key == "engines" && one.len() != other.len() => {
            Some(format!("{} engines, not {}", other.len(), one.len()))
        }
        (Value::Array(one), Value::Array(other)) if key == "engines" => (1..)
            .zip(one.iter().zip(other))
            .find_map(|(number, (one, other))| difference(&format!("engine {number}'s "), "", one, other)),
        _ => Some(format!("{prefix}{} {}, not {}", key.replace('_', "-"), show(stored), show(ours))),
    }
}
