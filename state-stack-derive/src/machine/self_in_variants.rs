//! `Self` in a variant means the enum, and must go on meaning it in generated items.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parse;
use syn::{Attribute, Expr, Meta};

use crate::machine::model::{Machine, State};
use crate::syntax::self_type::{replace_self_type, rewrite_in_scope};
use crate::syntax::serde_paths::edit_code;
use crate::syntax::tokens::{Names, is_punct, mention, text};

/// These come from traits that both the enum and a state may have.
const CONSTRUCTORS: &[&str] = &["default", "from", "from_iter", "from_str", "try_from"];

pub fn name_the_enum_in<T: Parse + ToTokens>(syntax: &mut T, machine: &Machine) {
    if Names::of(&*syntax).contains("Self") {
        if let Ok(new) = syn::parse2(replace_self_type(&*syntax, &enum_path(machine))) {
            *syntax = new;
        }
    }
}

pub fn name_the_enum_for_serde(attribute: &mut Attribute, machine: &Machine) {
    let Meta::List(list) = &mut attribute.meta else { return };
    if list.path.is_ident("serde") {
        let path = enum_path(machine);
        list.tokens = edit_code(list.tokens.clone(), &|code| replace_self_type(code, &path));
    }
}

fn enum_path(machine: &Machine) -> TokenStream {
    let (name, arguments) = (&machine.name, machine.generics.split_for_impl().1);
    let turbofish = arguments.as_turbofish();
    quote!(#name #turbofish)
}

/// The value of `cancel`, for an impl on the state. There `Self::NAME` is the state's if it has
/// one, and otherwise the enum's.
pub fn cancel_value(value: &Expr, state: &State, machine: &Machine) -> TokenStream {
    let names = Names::of(value);
    if !names.contains("Self") {
        return value.to_token_stream();
    }
    let result = Names::of(state.options.returns.as_ref().map(|it| &it.value));
    let builds_the_enum = result.contains(&text(&machine.name)) && !names.contains("into");
    let the_enum = enum_path(machine);
    let member = |name: &Ident, has_turbofish: bool| {
        let is_constructor = CONSTRUCTORS.iter().any(|it| name == it);
        if machine.states.iter().any(|it| it.name == *name) || (is_constructor && builds_the_enum) {
            return Some(quote!(#the_enum::#name));
        }
        let can_probe = !is_constructor && !has_turbofish && machine.generics.params.is_empty();
        can_probe.then(|| of_the_state_or_the_enum(name, &the_enum))
    };
    rewrite_in_scope(value, &|run| {
        let (mut output, mut rest) = (TokenStream::new(), run.as_slice());
        while let [first, others @ ..] = rest {
            let new = match rest {
                [TokenTree::Ident(word), colon, _, TokenTree::Ident(name), after @ ..]
                    if word == "Self" && is_punct(colon, ':') =>
                {
                    member(name, after.first().is_some_and(|it| is_punct(it, ':'))).zip(Some(after))
                }
                _ => None,
            };
            let (tokens, after) = new.unwrap_or((first.to_token_stream(), others));
            output.extend(tokens);
            rest = after;
        }
        output
    })
}

/// An inherent item wins over that of a trait, so a trait can stand in for one that is missing. The
/// state gets that trait only if the enum has the item, since it would clash with one of the user's.
fn of_the_state_or_the_enum(name: &Ident, the_enum: &TokenStream) -> TokenStream {
    let declared = mention(name);
    let stand_in = quote!(trait __Lacks { const #declared: __rt::NoSuchItem = __rt::NoSuchItem; });
    let of_the_enum = quote!({ #stand_in impl<__T> __Lacks for __T {} #the_enum::#name });
    quote!(({
        use __rt::OrOnTheEnum as _;
        const __ON_THE_ENUM: bool = __rt::item_exists(|| #of_the_enum);
        ({ #stand_in impl<__T: __rt::If<__ON_THE_ENUM>> __Lacks for __T {} Self::#name })
            .or_on_the_enum(#of_the_enum)
    }))
}
