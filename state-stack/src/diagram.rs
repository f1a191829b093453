//! Draws a [`Graph`]. Nodes are numbered and names appear only in quoted labels, so no name can be
//! taken for a keyword.

use core::fmt::{self, Display, Formatter, Write};

use crate::{Graph, StateInfo, TransitionKind};

pub(crate) struct Mermaid<Id: 'static>(pub(crate) Graph<Id>);
pub(crate) struct Dot<Id: 'static>(pub(crate) Graph<Id>);

impl<Id: Copy + Ord> Display for Mermaid<Id> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR")?;
        writeln!(f, "    start((\" \"))")?;
        for (node, state) in self.0.states().enumerate() {
            let (open, close) = if state.is_interrupt() { ("{{", "}}") } else { ("(", ")") };
            write!(f, "    s{node}{open}\"")?;
            write_label(f, state, "<br>", escape_mermaid)?;
            writeln!(f, "\"{close}")?;
            if state.is_initial() {
                writeln!(f, "    start --> s{node}")?;
            }
        }
        for (from, kind, to) in numbered_edges(self.0) {
            let arrow = match kind {
                TransitionKind::Replace => "-.->",
                TransitionKind::Reset => "==>",
                TransitionKind::PopTo => "-.-o",
                _ => "-->",
            };
            writeln!(f, "    s{from} {arrow}|{kind}| s{to}")?;
        }
        Ok(())
    }
}

impl<Id: Copy + Ord> Display for Dot<Id> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph \"{}\" {{", self.0.name())?;
        writeln!(f, "    rankdir=LR;")?;
        writeln!(f, "    node [shape=box, style=rounded, fontname=\"sans-serif\"];")?;
        writeln!(f, "    edge [fontname=\"sans-serif\", fontsize=10];")?;
        writeln!(f, "    start [shape=point, width=0.15];")?;
        for (node, state) in self.0.states().enumerate() {
            write!(f, "    s{node} [label=\"")?;
            write_label(f, state, "\\n", escape_dot)?;
            let shape = if state.is_interrupt() { ", shape=hexagon, style=solid" } else { "" };
            writeln!(f, "\"{shape}];")?;
            if state.is_initial() {
                writeln!(f, "    start -> s{node};")?;
            }
        }
        for (from, kind, to) in numbered_edges(self.0) {
            let style = match kind {
                TransitionKind::Replace => ", style=dashed",
                TransitionKind::Reset => ", penwidth=2.5",
                TransitionKind::PopTo => ", style=dotted, arrowhead=odot",
                _ => "",
            };
            writeln!(f, "    s{from} -> s{to} [label=\"{kind}\"{style}];")?;
        }
        writeln!(f, "}}")
    }
}

fn numbered_edges<Id: Copy + Ord>(
    graph: Graph<Id>,
) -> impl Iterator<Item = (usize, TransitionKind, usize)> {
    graph.edges().filter_map(move |edge| {
        Some((graph.position(edge.from)?, edge.kind, graph.position(edge.to)?))
    })
}

fn write_label<Id: Copy + Ord>(
    f: &mut Formatter<'_>,
    state: StateInfo<Id>,
    line_break: &str,
    escape: fn(&mut Formatter<'_>, char) -> fmt::Result,
) -> fmt::Result {
    state.name().chars().try_for_each(|c| escape(f, c))?;
    if state.is_interrupt() {
        write!(f, "{line_break}interrupt")?;
    }
    if let Some(result) = state.returns() {
        write!(f, "{line_break}returns ")?;
        result.chars().try_for_each(|c| escape(f, c))?;
    }
    Ok(())
}

/// Mermaid reads labels as HTML and Markdown, and has icons after a colon.
fn escape_mermaid(f: &mut Formatter<'_>, c: char) -> fmt::Result {
    if c.is_ascii_punctuation() { write!(f, "#{};", u32::from(c)) } else { f.write_char(c) }
}

fn escape_dot(f: &mut Formatter<'_>, c: char) -> fmt::Result {
    match c {
        '"' | '\\' => write!(f, "\\{c}"),
        '&' => f.write_str("&amp;"),
        _ => f.write_char(c),
    }
}
