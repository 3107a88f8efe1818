//! Game types in JSON: each is the string that the protocol uses.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Action, Board, Cell, OpeningRule, Player, Rule};
use crate::words::Named;

macro_rules! as_text {
    ($type:ty, $parse:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(String::deserialize(deserializer)?.as_str()).map_err(de::Error::custom)
            }
        }
    };
}

as_text!(Action, str::parse::<Action>);
as_text!(OpeningRule, str::parse::<OpeningRule>);
as_text!(Board, str::parse::<Board>);
as_text!(Cell, str::parse::<Cell>);
as_text!(Player, |text| Player::from_name("player", text));
as_text!(Rule, |text| Rule::from_name("rule", text));
