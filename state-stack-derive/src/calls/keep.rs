//! Decides what each call keeps, and refuses what it cannot.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Error;

use crate::calls::lower::Lowering;
use crate::calls::site::{Site, identity, normal_form};
use crate::calls::tree::Tree;
use crate::calls::variables::{Origin, Variable};
use crate::calls::walk::Walker;
use crate::syntax::generics::{self, foreign_lifetimes};
use crate::syntax::tokens::{Names, is_punct, pretty};
use crate::syntax::types::{elides_a_lifetime, is_built_in};

const NO_BORROWS: &str =
    "a borrow cannot wait: keep a copy that owns its data, or borrow again after the call";

pub struct Method {
    pub tree: Tree,
    pub walker: Walker,
    /// For each point, the variables that go on from there, by name. `None` where they cannot.
    pub carried: Vec<Option<Vec<usize>>>,
    /// For each variable, whether it is carried from where another has its name.
    pub is_hidden: Vec<bool>,
    /// For each call, what a save knows it by.
    pub identities: Vec<String>,
}

impl Method {
    pub fn of(
        lowering: Lowering,
        name: &str,
        own: &syn::Generics,
        body: &TokenStream,
    ) -> syn::Result<Self> {
        let Lowering { mut walker, tree, marked, .. } = lowering;
        if let Some(error) = walker.error.take() {
            return Err(error);
        }
        if let Some(token) = find_static(body.clone()).filter(|_| !tree.sites.is_empty()) {
            return Err(Error::new_spanned(
                token,
                "each part of a method that calls would get its own copy of this `static`: move it out of the method",
            ));
        }
        let variables = &walker.variables;
        let [mut read, used] =
            [false, true].map(|it| walker.flow.needed(variables.len(), tree.points.len(), it));
        read.iter_mut().for_each(|ids| ids.retain(|&id| !variables[id].is_lent()));
        let is_unclear = |id: &&usize| variables[**id].ty.is_none() && variables[**id].is_vague;

        let mut is_kept = vec![false; variables.len()];
        for site in &tree.sites {
            for &id in &read[site.point] {
                if !std::mem::replace(&mut is_kept[id], true) {
                    can_be_kept(&variables[id], &marked.generics, own)?;
                }
            }
            if let Some(&id) = used[site.point].iter().find(is_unclear) {
                return Err(needs_a_type(&variables[id], "is assigned"));
            }
            drops_no_guard(variables, tree.points[site.point].scope, &read[site.point])?;
        }
        if let Some((mac, id)) = tree.possible_shadows.iter().find(|(_, id)| is_kept[*id]) {
            let message = format!(
                "a `call!` keeps `{}`, and this macro might declare another unseen: put it in braces of its own",
                variables[*id].text
            );
            return Err(Error::new_spanned(mac, message));
        }

        let (mut carried, mut is_hidden) = (Vec::new(), vec![false; variables.len()]);
        for (index, mut ids) in read.into_iter().enumerate() {
            let can_be_stored = |id: &usize| is_kept[*id] || is_a_plain_temporary(&variables[*id]);
            if !ids.iter().all(can_be_stored) || used[index].iter().any(|id| is_unclear(&id)) {
                carried.push(None);
                continue;
            }
            sort_by_name(&mut ids, variables);
            for &id in &ids {
                is_hidden[id] |=
                    walker.find(&variables[id].text, tree.points[index].scope) != Some(id);
            }
            carried.push(Some(ids));
        }
        let mut method = Self { tree, walker, carried, is_hidden, identities: Vec::new() };
        method.identify_calls(name, body)?;
        Ok(method)
    }

    pub fn carried(&self, point: usize) -> &[usize] {
        self.carried[point].as_deref().unwrap_or_default()
    }

