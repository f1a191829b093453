//! Turns text into markup. Nothing of the user's reaches the page by another way.

use ansi_to_html::{Converter, Theme};
use anstream::adapter::strip_str;

use crate::quote::steers;

/// Fit for an element or a quoted attribute.
pub(super) fn text(text: &str) -> String {
    html_escape::encode_quoted_attribute(text).into_owned()
}

/// One of our sentences, with the parts between backticks as code.
pub(super) fn prose(sentence: &str) -> String {
    if sentence.matches('`').count() % 2 == 1 {
        return text(sentence);
    }
    let parts = sentence.split('`').map(text).zip([false, true].into_iter().cycle());
    parts
        .map(|(part, is_code)| if is_code { format!("<code>{part}</code>") } else { part })
        .collect()
}

/// A picture, in its colours if they can be read.
pub(super) fn screen(picture: &str) -> String {
    let is_kept = |c: &char| !steers(*c) || matches!(c, '\n' | '\t' | '\x1b');
    let picture: String = picture.chars().filter(is_kept).collect();
    let coloured = Converter::new().theme(Theme::Dark).skip_optimize(true).convert(&picture);
    coloured.unwrap_or_else(|_| text(&strip_str(&picture).to_string())).replace('\x1b', "")
}
