//! The user's docs on a generated item, and ours where other macros can see them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, LitStr, Meta};

use crate::gather::Gather;
use crate::syntax::attrs::{AttributeExt, string_value};

/// Our text, hidden from derives that would put it in a `--help` or a schema. `missing_docs` is
/// checked outside rustdoc, so the item gets an empty line there, unless it has docs of its own.
pub fn only_in_rustdoc(lines: &[String], has_docs: bool) -> TokenStream {
    let (gap, empty) = if has_docs { ("\n", None) } else { ("", Some(quote!(#[doc = ""]))) };
    let text = format!("{gap} {}", lines.join("\n "));
    quote!(#empty #[cfg_attr(doc, doc = #text)])
}

/// The docs among `attrs` for a second item. Their doctests run on the first alone.
pub fn copied(attrs: &[Attribute], owner: &str) -> TokenStream {
    let may_have_code = |attr: &Attribute| match string_value(&attr.meta) {
        Some(text) => ["```", "~~~", "    ", "\t"].iter().any(|it| text.value().contains(it)),
        None => matches!(attr.meta, Meta::NameValue(_)),
    };
    let docs = with_links_to(attrs, owner, &[]);
    if attrs.iter().filter(|attr| attr.is("doc")).any(may_have_code) {
        return quote!(#[cfg_attr(not(doctest), #(#docs),*)]);
    }
    quote!(#(#[#docs])*)
}

/// The docs of a field that is now in a struct, with these `fields`.
pub fn moved(attrs: &[Attribute], owner: &str, fields: &[String]) -> TokenStream {
    let docs = with_links_to(attrs, owner, fields);
    quote!(#(#[#docs])*)
}

/// In links, `Self` becomes `owner`, except before one of `own_members`.
fn with_links_to(attrs: &[Attribute], owner: &str, own_members: &[String]) -> Vec<TokenStream> {
    let mut in_fence = false;
    let relink = |attr: &Attribute| {
        let old = string_value(&attr.meta).map(LitStr::value).unwrap_or_default();
        let lines = old.split_inclusive('\n').map(|line| {
            in_fence ^= ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
            if in_fence { line.to_owned() } else { relinked(line, owner, own_members) }
        });
        let new: String = lines.gather();
        if new == old { attr.meta.to_token_stream() } else { quote!(doc = #new) }
    };
    attrs.iter().filter(|attr| attr.is("doc")).map(relink).to_vec()
}

fn relinked(line: &str, owner: &str, own_members: &[String]) -> String {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let (mut output, mut copied) = (String::new(), 0);
    for (at, word) in line.match_indices("Self") {
        let (before, after) = (&line[..at], &line[at + word.len()..]);
        let member = after.strip_prefix("::").and_then(|rest| rest.split(|c| !is_name(c)).next());
        let is_own = member.is_some_and(|name| own_members.iter().any(|it| it == name));
        // A link may start with a disambiguator such as `fn@`.
        let kind = before.strip_suffix('@').map(|it| it.trim_end_matches(char::is_alphabetic));
        let start = kind.unwrap_or(before);
        let start = start.strip_suffix('`').unwrap_or(start);
        let is_link = ["[", "](", "]: "].iter().any(|opener| start.ends_with(opener));
        let in_code_span = start.matches('`').count() % 2 == 1;
        if is_link && !in_code_span && !is_own && !after.starts_with(is_name) {
            // A macro shares the enum's name.
            let kind = if kind.is_none() && member.is_none() { "type@" } else { "" };
            output.extend([&line[copied..at], kind, owner]);
            copied = at + word.len();
        }
    }
    output + &line[copied..]
}

#[cfg(test)]
mod tests {
    use super::relinked;

    #[test]
    fn self_changes_only_where_it_is_the_target_of_a_link() {
        let relink = |line| relinked(line, "Screen", &["cursor".to_owned()]);
        assert_eq!(relink("[`Self::A`], [Self::B]"), "[`Screen::A`], [Screen::B]");
        assert_eq!(relink("[a](Self::A) [`fn@Self::f`]"), "[a](Screen::A) [`fn@Screen::f`]");
        assert_eq!(relink(" [a]: Self::A"), " [a]: Screen::A");
        assert_eq!(relink("[`Self`]"), "[`type@Screen`]");
        for line in ["Self::A, `Self::A`", "`[Self::A; 2]`", "[Selfish]", "[`Self::cursor`]"] {
            assert_eq!(relink(line), line);
        }
    }
}
