//! The page's parts, in order: the verdict, the findings, the graphs and the gallery.

use crate::numbers::StateNo;
use crate::quote::counted;
use crate::report::facts::Facts;
use crate::report::html::escape::{prose, screen, text};
use crate::report::html::film::{Pictures, film};
use crate::report::html::graph::svg;
use crate::report::remarks::Remark;
use crate::tuning::MAX_DRAWN_STATES;

impl Facts {
    pub(in crate::report) fn page(&self) -> String {
        let mut pictures = Pictures::default();
        let findings = self.outcome.faults.iter().zip(1..).map(|(fault, number)| {
            card(&self.remark_on(fault), Some(number), &film(self, fault, &mut pictures))
        });
        let plain = |remark: Remark| card(&remark, None, "");
        let cards = self
            .unreached_home()
            .map(plain)
            .into_iter()
            .chain(findings)
            .chain(self.remarks().into_iter().map(plain));
        let cards: String = cards.collect();
        let (class, verdict) =
            if self.is_clean() { ("clean", "is clean") } else { ("unclean", "is not clean") };
        format!(
            include_str!("page.html"),
            machine = text(self.rules.machine),
            class = class,
            verdict = verdict,
            summary = prose(&self.summary()),
            contents = self.contents(),
            cards = cards,
            graphs = (0..self.chart.machines.len()).map(|it| self.graph(it)).collect::<String>(),
            gallery = (0..self.chart.states.len()).map(|it| self.portrait(it)).collect::<String>(),
            pictures = pictures.templates(),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
        )
    }

    fn contents(&self) -> String {
        let faults = self.outcome.faults.iter().zip(1..).filter(|_| self.outcome.faults.len() > 1);
        let link = |(fault, number)| {
            format!(
                "<li><a href=\"#finding-{number}\">{}</a></li>",
                prose(&self.remark_on(fault).headline)
            )
        };
        faults.map(link).collect()
    }

    fn graph(&self, machine: usize) -> String {
        let about = &self.chart.machines[machine];
        if self.chart.states.iter().filter(|it| it.machine == machine).count() > MAX_DRAWN_STATES {
            return format!(
                "<p>{} has more than {MAX_DRAWN_STATES} states, which are too many to draw.</p>",
                text(about.name)
            );
        }
        let heading = about.owner.map(|owner| {
            format!(
                "<h3>{}</h3>",
                prose(&format!("`{}`, inside {}", about.name, self.quoted(Some(owner))))
            )
        });
        let (name, svg) =
            (text(about.name), svg(&self.chart, machine, |state| self.status(state).0));
        format!(
            "{}<div class=\"graph\" tabindex=\"0\" role=\"group\" aria-label=\"The graph of {name}\">{svg}</div>",
            heading.unwrap_or_default()
        )
    }

    fn portrait(&self, state: StateNo) -> String {
        let ((class, status), name) = (self.status(state), text(&self.chart.name(state)));
        let home = if self.chart.states[state].is_home { " <small>home</small>" } else { "" };
        let body = self.outcome.arrivals[state].as_ref().map(|arrival| {
            let picture = arrival.picture.as_deref().map(|it| {
                format!(
                    "<pre class=\"screen\" tabindex=\"0\" aria-label=\"{name}\">\n{}</pre>",
                    screen(it)
                )
            });
            let route = match arrival.route.len() {
                0 => "on top at the start".to_owned(),
                length => format!(
                    "{}: <code>{}</code>",
                    counted(length, "input"),
                    text(&self.rules.names.list(&arrival.route))
                ),
            };
            format!("{}<p>{route}</p>", picture.unwrap_or_default())
        });
        format!(
            "<article id=\"state-{state}\" class=\"{class}\"><h3>{name}{home} <small>{status}</small></h3>{}</article>\n",
            body.unwrap_or_default()
        )
    }

    /// A class, and words that say the same without colour.
    fn status(&self, number: StateNo) -> (&'static str, String) {
        let state = &self.chart.states[number];
        let faults =
            self.outcome.faults.iter().zip(1..).filter(|(fault, _)| fault.state == Some(number));
        let links: Vec<_> =
            faults.map(|(_, it)| format!("<a href=\"#finding-{it}\">finding {it}</a>")).collect();
        let (class, words) = match (state.is_reached, state.is_excused) {
            _ if !links.is_empty() => return ("found", links.join(", ")),
            (false, true) => ("excused", "excused"),
            (false, false) => ("missed", "never reached"),
            _ if state.must_return && self.chart.unreturned().any(|it| it == number) => {
                ("missed", "never returned")
            }
            _ if self.outcome.arrivals[number].is_none() => {
                ("reached", "passed through, but never on top between two inputs")
            }
            _ => ("reached", ""),
        };
        (class, words.to_owned())
    }
}

fn card(remark: &Remark, number: Option<usize>, film: &str) -> String {
    let level = remark.level.name();
    let (id, label) = number.map_or((String::new(), level.to_owned()), |it| {
        (format!(" id=\"finding-{it}\""), format!("finding {it}"))
    });
    let quote = remark.quote.lines().skip(1).map(|line| {
        text(line.strip_prefix("  |").unwrap_or(line).strip_prefix(' ').unwrap_or_default())
    });
    let quote = wrapped("pre", &quote.collect::<Vec<_>>().join("\n"));
    let items = wrapped(
        "ul",
        &remark
            .items
            .iter()
            .map(|item| wrapped("li", &wrapped("code", &text(item))))
            .collect::<String>(),
    );
    let note = |(label, note): &(&str, String)| match *label {
        "help" | "note" => format!("<dt>{label}</dt><dd>{}</dd>", prose(note)),
        _ => format!("<dt>{label}</dt><dd><pre tabindex=\"0\">{}</pre></dd>", text(note)),
    };
    let notes = wrapped("dl", &remark.notes.iter().map(note).collect::<String>());
    format!(
        "<article{id} class=\"card {level}\"><h2><small>{label}</small> {}</h2>{quote}{items}{film}{notes}</article>\n",
        prose(&remark.headline)
    )
}

/// Nothing, if there is nothing to wrap.
fn wrapped(tag: &str, markup: &str) -> String {
    if markup.is_empty() { String::new() } else { format!("<{tag}>{markup}</{tag}>") }
}
