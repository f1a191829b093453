//! Writes the report.

use std::fmt::{self, Display, Write};

use crate::game::{Input, State};
use crate::panics::Panic;
use crate::search::{Cause, Doubt, Evidence, Fault, Outcome, Rules};

/// A longer table or list loses its middle. The line to paste is always whole.
const MAX_ROWS: usize = 60;
const MAX_INPUT_WIDTH: usize = 40;

/// The user's text, with whatever would steer a terminal or break a line written as an escape.
struct Plain<'a>(&'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.chars() {
            let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

/// The place and the message of a panic, as lines that follow a headline.
pub(crate) struct Quoted<'a>(pub &'a Panic);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            write!(f, "\n --> {}", Plain(place))?;
        }
        self.0.message.lines().try_for_each(|line| write!(f, "\n  | {}", Plain(line)))
    }
}

pub(crate) struct InputList(pub Vec<String>);

impl Display for InputList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = without_middle(self.0.clone(), |count| format!("({count} more)"));
        write!(f, "[{}]", Plain(&names.join(", ")))
    }
}

fn without_middle(mut rows: Vec<String>, gap: impl Fn(usize) -> String) -> Vec<String> {
    if rows.len() > MAX_ROWS {
        let middle = MAX_ROWS / 3..rows.len() - MAX_ROWS / 3;
        rows.splice(middle.clone(), [gap(middle.len())]);
    }
    rows
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) struct Writer<'a> {
    rules: &'a Rules,
    outcome: &'a Outcome,
    /// Each input, as `Debug` writes it.
    names: &'a [String],
    /// The name of the inputs' type, if it may be an enum.
    input_type: Option<&'a str>,
    /// The `&` of inputs that are references, which `Debug` leaves out.
    borrow: &'a str,
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Rules, outcome: &'a Outcome, names: &'a [String], path: &'a str) -> Self {
        let (borrow, path) = path.split_at(path.len() - path.trim_start_matches('&').len());
        let path = path.split('<').next().unwrap_or(path);
        let is_named = path.starts_with(char::is_alphabetic) && !path.starts_with("core::option");
        let input_type = path.rsplit_once("::").filter(|_| is_named).map(|(_, name)| name);
        let borrow = if path == "str" { "" } else { borrow };
        Self { rules, outcome, names, input_type, borrow }
    }

    pub fn report(&self, missed: &[String], edges: usize) -> String {
        let Outcome { faults, doubts, is_replay, .. } = self.outcome;
        let findings = faults.iter().zip(1..).map(|(fault, number)| self.finding(number, fault));
        if *is_replay {
            return findings.collect::<Vec<_>>().join("\n\n");
        }
        let mut parts: Vec<_> = self.unreached_home().into_iter().chain(findings).collect();
        parts.extend(self.missed_edges(missed));
        parts.extend(doubts.iter().map(|doubt| self.doubt(doubt)));
        parts.push(self.summary(edges - missed.len(), edges));
        parts.join("\n\n")
    }

    /// The warnings alone, each followed by an empty line.
    pub fn warnings(&self) -> String {
        let doubts = self.outcome.doubts.iter().map(|doubt| self.doubt(doubt));
        self.unreached_home().into_iter().chain(doubts).map(|warning| warning + "\n\n").collect()
    }

    pub fn finding(&self, number: usize, fault: &Fault) -> String {
        let mut notes = Vec::new();
        let invariant = |index: &usize| Plain(&self.rules.invariants[*index]);
        let headline = match &fault.cause {
            Cause::Panic(panic) => {
                format!("the game panicked in {}{}", self.name(fault.top), Quoted(panic))
            }
            Cause::Invariant(index, None) => {
                format!("the invariant \"{}\" does not hold", invariant(index))
            }
            Cause::Invariant(index, Some(panic)) => {
                let name = invariant(index);
                format!("the invariant \"{name}\" panicked, not the game{}", Quoted(panic))
            }
            Cause::Trap(evidence) => {
                let (top, home) = (self.name(fault.top), self.home());
                match evidence {
                    Evidence::Proof => {
                        notes.push(PROVED.to_owned());
                        format!("{top} is a trap: there is no way home to {home}")
                    }
                    Evidence::Attempts { count, longest } => {
                        let (count, longest) =
                            (counted(*count, "attempt"), counted(*longest, "input"));
                        notes.push(format!("note: not proved: {count} failed, of up to {longest}"));
                        notes.push(UNPROVED.to_owned());
                        format!("{top} looks like a trap: no way home to {home} was found")
                    }
                }
            }
        };
        if !fault.is_minimal && !self.outcome.is_replay {
            notes.push(
                "note: the budget ran out while these inputs were being shortened".to_owned(),
            );
        }
        if !self.outcome.is_replay {
            notes.push(format!("to test it: {}", self.replay_call(&fault.route)));
        }
        let notes: String = notes.iter().flat_map(|note| ["\n  = ", note]).collect();
        format!("error[{number}]: {headline}\n  |\n{}\n  |{notes}", self.table(fault))
    }

    /// Each input beside the stack after it. Inputs that repeat and change nothing share a row.
    fn table(&self, fault: &Fault) -> String {
        let stack_after = |inputs: usize| match fault.stacks.get(inputs) {
            Some(stack) => stack.as_str(),
            None if fault.stacks.is_empty() => "",
            None => "(panic)",
        };
        let steps: Vec<_> = fault.route.iter().zip((1..).map(stack_after)).collect();
        let mut rows = vec![("(start)".to_owned(), stack_after(0))];
        for run in steps.chunk_by(PartialEq::eq) {
            let (name, stack) = (Plain(&self.names[*run[0].0 as usize]), run[0].1);
            match run.len() {
                1..=3 => rows.extend(run.iter().map(|_| (name.to_string(), stack))),
                times => rows.push((format!("{name} ({times} times)"), stack)),
            }
        }
        let widths = rows.iter().map(|(input, _)| input.chars().count());
        let width = widths.max().unwrap_or(0).min(MAX_INPUT_WIDTH);
        let lines = rows.iter().map(|(input, stack)| format!("  | {input:width$}  {stack}"));
        let lines = lines.map(|line| line.trim_end().to_owned()).collect();
        without_middle(lines, |count| format!("  | ({count} more rows)")).join("\n")
    }

    fn replay_call(&self, route: &[Input]) -> String {
        let inputs: Vec<_> =
            route.iter().map(|it| self.borrow.to_owned() + &self.expression(*it)).collect();
        format!("explorer.replay([{}]);", inputs.join(", "))
    }

    /// `Debug` writes a variant without its enum.
    fn expression(&self, input: Input) -> String {
        let name = &self.names[input as usize];
        let head = name.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(name);
        match self.input_type {
            Some("String") => format!("{}.into()", Plain(name)),
            Some(ty) if head.starts_with(char::is_uppercase) && head != ty => {
                format!("{ty}::{}", Plain(name))
            }
            _ => Plain(name).to_string(),
        }
    }

    fn unreached_home(&self) -> Option<String> {
        let mut homes = self.rules.is_home.iter().zip(&self.outcome.routes);
        let is_reached = homes.any(|(is_home, route)| *is_home && route.is_some());
        (self.rules.has_home() && !is_reached).then(|| {
            format!(
                "warning: the home {} was never reached\n  \
                 = help: check that `home` names the right state, and that the inputs can lead there",
                self.home()
            )
        })
    }

    fn missed_edges(&self, missed: &[String]) -> Option<String> {
        let headline = match missed.len() {
            0 => return None,
            1 => "1 edge was never taken".to_owned(),
            count => format!("{count} edges were never taken"),
        };
        let lines: String = missed.iter().flat_map(|edge| ["\n  | ", edge]).collect();
        let more = if self.outcome.is_exhaustive { "" } else { "raise the budget, " };
        let help = format!("add the input that takes it, {more}or remove the edge");
        Some(format!("error: {headline}\n  |{lines}\n  |\n  = help: {help}"))
    }

    fn doubt(&self, doubt: &Doubt) -> String {
        let (Doubt::MaybeTrap { top, route } | Doubt::CoarseFingerprint { top, route }) = doubt;
        let top = self.name(Some(*top));
        let inputs = InputList(route.iter().map(|it| self.names[*it as usize].clone()).collect());
        let (headline, help) = match doubt {
            Doubt::MaybeTrap { .. } if self.rules.has_fingerprint => (
                format!("no way home was found from {top}, but no trap could be proved"),
                "raise the budget, or take what grows without end out of the fingerprint",
            ),
            Doubt::MaybeTrap { .. } => (
                format!("no way home was found from {top}, but too little was tried to tell"),
                "raise the budget",
            ),
            Doubt::CoarseFingerprint { .. } => (
                format!("by the fingerprint {top} is a trap, and yet there is a way out"),
                "the fingerprint leaves out something that decides what an input does",
            ),
        };
        format!("warning: {headline}\n  = inputs: {inputs}\n  = help: {help}")
    }

    fn summary(&self, taken: usize, edges: usize) -> String {
        let Outcome { faults, situations, is_exhaustive, played, .. } = self.outcome;
        let seen = match situations.map(|count| counted(count, "situation")) {
            Some(seen) if *is_exhaustive => format!("exhaustive with {seen}"),
            Some(seen) => format!("not exhaustive after {seen}"),
            None => "not exhaustive".to_owned(),
        };
        format!(
            "explored `{}`: {}, {taken} of {} taken, {} played, seed {}, {seen}",
            self.rules.machine,
            counted(faults.len(), "finding"),
            counted(edges, "edge"),
            counted(*played, "input"),
            self.rules.seed,
        )
    }

    fn name(&self, state: Option<State>) -> String {
        format!("`{}`", state.map_or("(finished)", |state| self.rules.states[state]))
    }

    fn home(&self) -> String {
        let homes = (0..self.rules.states.len()).filter(|state| self.rules.is_home[*state]);
        homes.map(|state| self.name(Some(state))).collect::<Vec<_>>().join(" or ")
    }
}

const PROVED: &str = "note: proved: every input was tried in every situation that can follow";
const UNPROVED: &str = "help: a `fingerprint` can prove it, and a larger `budget` looks further";
