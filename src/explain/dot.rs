//! The tree in Graphviz's language.

use std::io::{self, Write};

use super::tree::{Kind, Node, Picture};
use super::{Lesson, pretty};
use crate::game::{Cell, join_cells};

fn label(lines: impl IntoIterator<Item = String>) -> String {
    let escaped: Vec<String> = lines.into_iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\"")).collect();
    format!("\"{}\"", escaped.join("\\n"))
}

fn name(node: &Node) -> String {
    format!("root_{}", join_cells(&node.path, "_"))
}

pub fn write(lesson: &Lesson, picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let heading =
        [lesson.title(), lesson.roles(), lesson.conclusion()].into_iter().chain(picture.notes.iter().cloned());
    writeln!(out, "digraph search {{\n  graph [label={}, labelloc=t, ordering=out, fontname=sans];", label(heading))?;
    writeln!(out, "  node [shape=box, fontname=monospace];\n  edge [fontname=monospace];")?;
    write_node(lesson, &picture.root, out)?;
    writeln!(out, "}}")
}

fn write_node(lesson: &Lesson, node: &Node, out: &mut impl Write) -> io::Result<()> {
    let board = node.position.board();
    let symbol = |cell: Cell| node.position.stone(cell).map_or(".".to_owned(), |player| player.to_string());
    let row = |row| (0..board.columns()).map(|column| symbol(Cell::new(column, row))).collect::<Vec<_>>().join(" ");
    let variables = node.variables(lesson).into_iter();
    let variables = variables
        .map(|(name, values)| format!("{name}: {}", values.into_iter().map(pretty).collect::<Vec<_>>().join(" → ")));
    let lines =
        std::iter::once(node.role.name().to_uppercase()).chain((0..board.rows()).rev().map(row)).chain(variables);
    let lines = lines.chain(node.remark(lesson)).chain(node.is_folded().then(|| "…".to_owned()));
    writeln!(out, "  {} [label={}{}];", name(node), label(lines), style(node))?;
    for child in &node.children {
        writeln!(
            out,
            "  {} -> {} [label=\" {}\"{}];",
            name(node),
            name(child),
            child.path[node.path.len()],
            style(child)
        )?;
        write_node(lesson, child, out)?;
    }
    Ok(())
}

fn style(node: &Node) -> &'static str {
    match node.kind {
        Kind::Pruned => ", style=dashed, color=gray60, fontcolor=gray60",
        _ if node.is_best => ", color=darkgreen, penwidth=3",
        _ => "",
    }
}
