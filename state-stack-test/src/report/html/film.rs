//! A finding's steps, to go through one by one.

use indexmap::IndexSet;

use crate::report::facts::Facts;
use crate::report::html::escape::{screen, text};
use crate::search::outcome::Fault;

/// Each picture is on the page once, however many steps show it.
#[derive(Default)]
pub(super) struct Pictures<'f>(IndexSet<&'f str, foldhash::fast::FixedState>);

impl Pictures<'_> {
    pub fn templates(&self) -> String {
        let template = |(number, picture): (_, &&str)| {
            format!("<template id=\"picture-{number}\">{}</template>\n", screen(picture))
        };
        self.0.iter().enumerate().map(template).collect()
    }
}

/// Without its script the page shows the last picture and the whole list.
pub(super) fn film<'f>(facts: &Facts, fault: &'f Fault, pictures: &mut Pictures<'f>) -> String {
    let inputs = fault.route.iter().map(|input| facts.rules.names.name(*input));
    let mut last_picture = None;
    let row = |(step, input): (usize, &str)| {
        // The step that panics has no picture of its own.
        let picture = fault.film.get(step).map_or(last_picture, |still| still.picture.as_deref());
        last_picture = picture;
        let number =
            picture.map(|it| format!(" data-picture=\"{}\"", pictures.0.insert_full(it).0));
        let (input, stack) = (text(input), text(fault.stack_after(step)));
        format!(
            "<li{}><i>{step}</i><kbd>{input}</kbd><span>{stack}</span></li>",
            number.unwrap_or_default()
        )
    };
    let rows: String = ["(start)"].into_iter().chain(inputs).enumerate().map(row).collect();
    let has_pictures = fault.film.iter().any(|still| still.picture.is_some());
    let screen = match has_pictures {
        true => format!(
            "<pre class=\"screen\" tabindex=\"0\" aria-label=\"The screen\">\n{}</pre>",
            screen(last_picture.unwrap_or_default())
        ),
        false => String::new(),
    };
    let steps = fault.route.len();
    format!(
        "<div class=\"film\"><div class=\"stage\"><div class=\"controls\" hidden>\
         <button type=\"button\" data-by=\"-1\" aria-label=\"The step before\">&larr;</button>\
         <input type=\"range\" max=\"{steps}\" value=\"{steps}\" autocomplete=\"off\" aria-label=\"Step\">\
         <button type=\"button\" data-by=\"1\" aria-label=\"The next step\">&rarr;</button>\
         <output></output></div>{screen}</div>\
         <ol class=\"steps\" tabindex=\"0\" aria-label=\"The inputs, and the stack after each\">{rows}</ol></div>"
    )
}
