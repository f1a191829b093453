//! A `match` that calls the trait on the right state, and the bodies that need no more than that.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;

use crate::gather::Gather;
use crate::methods::model::{Method, Param, Plan, Role, Source};
use crate::summary::Variant;
use crate::syntax::flat::Flat;
use crate::syntax::generics::explicit_arguments;
use crate::syntax::tokens::{Names, located_at, mention, relocated};
use crate::syntax::types::{is_named, peel};

/// Writes the code for one method of the trait.
pub struct Dispatcher<'a> {
    pub plan: &'a Plan,
    pub method: &'a Method,
    pub private: TokenStream,
    /// The parameters' names, which locals must avoid.
    names: Names,
}

/// The pieces of a call to the trait's method, which are the same for every state.
pub struct Call {
    function: Flat,
    state: Ident,
    unbox: TokenStream,
    arguments: TokenStream,
    wait: Option<TokenStream>,
}

impl Call {
    pub fn function_of(&self, variant: &Variant) -> Flat {
        self.function.located_at(variant.name.span())
    }

    pub fn on(&self, variant: &Variant, is_boxed: bool) -> TokenStream {
        let (Self { function, unbox, arguments, wait, .. }, place) = (self, variant.name.span());
        let state = relocated(&self.state, place);
        let receiver =
            if is_boxed { located_at(quote!(#unbox #state), place) } else { quote!(#state) };
        let call = call_at(variant, function, quote!(#receiver #arguments));
        quote!(#call #wait)
    }
}

/// A state without an impl is reported at its variant. Every method then gives the very same error,
/// which rustc prints once.
pub fn call_at(variant: &Variant, function: &Flat, arguments: TokenStream) -> TokenStream {
    let function = function.located_at(variant.name.span());
    let mut parentheses = Group::new(Delimiter::Parenthesis, arguments);
    parentheses.set_span(Span::call_site().located_at(variant.name.span()));
    quote!(#function #parentheses)
}

impl<'a> Dispatcher<'a> {
    pub fn new(plan: &'a Plan, method: &'a Method) -> Self {
        // The stack's method has no such parameter, so the local that fills it in can have its name.
        let is_local = |it: &Param| match it.source {
            Source::Caller => false,
            Source::Layer => it.name == "layer",
            Source::Below => it.name == "below",
        };
        let names = method.params.iter().filter(|it| !is_local(it)).map(|it| &it.name);
        let runtime = &plan.target.runtime;
        Self {
            plan,
            method,
            private: quote!(#runtime::__private),
            names: Names::of(quote!(#(#names)*)),
        }
    }

    pub fn locals<const N: usize>(&self, wanted: [&str; N]) -> [Ident; N] {
        wanted.map(|name| self.names.fresh(name))
    }

    pub fn with_stack(&self, body: &TokenStream) -> TokenStream {
        let ([stack], mutability) = (self.locals(["stack"]), self.method.borrows_mutably());
        let mutability = mutability.then(|| quote!(mut));
        quote!(let #stack = &#mutability self.0.0; #body)
    }

    pub fn layered(&self) -> TokenStream {
        let [stack, state, below, layer] = self.locals(["stack", "state", "below", "layer"]);
        let private = &self.private;
        let first = match self.method.role {
            Role::All => quote!(0),
            _ => quote!(#private::first_visible(#stack)),
        };
        let layers = quote!(#private::layers(#first, #stack));
        let (header, find) = match (self.method.has(Source::Below), self.method.receiver.is_mutable)
        {
            (true, _) => (
                quote!(#layer in #layers),
                quote!(let (#state, #below) = #private::split_at(#stack, #layer.index());),
            ),
            (false, true) => {
                let layer = if self.method.has(Source::Layer) { quote!(#layer) } else { quote!(_) };
                let layers = quote!(#private::layers_mut(#first, #stack));
                (quote!((#layer, #state) in #layers), TokenStream::new())
            }
            (false, false) => (
                quote!(#layer in #layers),
                quote!(let #state = #private::at(#stack, #layer.index());),
            ),
        };
        let (clones, call) = (self.clones(), self.call_on_enum(&state));
        let (call, done) = match &self.method.output {
            None => (quote!(#call;), None),
            Some(output) if is_named(output, "Result") => {
                (quote!(#call?;), Some(self.ok(quote!(()))))
            }
            // It may be an alias of `Result`. If not, this gives one clear error where `?` gives three.
            Some(output) => {
                let [outcome] = self.locals(["outcome"]);
                let alias = quote!(<#output as #private::UnitResult>);
                let call =
                    quote!(let #outcome = #call; if #alias::is_err(&#outcome) { return #outcome; });
                (call, Some(quote!(#alias::OK)))
            }
        };
        quote!(for #header { #clones #find #call } #done)
    }

    pub fn top(&self) -> TokenStream {
        let [top] = self.locals(["top"]);
        let call = self.call_on_enum(&top);
        let (pattern, find) = self.find_top();
        match self.method.value() {
            Some(_) if self.plan.has_scripts() => quote!(let #pattern = #find?; #call),
            Some(_) => quote!(let #pattern = #find?; ::core::option::Option::Some(#call)),
            None => quote!(if let ::core::option::Option::Some(#pattern) = #find { #call; }),
        }
    }

    /// A pattern for the top state, and an `Option` of what it binds.
    pub fn find_top(&self) -> (TokenStream, TokenStream) {
        let [stack, top, below] = self.locals(["stack", "top", "below"]);
        let private = &self.private;
        match (self.method.has(Source::Below), self.method.borrows_mutably()) {
            (true, _) => (quote!((#top, #below)), quote!(#private::split_top(#stack))),
            (false, true) => (quote!(#top), quote!(#private::top_mut(#stack))),
            (false, false) => (quote!(#top), quote!(#stack.top())),
        }
    }

    /// Uses the enum's method if there is one, so that the `match` is written once.
    fn call_on_enum(&self, state: &Ident) -> TokenStream {
        if !self.method.is_on_enum() {
            return self.call_on_each(&quote!(#state), false);
        }
        let (machine, name) = (self.plan.target.bare_path(), mention(&self.method.name));
        let (turbofish, arguments, wait) = (self.turbofish(), self.arguments(false), self.wait());
        quote!(#machine::#name #turbofish(#state #arguments) #wait)
    }

    /// A `match` that calls the trait. If `is_direct`, the function at hand has all the arguments.
    pub fn call_on_each(&self, scrutinee: &TokenStream, is_direct: bool) -> TokenStream {
        let (machine, call) = (self.plan.target.bare_path(), self.call(is_direct));
        let arms = self.plan.implementors().into_iter().map(|variant| {
            let (name, state, call) =
                (mention(&variant.name), &call.state, call.on(variant, variant.is_boxed));
            let call = self.given(call);
            quote!(#machine::#name(#state) => #call,)
        });
        let scripts = self.for_scripts(&|| self.nothing());
        quote!(match #scrutinee { #(#arms)* #scripts })
    }

    /// The arm for every script, if there is one.
    pub fn for_scripts(&self, value: &dyn Fn() -> TokenStream) -> Option<TokenStream> {
        self.plan.has_scripts().then(value).map(|value| quote!(_ => #value,))
    }

    /// What the enum's method gives for a state's `value`.
    pub fn given(&self, value: TokenStream) -> TokenStream {
        match self.plan.may_give_nothing(self.method) {
            true => quote!(::core::option::Option::Some(#value)),
            false => value,
        }
    }

    /// What it gives for a script.
    pub fn nothing(&self) -> TokenStream {
        match &self.method.output {
            None => quote!(()),
            Some(_) if self.plan.may_give_nothing(self.method) => {
                quote!(::core::option::Option::None)
            }
            Some(_) if self.method.role == Role::Top => {
                quote!(::core::panic!("a script has no methods"))
            }
            Some(output) if is_named(output, "Result") => self.ok(quote!(())),
            Some(output) => {
                let private = &self.private;
                quote!(<#output as #private::UnitResult>::OK)
            }
        }
    }

    pub fn call(&self, is_direct: bool) -> Call {
        let (trait_name, name) = (mention(&self.plan.name), mention(&self.method.name));
        let (_, trait_arguments, _) = self.plan.generics.split_for_impl();
        let (trait_arguments, turbofish) = (trait_arguments.as_turbofish(), self.turbofish());
        Call {
            function: Flat::of(quote!(#trait_name #trait_arguments::#name #turbofish)),
            state: self.names.fresh("state"),
            unbox: if self.method.borrows_mutably() { quote!(&mut **) } else { quote!(&**) },
            arguments: self.arguments(is_direct),
            wait: self.wait(),
        }
    }

    /// The arguments after the receiver.
    pub fn arguments(&self, is_direct: bool) -> TokenStream {
        let (private, [layer, below]) = (&self.private, self.locals(["layer", "below"]));
        let arguments = self.method.params.iter().map(|Param { source, name, .. }| match source {
            Source::Layer if !is_direct => quote!(, #layer),
            Source::Below if !is_direct => quote!(, #private::below(#below)),
            _ => quote!(, #name),
        });
        arguments.gather()
    }

    pub fn clones(&self) -> TokenStream {
        let is_moved = |it: &&Param| {
            it.source == Source::Caller && !matches!(peel(&it.ty), Type::Reference(_))
        };
        let clones = self.method.params.iter().filter(is_moved).map(|Param { name, .. }| {
            let private = &self.private;
            // An argument that is not `Clone` is reported at its name.
            let borrowed = quote_spanned!(name.span()=> &#name);
            quote!(let #name = #private::clone_argument(#borrowed);)
        });
        clones.gather()
    }

    fn turbofish(&self) -> Option<TokenStream> {
        let arguments = explicit_arguments(&self.method.generics);
        // Those of a hook are its context's, and follow from that.
        (!arguments.is_empty() && !matches!(self.method.role, Role::Hook(_)))
            .then(|| quote!(::<#(#arguments),*>))
    }

    fn wait(&self) -> Option<TokenStream> {
        self.method.is_async.then(|| quote!(.await))
    }

    pub fn ok(&self, value: TokenStream) -> TokenStream {
        if self.method.is_fallible { quote!(::core::result::Result::Ok(#value)) } else { value }
    }
}
