//! Marks the runtime's pictures. They call the states `s0`, `s1` and so on, and give each edge a
//! line, both in the graph's order. No text of the user's is added here.

use crate::numbers::StateNo;
use crate::report::facts::Facts;
use crate::report::kind::FindingKind;

const MISSED: &str = "#d97706";
const FOUND: &str = "#dc2626";
const FOUND_FILL: &str = "#fee2e2";
const UNREACHED: &str = "#9ca3af";

pub(super) struct Marks {
    /// For each edge.
    is_missed: Vec<bool>,
    /// For each state.
    is_reached: Vec<bool>,
    findings: Vec<(FindingKind, Option<StateNo>)>,
}

impl Marks {
    /// For the outer machine. A finding in a nested one is marked on its owner.
    pub fn of(Facts { chart, outcome, .. }: &Facts) -> Self {
        let is_outer = |state: StateNo| chart.states[state].machine == 0;
        let faults = outcome.faults.iter();
        Self {
            is_missed: chart
                .edges
                .iter()
                .filter(|it| is_outer(it.from))
                .map(|it| it.is_missed())
                .collect(),
            is_reached: chart
                .states
                .iter()
                .filter(|it| it.machine == 0)
                .map(|it| it.is_reached)
                .collect(),
            findings: faults
                .map(|it| (FindingKind::of(&it.failure), it.state.map(|it| chart.outermost(it))))
                .collect(),
        }
    }

    pub fn on_mermaid(&self, picture: &str) -> String {
        let (mut lines, mut styles) = (Vec::new(), Vec::new());
        let mut is_missed = self.is_missed.iter();
        // Mermaid styles a link by its number, and counts those from the start too.
        let mut links = 0;
        for line in picture.lines() {
            let is_link = arrow_source(line).is_some();
            if is_edge(line) && is_missed.next() == Some(&true) {
                // The kind comes first in a label, and each path has a line after it.
                let end = line.find("<br>").or(line.rfind('|')).unwrap_or(line.len());
                lines.push(format!("{}: never taken{}", &line[..end], &line[end..]));
                styles.push(format!("    linkStyle {links} stroke:{MISSED},color:{MISSED}"));
            } else {
                lines.push(line.to_owned());
            }
            links += usize::from(is_link);
        }
        for state in self.unreached() {
            styles
                .push(format!("    style s{state} fill:none,stroke:{UNREACHED},color:{UNREACHED}"));
        }
        for (number, kind, top) in self.numbered_findings() {
            lines.push(format!("    f{number}[\"{number}: {kind}\"]"));
            styles.push(format!("    style f{number} fill:{FOUND},stroke:{FOUND},color:#fff"));
            if let Some(top) = top {
                lines.push(format!("    s{top} --- f{number}"));
                styles
                    .push(format!("    style s{top} fill:{FOUND_FILL},stroke:{FOUND},color:#000"));
                styles.push(format!("    linkStyle {links} stroke:{FOUND}"));
                links += 1;
            }
        }
        [lines, styles].concat().join("\n") + "\n"
    }

    pub fn on_dot(&self, picture: &str) -> String {
        let mut lines = Vec::new();
        let mut is_missed = self.is_missed.iter();
        for line in picture.lines().filter(|line| *line != "}") {
            if is_edge(line) && is_missed.next() == Some(&true) {
                let colours = format!("[color=\"{MISSED}\", fontcolor=\"{MISSED}\", ");
                let end = line.find("\\n").or(line.rfind('"')).unwrap_or(line.len());
                let (head, tail) = line.split_at(end);
                lines.push(format!("{}: never taken{tail}", head.replacen('[', &colours, 1)));
            } else {
                lines.push(line.to_owned());
            }
        }
        for state in self.unreached() {
            lines.push(format!("    s{state} [color=\"{UNREACHED}\", fontcolor=\"{UNREACHED}\"];"));
        }
        for (number, kind, top) in self.numbered_findings() {
            lines.push(format!(
                "    f{number} [label=\"{number}: {kind}\", style=filled, color=\"{FOUND}\", \
                 fontcolor=white];"
            ));
            if let Some(top) = top {
                lines.push(format!("    s{top} [color=\"{FOUND}\", penwidth=2];"));
                lines.push(format!("    s{top} -> f{number} [color=\"{FOUND}\", arrowhead=none];"));
            }
        }
        lines.join("\n") + "\n}\n"
    }

    fn unreached(&self) -> impl Iterator<Item = StateNo> {
        (0..self.is_reached.len()).filter(|state| !self.is_reached[*state])
    }

    fn numbered_findings(&self) -> impl Iterator<Item = (usize, FindingKind, Option<StateNo>)> {
        self.findings.iter().zip(1..).map(|((kind, top), number)| (number, *kind, *top))
    }
}

/// The node that a line's arrow leaves, if it has one. A line that declares a node has a bracket
/// in its first word or at the start of its second.
fn arrow_source(line: &str) -> Option<&str> {
    let (node, rest) = line.trim_start().split_once(' ')?;
    (node.chars().all(char::is_alphanumeric) && rest.starts_with(['-', '='])).then_some(node)
}

fn is_edge(line: &str) -> bool {
    arrow_source(line).is_some_and(|node| node != "start")
}
