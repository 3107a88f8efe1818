//! From a request to one of the four formats.

use std::io::Write;

use super::error::ExplainError;
use super::explanation::Explanation;
use super::picture::Picture;
use super::request::Request;
use super::{dot, drawing, json, text};
use crate::words::Named;

/// What [`Request::write`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An indented walk.
    #[default]
    Text,
    /// The same steps, for programs.
    Json,
    /// The tree, for Graphviz.
    Dot,
    /// The tree as a finished picture.
    Svg,
}

impl Named for Format {
    const VALUES: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Text, "text", "an indented walk"),
        (Self::Json, "json", "the same steps, for programs"),
        (Self::Dot, "dot", "the tree, for Graphviz"),
        (Self::Svg, "svg", "the tree as a finished picture"),
    ];
}

impl Request {
    /// Writes UTF-8, and nothing at all if the request is refused. Text and JSON are written as the search goes.
    pub fn write(&self, format: Format, out: &mut impl Write) -> Result<(), ExplainError> {
        let explanation = &Explanation::new(self)?;
        match format {
            Format::Text => text::write(explanation, out)?,
            Format::Json => json::write(explanation, out)?,
            Format::Dot => dot::write(explanation, &Picture::new(explanation)?, out)?,
            Format::Svg => writeln!(out, "{}", drawing::draw(explanation, &Picture::new(explanation)?))?,
        }
        Ok(out.flush()?)
    }
}
