//! The files that options name. The core cannot open one, so whoever runs it says how.

use std::io::{self, Read};
use std::sync::{Arc, Weak};

use super::error::BadValue;

/// Each waiting search keeps the files that it was given, so their number must be bounded.
pub const MOST_IN_USE: usize = 8;

pub type Opener = fn(&str) -> io::Result<Box<dyn Read>>;

pub fn no_files(_: &str) -> io::Result<Box<dyn Read>> {
    Err(io::Error::other("this session has no access to files"))
}

/// The contents of one kind of file that an option or a search still uses.
pub struct InUse<T>(Vec<Weak<T>>);

impl<T> Default for InUse<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Clone for InUse<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: PartialEq> InUse<T> {
    /// Equal contents are kept once.
    pub fn share(&mut self, contents: T) -> Result<Arc<T>, BadValue> {
        self.0.retain(|weak| weak.strong_count() > 0);
        if let Some(same) = self.0.iter().filter_map(Weak::upgrade).find(|other| **other == contents) {
            return Ok(same);
        }
        if self.0.len() >= MOST_IN_USE {
            return Err(BadValue::TooManyFiles);
        }
        let shared = Arc::new(contents);
        self.0.push(Arc::downgrade(&shared));
        Ok(shared)
    }
}
