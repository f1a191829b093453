//! Draws a [`Graph`]. Nodes are numbered and names appear only in quoted labels, so no name can be
//! taken for a keyword.

use core::fmt::{self, Display, Formatter, Write};

use crate::graph::data::{Edge, Graph, StateInfo};
use crate::transition::TransitionKind;

impl<Id: Copy + Ord> Graph<Id> {
    /// The graph as a Mermaid flowchart.
    #[must_use]
    pub fn mermaid(self) -> impl Display {
        Mermaid(self)
    }

    /// The graph in Graphviz's language.
    #[must_use]
    pub fn dot(self) -> impl Display {
        Dot(self)
    }
}

const MERMAIDS_MOST_EDGES: usize = 500;

struct Mermaid<Id: 'static>(Graph<Id>);
struct Dot<Id: 'static>(Graph<Id>);

impl<Id: Copy + Ord> Display for Mermaid<Id> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR")?;
        let arrows_of = |state: StateInfo<Id>| {
            let loops = state.edges().filter(|edge| edge.to == edge.from).count();
            usize::from(state.is_initial()) + state.edges().count() - loops.saturating_sub(1)
        };
        let arrows: usize = self.0.states().map(arrows_of).sum();
        if arrows > MERMAIDS_MOST_EDGES {
            // A diagram may not raise that limit itself.
            writeln!(
                f,
                "    %% To draw this, set maxEdges to {arrows} in Mermaid's configuration."
            )?;
        }
        writeln!(f, "    start((\" \"))")?;
        for (node, state) in self.0.states().enumerate() {
            let (open, close) = if state.is_interrupt() { ("{{", "}}") } else { ("(", ")") };
            write!(f, "    s{node}{open}\"")?;
            MERMAID.state(f, self.0, state)?;
            writeln!(f, "\"{close}")?;
            if state.is_initial() {
                writeln!(f, "    start --> s{node}")?;
            }
        }
        for (from, edge, to) in numbered_edges(self.0) {
            // Mermaid draws only a node's last loop, so the first one stands for them all.
            let is_a_loop_too = |other: &Edge<Id>| other.to == edge.from && from == to;
            let mut loops = self.0.at(from).edges().filter(is_a_loop_too);
            if loops.next().is_some_and(|first| first != edge) {
                continue;
            }
            let arrow = match edge.kind {
                TransitionKind::Replace => "-.->",
                TransitionKind::Reset => "==>",
                TransitionKind::PopTo => "-.-o",
                TransitionKind::Guard => "--x",
                _ => "-->",
            };
            let has_lines =
                paths_along(self.0, edge).next().is_some() || loops.clone().next().is_some();
            let quote = if has_lines { "\"" } else { "" };
            write!(f, "    s{from} {arrow}|{quote}")?;
            MERMAID.edge(f, self.0, edge)?;
            for other in loops {
                f.write_str(MERMAID.line_break)?;
                MERMAID.edge(f, self.0, other)?;
            }
            writeln!(f, "{quote}| s{to}")?;
        }
        if let Some(output) = self.0.output() {
            write!(f, "    output[/\"")?;
            MERMAID.text(f, "output ", output)?;
            writeln!(f, "\"/]")?;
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
            DOT.state(f, self.0, state)?;
            let shape = if state.is_interrupt() { ", shape=hexagon, style=solid" } else { "" };
            writeln!(f, "\"{shape}];")?;
            if state.is_initial() {
                writeln!(f, "    start -> s{node};")?;
            }
        }
        for (from, edge, to) in numbered_edges(self.0) {
            let style = match edge.kind {
                TransitionKind::Replace => ", style=dashed",
                TransitionKind::Reset => ", penwidth=2.5",
                TransitionKind::PopTo => ", style=dotted, arrowhead=odot",
                TransitionKind::Guard => ", arrowhead=tee",
                _ => "",
            };
            write!(f, "    s{from} -> s{to} [label=\"")?;
            DOT.edge(f, self.0, edge)?;
            writeln!(f, "\"{style}];")?;
        }
        if let Some(output) = self.0.output() {
            write!(f, "    output [shape=parallelogram, style=solid, label=\"")?;
            DOT.text(f, "output ", output)?;
            writeln!(f, "\"];")?;
        }
        writeln!(f, "}}")
    }
}

fn numbered_edges<Id: Copy + Ord>(
    graph: Graph<Id>,
) -> impl Iterator<Item = (usize, Edge<Id>, usize)> {
    graph
        .edges()
        .filter_map(move |edge| Some((graph.position(edge.from)?, edge, graph.position(edge.to)?)))
}

/// The rest of each path that starts with `edge`.
fn paths_along<Id: Copy + Ord>(
    graph: Graph<Id>,
    edge: Edge<Id>,
) -> impl Iterator<Item = &'static [Id]> {
    let paths = graph.state(edge.from).into_iter().flat_map(StateInfo::paths);
    paths.filter_map(move |(kind, states)| {
        states.strip_prefix(&[edge.to]).filter(|_| kind == edge.kind)
    })
}

/// How one language writes the inside of a label.
struct Labels {
    line_break: &'static str,
    escape: fn(&mut Formatter<'_>, char) -> fmt::Result,
}

const MERMAID: Labels = Labels { line_break: "<br>", escape: escape_mermaid };
const DOT: Labels = Labels { line_break: "\\n", escape: escape_dot };

impl Labels {
    fn text(&self, f: &mut Formatter<'_>, ours: &str, users: &str) -> fmt::Result {
        ours.chars().chain(users.chars()).try_for_each(|c| (self.escape)(f, c))
    }

    fn line(&self, f: &mut Formatter<'_>, ours: &str, users: &str) -> fmt::Result {
        f.write_str(self.line_break)?;
        self.text(f, ours, users)
    }

    fn state<Id: Copy + Ord>(
        &self,
        f: &mut Formatter<'_>,
        graph: Graph<Id>,
        state: StateInfo<Id>,
    ) -> fmt::Result {
        self.text(f, "", state.name())?;
        match state.over().and_then(|base| graph.state(base)) {
            Some(base) => self.line(f, "interrupt over ", base.name())?,
            None if state.is_interrupt() => self.line(f, "interrupt", "")?,
            None => {}
        }
        if state.is_script() {
            self.line(f, "script", "")?;
        }
        if state.is_transient() {
            self.line(f, "transient", "")?;
        }
        if let Some(limit) = state.at_most() {
            write!(f, "{}at most {limit}", self.line_break)?;
        }
        state.returns().map_or(Ok(()), |result| self.line(f, "returns ", result))?;
        state.receives().map_or(Ok(()), |result| self.line(f, "receives ", result))
    }

    fn edge<Id: Copy + Ord>(
        &self,
        f: &mut Formatter<'_>,
        graph: Graph<Id>,
        edge: Edge<Id>,
    ) -> fmt::Result {
        let is_called = graph.state(edge.from).is_some_and(|it| it.calls().any(|to| to == edge.to));
        match edge.kind {
            TransitionKind::Push if is_called => f.write_str("call")?,
            kind => write!(f, "{kind}")?,
        }
        for rest in paths_along(graph, edge) {
            self.line(f, "or on to", "")?;
            for (index, state) in rest.iter().filter_map(|id| graph.state(*id)).enumerate() {
                self.text(f, if index == 0 { " " } else { " > " }, state.name())?;
            }
        }
        Ok(())
    }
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
