//! The rules for the signature of a method that calls, and of a script's `run`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    Error, FnArg, GenericParam, Generics, PatType, ReceiverKind, ReturnType, Signature, Type,
};

use crate::calls::marked::{Marked, is_off};
use crate::gather::Gather;
use crate::syntax::generics;
use crate::syntax::tokens::{Names, pretty};
use crate::syntax::types::{behind_mut, is_named, type_arguments};

pub struct Shape {
    pub context: Option<PatType>,
    pub below: Option<PatType>,
    pub others: Vec<PatType>,
    /// Without the parameters of the state and the machine.
    pub generics: Generics,
    /// `Next<Self>`, or an `Option` of it.
    pub next: Type,
    pub bubbles: bool,
    pub is_fallible: bool,
}

impl Shape {
    pub fn of(sig: &Signature, marked: &Marked) -> syn::Result<Self> {
        let (name, machine) = (&sig.ident, &marked.machine);
        let context = machine.context.as_ref().map(|ty| format!(", cx: &mut {}", pretty(ty)));
        let rest = if marked.is_script() { "" } else { ", .." };
        let expected =
            format!("`fn {name}(&mut self{}{rest}) -> Next<Self>`", context.unwrap_or_default());
        let unfit = || match marked.is_script() {
            true => Error::new_spanned(
                name,
                format!(
                    "the stack runs a script as {expected}, perhaps with `#[below]`: give `run` that signature"
                ),
            ),
            false => Error::new_spanned(
                name,
                format!("only a transition method can wait for a `call!`: expected {expected}"),
            ),
        };
        let ReturnType::Type(_, output) = &sig.output else { return Err(unfit()) };
        let holds_next = |ty: &Type| {
            is_named(ty, "Next")
                || (is_named(ty, "Option") && type_arguments(ty).any(|it| is_named(it, "Next")))
        };
        let is_fallible = !holds_next(output);
        let next = if is_fallible {
            type_arguments(output).next().filter(|it| holds_next(it))
        } else {
            Some(&**output)
        };
        let next = next.ok_or_else(unfit)?.clone();
        if !matches!(sig.receiver().map(|it| &it.kind), Some(ReceiverKind::Reference(..))) {
            return Err(unfit());
        }

        let generics = marked.own_generics(&sig.generics);
        let bubbles = is_named(&next, "Option");
        let mut shape = Self {
            context: None,
            below: None,
            others: Vec::new(),
            generics,
            next,
            bubbles,
            is_fallible,
        };
        for (index, input) in sig.inputs.iter().enumerate() {
            match input {
                FnArg::Typed(param) if is_off(&param.attrs) => {}
                FnArg::Typed(param) if is_named(&param.ty, "Below") => {
                    shape.below = Some(param.clone())
                }
                FnArg::Typed(param) if index == 1 && machine.context.is_some() => {
                    shape.context = Some(param.clone())
                }
                FnArg::Typed(param) => shape.others.push(param.clone()),
                FnArg::Receiver(_) => {}
            }
        }
        if shape.context_type().is_some() != machine.context.is_some()
            || (marked.is_script() && (bubbles || !shape.others.is_empty()))
        {
            return Err(unfit());
        }
        shape.has_no_parameters_of_its_own()?;
        shape.fits_any_host_call(sig, marked)?;
        Ok(shape)
    }

    pub fn context_type(&self) -> Option<&Type> {
        behind_mut(&self.context.as_ref()?.ty)
    }

    fn has_no_parameters_of_its_own(&self) -> syn::Result<()> {
        let in_context = Names::of(self.context_type());
        let is_own = |it: &&GenericParam| {
            !matches!(it, GenericParam::Lifetime(_)) && !in_context.contains(&generics::name(it))
        };
        let named = self.generics.params.iter().filter(is_own).map(ToTokens::to_token_stream);
        let unnamed = self
            .others
            .iter()
            .filter(|it| Names::of(&it.ty).contains("impl"))
            .map(|it| it.ty.to_token_stream());
        let message = "the rest of this method runs in a later call, which would not know this type: use a concrete one";
        named
            .chain(unnamed)
            .to_vec()
            .first()
            .map_or(Ok(()), |at| Err(Error::new_spanned(at, message)))
    }

    /// The rest of a method runs in whichever call of the host pops the called state.
    fn fits_any_host_call(&self, sig: &Signature, marked: &Marked) -> syn::Result<()> {
        let (at, verb, option) = match (&sig.asyncness, &sig.output) {
            (Some(token), _) if !marked.may_await() => (quote!(#token), "await", "async"),
            (_, ReturnType::Type(_, ty))
                if marked.is_script() && self.is_fallible && !marked.may_fail() =>
            {
                (quote!(#ty), "fail", "error = Type")
            }
            _ => return Ok(()),
        };
        let message = match marked.runs_at_the_start() {
            true => format!(
                "`{}` can run in the stack's `new`, which cannot {verb}: do that in a script that an ordinary state calls",
                marked.state_name()
            ),
            false => format!(
                "this goes on in a later call of the stack, which must be able to {verb}: add `{option}` to the `#[state_machine(..)]` of `{}`",
                marked.machine.name
            ),
        };
        Err(Error::new_spanned(at, message))
    }

    /// A `Next` as the method returns it.
    pub fn returning(&self, mut next: TokenStream) -> TokenStream {
        if self.bubbles {
            next = quote!(__rt::Some(#next));
        }
        if self.is_fallible { quote!(__rt::Ok(#next)) } else { next }
    }
}
