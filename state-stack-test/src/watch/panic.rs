//! A panic as data, and when two of them are one bug.

use std::any::Any;
use std::fmt;

use crate::numbers::StateNo;
use crate::quote::{Block, Plain};
use crate::watch::caller::Caller;

const UNWRAPPED_ERROR: &str = "called `Result::unwrap()` on an `Err` value: ";
/// From `join`, `scope`, a lock, either end of a channel, and a task.
const DEAD_WORKER: [&str; 7] = [
    "Any { .. }",
    "scoped thread",
    "Poison",
    "RecvError",
    "SendError",
    "Disconnected",
    "JoinError",
];

/// It displays as lines that follow a headline.
#[derive(Debug, Clone)]
pub(crate) struct Panic {
    pub message: String,
    /// A literal holds no values.
    is_literal: bool,
    /// File, line and column. `resume_unwind` gives none.
    pub place: Option<String>,
    /// The user's code that led there, if the place is in a library.
    pub caller: Option<Caller>,
}

impl Panic {
    pub fn of(payload: &(dyn Any + Send)) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let text = formatted.or(payload.downcast_ref().copied());
        let message = text.unwrap_or("(a value that is not text)").to_owned();
        Self { message, is_literal: formatted.is_none(), place: None, caller: None }
    }

    /// The message without what look like values: numbers, and whatever is quoted or in brackets.
    pub fn gist(&self) -> String {
        if self.is_literal {
            return self.message.clone();
        }
        let line = self.message.lines().next().unwrap_or_default();
        // An error that is just a string is a message in its turn.
        match line.strip_prefix(UNWRAPPED_ERROR).and_then(|error| error.strip_prefix('"')) {
            Some(text) => without_values(&text.replace("\\\"", "\"")),
            None => without_values(line),
        }
    }

    /// Whether it looks like what a thread does on finding that its worker has died.
    pub fn may_be_passed_on(&self) -> bool {
        self.place.is_none() || DEAD_WORKER.iter().any(|sign| self.message.contains(sign))
    }

    pub fn is_at_the_place_of(&self, other: &Self) -> bool {
        let callers = self.caller.as_ref().zip(other.caller.as_ref());
        self.place == other.place && callers.is_none_or(|(one, other)| one == other)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        if !self.is_at_the_place_of(other) {
            return false;
        }
        let (gist, others) = (self.gist(), other.gist());
        let may_hold_names = |it: &Self| !it.is_literal && !it.message.starts_with(UNWRAPPED_ERROR);
        gist == others
            || (may_hold_names(self) && may_hold_names(other) && are_alike(&gist, &others))
    }
}

fn without_values(line: &str) -> String {
    let (mut gist, mut depth, mut quote) = (String::new(), 0_usize, None);
    let mut last = ' ';
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match (quote, c) {
            (Some(_), '\\') => _ = chars.next(),
            (Some(end), _) => quote = (c != end).then_some(end),
            // After a letter it is an apostrophe.
            (None, '"' | '\'' | '`') if !last.is_alphanumeric() => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) if depth == 0 && (c.is_alphabetic() || c == ' ') => gist.push(c),
            (None, _) => {}
        }
        last = c;
    }
    gist.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name that is formatted into a message has no marks around it, but leaves most words the same.
fn are_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|gist| gist.split(' ').collect::<Vec<_>>());
    let shared = one.iter().filter(|word| other.contains(word)).count();
    2 * shared >= one.len().min(other.len())
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "\n --> {}", Plain(place))?;
        }
        if let Some(caller) = &self.caller {
            write!(f, "\n ::: called from {}", Plain(&caller.to_string()))?;
        }
        Block(&self.message).fmt(f)
    }
}

/// A panic of the game, and that of the worker thread which caused it.
#[derive(Debug, Clone)]
pub(crate) struct Crash {
    pub panic: Panic,
    pub worker: Option<Panic>,
    /// The state whose code ran last. `None` if the input came to none, as in the app's own keys.
    pub state: Option<StateNo>,
}

impl Crash {
    /// The panic that the rest followed from.
    pub fn cause(&self) -> &Panic {
        self.worker.as_ref().unwrap_or(&self.panic)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.state == other.state && self.cause().is_same(other.cause())
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.worker.is_some() { ", on a worker thread" } else { "" },
            self.cause()
        )
    }
}
