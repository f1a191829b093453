//! Lays a report out like a compiler's errors.

use anstream::adapter::strip_str;

use crate::quote::{Block, without_middle};
use crate::report::facts::{Facts, Task};
use crate::report::remarks::Remark;
use crate::search::outcome::Fault;
use crate::tuning::{MAX_INPUT_WIDTH, SHORTEST_FOLDED_RUN};

impl Facts {
    pub(super) fn text(&self) -> String {
        let mut parts: Vec<_> = self.unreached_home().iter().map(remark).collect();
        parts.extend(
            self.outcome.faults.iter().zip(1..).map(|(fault, number)| self.finding(number, fault)),
        );
        parts.extend(self.remarks().iter().map(remark));
        parts.extend((self.task == Task::Explore).then(|| self.summary()));
        parts.join("\n\n")
    }

    pub(super) fn finding(&self, number: usize, fault: &Fault) -> String {
        let remark = self.remark_on(fault);
        let picture = fault.film.iter().rev().find_map(|still| still.picture.as_deref());
        let picture = picture.map(|it| {
            format!("\n  |{}", Block(strip_str(it).to_string().replace('\t', "    ").trim_end()))
        });
        let (table, picture, notes) =
            (self.table(fault), picture.unwrap_or_default(), notes(&remark));
        format!(
            "error[{number}]: {}{}\n  |\n{table}{picture}\n  |{notes}",
            remark.headline, remark.quote
        )
    }

    /// Each input beside the stack after it. Inputs that repeat and change nothing share a row.
    fn table(&self, fault: &Fault) -> String {
        let names = fault.route.iter().map(|input| self.rules.names.name(*input));
        let steps: Vec<_> = names.zip((1..).map(|inputs| fault.stack_after(inputs))).collect();
        let mut rows = vec![("(start)".to_owned(), fault.stack_after(0))];
        for run in steps.chunk_by(PartialEq::eq) {
            let (name, stack) = run[0];
            match run.len() {
                ..SHORTEST_FOLDED_RUN => rows.extend(run.iter().map(|_| (name.to_owned(), stack))),
                times => rows.push((format!("{name} ({times} times)"), stack)),
            }
        }
        let widths = rows.iter().map(|(input, _)| input.chars().count());
        let width = widths.max().unwrap_or(0).min(MAX_INPUT_WIDTH);
        let lines = rows.iter().map(|(input, stack)| format!("  | {input:width$}  {stack}"));
        let lines = lines.map(|line| line.trim_end().to_owned()).collect();
        without_middle(lines, |count| format!("  | ({count} more rows)")).join("\n")
    }
}

fn remark(remark: &Remark) -> String {
    let items: String = remark.items.iter().flat_map(|item| ["\n  | ", item]).collect();
    let items = if items.is_empty() { items } else { format!("\n  |{items}\n  |") };
    format!("{}: {}{items}{}", remark.level.name(), remark.headline, notes(remark))
}

fn notes(remark: &Remark) -> String {
    remark.notes.iter().flat_map(|(label, note)| ["\n  = ", label, ": ", note]).collect()
}