    fn identify_calls(&mut self, name: &str, body: &TokenStream) -> syn::Result<()> {
        let mut whole_method = None;
        for (index, site) in self.tree.sites.iter().enumerate() {
            let twins_in = |sites: &[Site]| sites.iter().filter(|it| it.key == site.key).count();
            let (before, after) =
                (twins_in(&self.tree.sites[..index]), twins_in(&self.tree.sites[index + 1..]));
            if let (Some(label), 1..) = (&site.label, before) {
                return Err(Error::new_spanned(
                    label,
                    "another call in this method has this label, and a save could not tell them apart: rename one",
                ));
            }
            let mut parts = vec![site.key.clone()];
            for variable in self.carried(site.point).iter().map(|&id| &self.walker.variables[id]) {
                let ty = variable.ty.as_ref().map(|it| &it.spelled).to_token_stream();
                parts.push(format!("{}: {}", stored_name(variable), normal_form(ty, false)));
            }
            // Only their order tells twins apart, and any edit may have changed that.
            if before + after > 0 {
                let whole = whole_method
                    .get_or_insert_with(|| identity("", &[normal_form(body.clone(), false)]));
                parts.push(format!("{before}{whole}"));
            }
            self.identities.push(identity(name, &parts));
        }
        Ok(())
    }
}

fn stored_name(variable: &Variable) -> &str {
    variable.purpose.as_deref().unwrap_or(&variable.text)
}

/// An insertion sort, since the standard one is slow to compile. Namesakes stay in their order.
fn sort_by_name(ids: &mut [usize], variables: &[Variable]) {
    for next in 1..ids.len() {
        let place = ids[..next].partition_point(|&id| {
            stored_name(&variables[id]) <= stored_name(&variables[ids[next]])
        });
        ids[place..=next].rotate_right(1);
    }
}

fn is_a_plain_temporary(variable: &Variable) -> bool {
    let is_plain = |ty: &syn::Type| is_built_in(ty) && !elides_a_lifetime(ty.to_token_stream());
    variable.purpose.is_some()
        && variable.ty.as_ref().is_some_and(|it| it.is_result || is_plain(&it.spelled))
}

fn needs_a_type(variable: &Variable, usage: &str) -> Error {
    let (name, mutability) =
        (&variable.text, if variable.mutability.is_some() { "mut " } else { "" });
    let message = format!(
        "`{name}` {usage} after a `call!`, so its type must be known: write `let {mutability}{name}: Type = ..` before the call"
    );
    Error::new_spanned(&variable.name, message)
}

fn can_be_kept(
    variable: &Variable,
    shared: &syn::Generics,
    own: &syn::Generics,
) -> syn::Result<()> {
    let Some(ty) = &variable.ty else {
        let message = format!("`{}` is read after a `call!`, and {NO_BORROWS}", variable.text);
        return Err(match variable.is_a_borrow {
            true => Error::new_spanned(&variable.name, message),
            false => needs_a_type(variable, "is read"),
        });
    };
    if ty.is_result {
        return Ok(());
    }
    let (names, spelled) = (Names::of(&ty.tokens), pretty(&ty.spelled));
    let borrows =
        elides_a_lifetime(ty.tokens.clone()) || !foreign_lifetimes(&ty.tokens, shared).is_empty();
    let problem = if borrows {
        NO_BORROWS
    } else if names.contains("_") {
        "the whole type must be written out: fill in the `_`"
    } else if own.params.iter().any(|param| names.contains(&generics::name(param))) {
        "the stack cannot hold a type that the context chooses: keep a concrete one"
    } else {
        return Ok(());
    };
    let name = if variable.purpose.is_some() { "this" } else { &format!("`{}`", variable.text) };
    Err(Error::new_spanned(
        &variable.name,
        format!("{name} is a `{spelled}` that is read after a `call!`, and {problem}"),
    ))
}

fn drops_no_guard(
    variables: &[Variable],
    mut scope: Option<usize>,
    kept: &[usize],
) -> syn::Result<()> {
    while let Some(id) = scope {
        let Variable { name, text, origin, previous, .. } = &variables[id];
        if *origin == Origin::Guard && !kept.contains(&id) {
            let message = format!(
                "`{text}` would be dropped at the next `call!`, and not at the end of its block: end its block before the call, or write `_` if it need not last"
            );
            return Err(Error::new_spanned(name, message));
        }
        scope = *previous;
    }
    Ok(())
}

fn find_static(tokens: TokenStream) -> Option<TokenTree> {
    let mut is_a_lifetime = false;
    for token in tokens {
        let found = match &token {
            TokenTree::Group(group) => find_static(group.stream()),
            TokenTree::Ident(word) if word == "static" && !is_a_lifetime => Some(token.clone()),
            _ => None,
        };
        if found.is_some() {
            return found;
        }
        is_a_lifetime = is_punct(&token, '\'');
    }
    None
}
