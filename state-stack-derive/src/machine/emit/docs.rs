//! Doc comments for generated items.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Visibility;

use crate::gather::Gather;
use crate::machine::model::{Derive, LinkKind, Machine, State};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::docs::only_in_rustdoc;
use crate::syntax::tokens::{pretty, text};

/// One `///` line.
pub(super) fn line(text: &str) -> TokenStream {
    let text = format!(" {text}");
    quote!(#[doc = #text])
}

/// The same, on an item whose `derives` could take it for the user's.
pub(super) fn line_unseen_by(derives: &[Derive], text: &str) -> TokenStream {
    match derives.iter().any(Derive::is_foreign) {
        true => only_in_rustdoc(&[text.to_owned()], false),
        false => line(text),
    }
}

/// A link to a type. The `type@` is needed because a macro shares the enum's name.
pub(super) fn link(name: &Ident) -> String {
    if is_raw(name) { format!("`{}`", text(name)) } else { format!("[`type@{name}`]") }
}

/// rustdoc would take the `#` for the start of an anchor.
fn is_raw(name: &Ident) -> bool {
    name.to_string().starts_with("r#")
}

/// Each state's edges and result, for the enum's docs.
pub(super) fn table(machine: &Machine) -> TokenStream {
    let links = machine.states.iter().map(state_link).to_vec();
    let rows = machine.states.iter().zip(&links).map(|(state, link)| {
        let options = &state.options;
        let flags = [
            &options.initial,
            &options.overlay,
            &options.interrupt,
            &options.transient,
            &options.script,
        ];
        let mut flags: String =
            flags.into_iter().flatten().map(|flag| format!(", {flag}")).gather();
        flags.extend(
            options
                .over
                .iter()
                .filter_map(|it| Some(format!(" over {}", links[it.target?])))
                .to_vec(),
        );
        flags.extend(
            options.at_most.iter().map(|limit| format!(", at most {}", limit.count)).to_vec(),
        );
        let edges = LinkKind::ALL.into_iter().filter_map(|kind| {
            let of_kind = state.links().filter(|(link, _)| link.kind == kind);
            let paths = state.paths().filter(|(path, _)| path.kind == kind).map(|(_, targets)| {
                targets.iter().map(|&it| links[it].as_str()).to_vec().join(" > ")
            });
            let targets = of_kind.map(|(_, it)| links[it].clone()).chain(paths).to_vec();
            (!targets.is_empty()).then(|| format!("{} {}", kind.option(), targets.join(", ")))
        });
        let edges = edges.to_vec().join("; ");
        let returns = options.returns.iter().map(|it| format!("`{}`", pretty(&it.value)));
        let receives =
            options.receives.iter().map(|it| format!("receives `{}`", pretty(&it.value)));
        let result = returns.chain(receives).to_vec().join("; ");
        format!("| {link}{flags} | {edges} | {} |", result.replace('|', "\\|"))
    });
    let head = ["| State | Edges | Result |", "|---|---|---|"].map(str::to_owned);
    let lines = head.into_iter().chain(rows).to_vec();
    let has_docs = machine.attrs.iter().any(|attr| attr.is("doc"));
    only_in_rustdoc(&lines, has_docs || !matches!(machine.vis, Visibility::Public(_)))
}

fn state_link(state: &State) -> String {
    if !is_raw(&state.name) { format!("[`{state}`](Self::{state})") } else { format!("`{state}`") }
}
