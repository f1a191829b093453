//! Collects mistakes, so that independent ones are reported together.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

use crate::gather::Gather;

#[derive(Default)]
pub struct Errors {
    found: Vec<syn::Error>,
    has_gaps: bool,
}

impl Errors {
    pub fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(&at as &dyn ToTokens, &message as &dyn Display));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.found.push(error);
    }

    /// Notes that an error cost part of the input, so that what seems to be missing may not be.
    pub fn mark_gap(&mut self) {
        self.has_gaps = true;
    }

    pub fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for error in &self.found {
            tokens.extend(error.to_compile_error());
        }
    }
}

/// The candidate most like a name that was not found.
pub struct Nearest<T> {
    pub candidate: T,
    /// Whether it is close enough to be what the user meant.
    pub is_likely: bool,
}

pub fn nearest<S: AsRef<str>, T>(
    name: &str,
    candidates: impl IntoIterator<Item = (S, T)>,
) -> Option<Nearest<T>> {
    let name = name.to_lowercase().chars().to_vec();
    let (mut found, mut least) = (None, usize::MAX);
    for (text, candidate) in candidates {
        let distance = edit_distance(&name, &text.as_ref().to_lowercase().chars().to_vec());
        if distance < least {
            least = distance;
            found = Some(Nearest { candidate, is_likely: distance <= (name.len() / 3).max(1) });
        }
    }
    found
}

/// Counts insertions, deletions, substitutions and swaps of neighbours.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut rows = vec![(0..=b.len()).to_vec()];
    for i in 1..=a.len() {
        let mut row = vec![i];
        for j in 1..=b.len() {
            let substitute = rows[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            let mut best = substitute.min(rows[i - 1][j] + 1).min(row[j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                best = best.min(rows[i - 2][j - 2] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}

/// Joins names as in "`a`, `b` and `c`".
pub fn list(names: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut names = names.into_iter().map(|name| format!("`{name}`")).to_vec();
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} {conjunction} {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}
