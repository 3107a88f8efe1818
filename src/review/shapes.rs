//! The inks and plain shapes of the pictures.

use svg::node::element::{Circle, Line, Rectangle, Text};

pub const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
pub const INK: &str = "#1d2127";
pub const FAINT: &str = "#667080";
pub const RULE: &str = "#d5d9e0";

/// Tenths of a pixel are fine enough.
pub fn px(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub fn text(words: impl Into<String>, (x, y): (f64, f64), size: f64, fill: &str) -> Text {
    Text::new(words).set("x", px(x)).set("y", px(y)).set("font-size", px(size)).set("fill", fill)
}

pub fn centred(words: impl Into<String>, (x, y): (f64, f64), size: f64, fill: &str) -> Text {
    text(words, (x, y + 0.36 * size), size, fill).set("text-anchor", "middle")
}

pub fn line((x1, y1): (f64, f64), (x2, y2): (f64, f64), stroke: &str) -> Line {
    Line::new().set("x1", px(x1)).set("y1", px(y1)).set("x2", px(x2)).set("y2", px(y2)).set("stroke", stroke)
}

pub fn circle((x, y): (f64, f64), radius: f64, fill: &str) -> Circle {
    Circle::new().set("cx", px(x)).set("cy", px(y)).set("r", px(radius)).set("fill", fill)
}

pub fn rectangle([x, y, width, height]: [f64; 4], fill: &str) -> Rectangle {
    Rectangle::new().set("x", px(x)).set("y", px(y)).set("width", px(width)).set("height", px(height)).set("fill", fill)
}
