//! Runs the stages: parse, check, generate. After an error, [`fallback`] generates instead.

use std::mem;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::Path;

use crate::errors::Errors;
use crate::gather::Gather;
use crate::machine::check::Verdict;
use crate::machine::model::Machine;
use crate::syntax::cfg::Conditions;
use crate::syntax::tokens::{default_runtime, flatten_invisible, word};
use crate::{calls, editor, fallback, machine, methods};

/// Before the options, it says that the attribute has moved already.
const IN_ORDER: &str = "__in_order";

struct Input {
    options: TokenStream,
    item: TokenStream,
    conditions: Conditions,
}

impl Input {
    /// The same attribute once more, if rustc has yet to evaluate conditions in the item. That run
    /// finds any errors again.
    fn again(&self, runtime: &Path, errors: &mut Errors) -> Option<TokenStream> {
        let (options, questions, item) = (&self.options, self.conditions.questions()?, &self.item);
        *errors = Errors::default();
        Some(quote!(#[#runtime::__private::state_machine(#options)] #questions #item))
    }

    /// The same attribute once more, below the macros that must see the enum as written.
    fn after_other_macros(&self, machine: &Machine, errors: &mut Errors) -> Option<TokenStream> {
        let [first, item] = machine::order::macros_to_run_first(machine, self.item.clone())?;
        let (runtime, mark, options) = (machine.runtime(), word(IN_ORDER), &self.options);
        *errors = Errors::default();
        Some(quote!(#first #[#runtime::__private::state_machine(#mark #options)] #item))
    }
}

pub fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let errors = &mut Errors::default();
    let (conditions, item) = Conditions::take_from(flatten_invisible(item));
    let keyword = item.clone().into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if word != "pub" && word != "unsafe" => Some(word),
        _ => None,
    });
    let mut input = Input { options, item, conditions };
    let expansion = match &keyword {
        Some(word) if word == "enum" => on_enum(&mut input, errors),
        Some(word) if word == "trait" => on_trait(&mut input, errors),
        Some(word) if word == "impl" => on_impl(&mut input, errors),
        _ => Err(syn::Error::new_spanned(
            &keyword,
            "`#[state_machine]` goes on the enum that lists the states, or on their trait: \
             remove it here, and give each state a variant in that enum",
        )),
    };
    let expansion = expansion.unwrap_or_else(|error| {
        errors.push(error);
        fallback::unreadable(input.item)
    });
    quote!(#expansion #errors)
}

fn on_enum(input: &mut Input, errors: &mut Errors) -> syn::Result<TokenStream> {
    if let Some(error) = machine::parse::too_many_states(&input.item) {
        errors.push(error);
        return Ok(fallback::too_large(input.item.clone()));
    }
    let mut options = input.options.clone().into_iter().peekable();
    let is_in_order = options.next_if(|first| first.to_string() == IN_ORDER).is_some();
    let (options, item): (TokenStream, _) = (options.gather(), input.item.clone());
    let mut machine =
        machine::parse::machine(options.clone(), item, &mut input.conditions, errors)?;
    if let Some(again) = input.again(&machine.runtime(), errors) {
        return Ok(again);
    }
    if !is_in_order {
        if let Some(again) = input.after_other_macros(&machine, errors) {
            return Ok(again);
        }
    }
    let hints = editor::on_enum(&machine, &options, &input.item);
    machine::resolve::names(&mut machine, errors);
    let items = match machine::check::machine(&machine, errors) {
        Verdict::Usable { max_depth } => {
            let machine = fallback::with_a_start(machine).without_off_states();
            let facts = machine::check::facts(&machine, max_depth);
            let items = machine::emit::machine(&machine, &facts, &machine.summary());
            let errors = fallback::beside_rustcs_errors(mem::take(errors));
            quote!(#items #errors)
        }
        Verdict::Broken => fallback::machine(machine),
    };
    Ok(quote!(#hints #items))
}

/// The first half for a trait. It emits the trait at once, which keeps editors working, and calls
/// the enum's summary macro with the signatures. That calls back into [`dispatch`].
fn on_trait(input: &mut Input, errors: &mut Errors) -> syn::Result<TokenStream> {
    let item = methods::parse::configured_trait(input.item.clone(), &mut input.conditions)?;
    let target = methods::parse::target(input.options.clone(), &item.header.ident, errors);
    let runtime = target.as_ref().map_or_else(default_runtime, |it| it.runtime.clone());
    Ok(match (input.again(&runtime, errors), target) {
        (Some(again), _) => again,
        (None, Some(target)) => {
            let hints = editor::on_trait(&item, &runtime);
            let items = methods::emit::trait_and_summary_call(&item, &target);
            quote!(#hints #items)
        }
        (None, None) => fallback::trait_without_machine(&item),
    })
}

/// The first half for an impl, which goes through the enum's summary macro whole.
fn on_impl(input: &mut Input, errors: &mut Errors) -> syn::Result<TokenStream> {
    let item = calls::configured(input.item.clone(), &mut input.conditions);
    let name = calls::state_name(item.clone())?;
    let target = match input.options.is_empty() {
        true => {
            let fix = "name the enum, as in `#[state_machine(Screen)]`, or remove the attribute";
            errors.add(name, format!("an `impl` is marked only so that it can `call!`: {fix}"));
            None
        }
        false => methods::parse::target(input.options.clone(), &name, errors),
    };
    let Some(target) = target else {
        return Ok(calls::without_machine(fallback::unreadable(item)));
    };
    let (path, runtime, summary_macro) = (&target.path, &target.runtime, target.bare_path());
    let call = || quote!(#summary_macro! { [#runtime::__private::calls] #path; #runtime; #item });
    Ok(input.again(runtime, errors).unwrap_or_else(call))
}

pub fn dispatch(input: TokenStream) -> TokenStream {
    let errors = &mut Errors::default();
    let expansion = match methods::parse::second_half(input) {
        Ok((summary, target, item)) => {
            let plan = methods::check::plan(summary, target, item, errors);
            let (methods, stubs) = (methods::emit::methods(&plan), fallback::methods(&plan));
            quote!(#methods #stubs)
        }
        Err(error) => error.into_compile_error(),
    };
    quote!(#expansion #errors)
}
