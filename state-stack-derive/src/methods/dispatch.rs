//! The stack's and the enum's methods: a `match` that calls the trait on the right state.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Type, Visibility};

use super::model::{Method, Param, Plan, Role, Source};
use super::shape::with_status;
use crate::syntax::attrs::allows;
use crate::syntax::generics::{Split, explicit_arguments};
use crate::syntax::tokens::{Names, generated, located_at, mention, relocated, text};
use crate::syntax::types::{is_named, peel};

pub fn emit(plan: &Plan) -> TokenStream {
    let offered = || plan.methods.iter().filter(|it| !matches!(it.role, Role::Hook(_)));
    let dispatchers = || offered().map(|method| Dispatcher::new(plan, method));
    let on_stack: Vec<_> = dispatchers().map(|it| it.stack_method()).collect();
    let on_enum: Vec<_> =
        dispatchers().filter(Dispatcher::is_on_enum).map(|it| it.enum_method()).collect();

    let generics = Split::new(&plan.generics);
    let (params, bounds, allows) =
        (generics.params_and(&[]), generics.where_and(&[]), plan.allows());
    let block = |ty: syn::Path, methods: Vec<TokenStream>| {
        (!methods.is_empty()).then(|| quote!(#allows impl #params #ty #bounds { #(#methods)* }))
    };
    let stack = block(plan.target.stack_path(&plan.machine.name), on_stack);
    let the_enum = block(plan.target.path.clone(), on_enum);
    quote!(#stack #the_enum)
}

/// Writes the code for one method of the trait.
pub struct Dispatcher<'a> {
    plan: &'a Plan,
    method: &'a Method,
    private: TokenStream,
    /// The parameters' names, which locals must avoid.
    names: Names,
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

    fn locals<const N: usize>(&self, wanted: [&str; N]) -> [Ident; N] {
        wanted.map(|name| self.names.fresh(name))
    }

    fn is_on_enum(&self) -> bool {
        !self.method.role.is_transition()
            && !self.method.has(Source::Below)
            && !matches!(text(&self.method.name).as_str(), "id" | "name")
    }

    fn enum_method(&self) -> TokenStream {
        let body = self.match_state(&quote!(self), |call| call);
        self.function(|_| true, self.method.output.as_ref().map(ToTokens::to_token_stream), body)
    }

    fn stack_method(&self) -> TokenStream {
        let (method, runtime) = (self.method, &self.plan.target.runtime);
        let status = quote!(#runtime::Status);
        let output = method.output.as_ref();
        let (output, body) = match method.role {
            Role::Transition | Role::Bubble => {
                let output = output.and_then(|ty| with_status(ty, &status));
                let body =
                    if method.role == Role::Bubble { self.bubble() } else { self.transition() };
                // Only a broken method's output has no `Next` in it.
                (output.or(Some(status)), body)
            }
            Role::Visible | Role::All => (output.map(ToTokens::to_token_stream), self.layered()),
            _ => (output.map(|ty| quote!(::core::option::Option<#ty>)), self.top()),
        };
        let [stack] = self.locals(["stack"]);
        let (private, engine) = (
            &self.private,
            if self.borrows_mutably() { quote!(engine_mut) } else { quote!(engine) },
        );
        let body = quote!(let #stack = #private::#engine(self); #body);
        self.function(|param| param.source == Source::Caller, output, body)
    }

    fn borrows_mutably(&self) -> bool {
        self.method.receiver.is_mutable || self.method.role.is_transition()
    }

    fn function(
        &self,
        takes: fn(&Param) -> bool,
        output: Option<TokenStream>,
        body: TokenStream,
    ) -> TokenStream {
        let Method { attrs, cfg, name, generics, receiver, .. } = self.method;
        let mut doc: Vec<_> =
            attrs.iter().filter(|it| it.is("doc")).map(ToTokens::to_token_stream).collect();
        if doc.is_empty() {
            let line = format!(" Calls `{}::{}`.", text(&self.plan.name), text(name));
            doc.push(quote!(#[doc = #line]));
        }
        let kept = attrs.iter().filter(|it| it.is_any(&["must_use", "deprecated", "track_caller"]));
        let allows = allows(attrs);
        // A trait's methods reach any module that has the stack, without the trait being imported.
        let vis = if matches!(self.plan.vis, Visibility::Public(_)) {
            quote!(pub)
        } else {
            quote!(pub(crate))
        };
        let asyncness = self.method.is_async.then(|| quote!(async));
        let (lifetime, mutability) =
            (&receiver.lifetime, self.borrows_mutably().then(|| quote!(mut)));
        let params = self.method.params.iter().filter(|param| takes(param));
        let params = params.map(|Param { cfg, name, ty, .. }| {
            let name = if self.method.is_broken { quote!(_) } else { quote!(#name) };
            quote!(, #cfg #name: #ty)
        });
        let (output, bounds, name) = (output.iter(), &generics.where_clause, generated(name));
        let body = if self.method.is_broken { quote!(::core::unreachable!()) } else { body };
        quote! {
            #(#doc)* #cfg #(#kept)* #allows
            #[inline]
            #vis #asyncness fn #name #generics (&#lifetime #mutability self #(#params)*) #(-> #output)* #bounds {
                #body
            }
        }
    }

    fn transition(&self) -> TokenStream {
        let ([stack, top, next], runtime) =
            (self.locals(["stack", "top", "next"]), &self.plan.target.runtime);
        let (question, context) = (self.question(), self.context());
        let apply = match self.plan.machine.error {
            Some(_) => self.at_output(quote!(#stack.try_apply(#context, #next))),
            None => self.ok(quote!(#stack.apply(#context, #next))),
        };
        let ((pattern, find), finished) =
            (self.find_top(), self.ok(quote!(#runtime::Status::Finished)));
        let arms =
            self.match_state(&quote!(#top), |call| quote!({ let #next = #call #question; #apply }));
        quote!(let ::core::option::Option::Some(#pattern) = #find else { return #finished; }; #arms)
    }

    fn bubble(&self) -> TokenStream {
        let [stack, state, below, step, index, previous] =
            self.locals(["stack", "state", "below", "step", "index", "previous"]);
        let (private, question, context) = (&self.private, self.question(), self.context());
        let below = if self.method.has(Source::Below) { quote!(#below) } else { quote!(_) };
        let arms =
            self.match_state(&quote!(#state), |call| quote!(#call #question.map(#private::step)));
        let apply = match self.plan.machine.error {
            Some(_) => {
                let apply = self.at_output(quote!(#stack.try_apply_at(#index, #context, #step)));
                quote!(#apply.map(::core::option::Option::Some))
            }
            None => self
                .ok(quote!(::core::option::Option::Some(#stack.apply_at(#index, #context, #step)))),
        };
        let (clones, none) = (self.clones(), self.ok(quote!(::core::option::Option::None)));
        quote! {
            let mut #previous = ::core::option::Option::None;
            while let ::core::option::Option::Some(#index) = #stack.bubble(#previous) {
                #clones
                let (#state, #below) = #stack.split_at(#index);
                let #step = #arms;
                if let ::core::option::Option::Some(#step) = #step {
                    return #apply;
                }
                #previous = ::core::option::Option::Some(#index);
            }
            #none
        }
    }

    fn layered(&self) -> TokenStream {
        let [stack, state, below, layer] = self.locals(["stack", "state", "below", "layer"]);
        let (layers, first) = match self.method.role {
            Role::All => (quote!(#stack.all()), quote!(0)),
            _ => (quote!(#stack.visible()), quote!(#stack.first_visible())),
        };
        let (header, find) = match (self.method.has(Source::Below), self.method.receiver.is_mutable)
        {
            (true, _) => (
                quote!(#layer in #layers),
                quote!(let (#state, #below) = #stack.split_at(#layer.index());),
            ),
            (false, true) => {
                let layer = if self.method.has(Source::Layer) { quote!(#layer) } else { quote!(_) };
                (quote!((#layer, #state) in #stack.layers_mut(#first)), TokenStream::new())
            }
            (false, false) => {
                (quote!(#layer in #layers), quote!(let #state = #stack.at(#layer.index());))
            }
        };
        let (clones, call) = (self.clones(), self.call_on_enum(&state));
        let (call, done) = match &self.method.output {
            None => (quote!(#call;), None),
            Some(output) if is_named(output, "Result") => {
                (quote!(#call?;), Some(self.ok(quote!(()))))
            }
            // It may be an alias of `Result`. If not, this gives one clear error where `?` gives three.
            Some(output) => {
                let ([outcome], private) = (self.locals(["outcome"]), &self.private);
                let alias = quote!(<#output as #private::UnitResult>);
                let call =
                    quote!(let #outcome = #call; if #alias::is_err(&#outcome) { return #outcome; });
                (call, Some(quote!(#alias::OK)))
            }
        };
        quote!(for #header { #clones #find #call } #done)
    }

    fn top(&self) -> TokenStream {
        let [top] = self.locals(["top"]);
        let call = self.call_on_enum(&top);
        let (pattern, find) = self.find_top();
        match self.method.output {
            Some(_) => quote!(let #pattern = #find?; ::core::option::Option::Some(#call)),
            None => quote!(if let ::core::option::Option::Some(#pattern) = #find { #call; }),
        }
    }

    /// A pattern for the top state, and an `Option` of what it binds.
    fn find_top(&self) -> (TokenStream, TokenStream) {
        let [stack, top, below] = self.locals(["stack", "top", "below"]);
        let (pattern, find) = match (self.method.has(Source::Below), self.borrows_mutably()) {
            (true, _) => (quote!((#top, #below)), quote!(split_top)),
            (false, true) => (quote!(#top), quote!(top_mut)),
            (false, false) => (quote!(#top), quote!(top)),
        };
        (pattern, quote!(#stack.#find()))
    }

    /// Uses the enum's method if there is one, so that the `match` is written once.
    fn call_on_enum(&self, state: &Ident) -> TokenStream {
        if !self.is_on_enum() {
            return self.match_state(&quote!(#state), |call| call);
        }
        let (machine, name) = (self.plan.target.bare_path(), mention(&self.method.name));
        let (turbofish, arguments, wait) = (self.turbofish(), self.arguments(false), self.wait());
        quote!(#machine::#name #turbofish(#state #arguments) #wait)
    }

    /// A `match` whose arms are `finish` of the call to each state.
    pub fn match_state(
        &self,
        scrutinee: &TokenStream,
        finish: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (plan, [state]) = (self.plan, self.locals(["state"]));
        let machine = plan.target.bare_path();
        let (trait_name, trait_arguments) = (mention(&plan.name), plan.generics.split_for_impl().1);
        let (trait_arguments, name) = (trait_arguments.as_turbofish(), mention(&self.method.name));
        let is_direct = self.is_on_enum() || matches!(self.method.role, Role::Hook(_));
        let (turbofish, arguments, wait) =
            (self.turbofish(), self.arguments(is_direct), self.wait());
        let function = quote!(#trait_name #trait_arguments::#name #turbofish);
        let unbox = if self.borrows_mutably() { quote!(&mut **) } else { quote!(&**) };
        let arms = plan.machine.variants.iter().map(|variant| {
            // A state without an impl is reported at its variant. Every method then gives the very
            // same error, which rustc prints once.
            let place = variant.name.span();
            let (function, state) = (located_at(&function, place), relocated(&state, place));
            let receiver = if variant.is_boxed {
                located_at(quote!(#unbox #state), place)
            } else {
                quote!(#state)
            };
            let (cfg, name) = (&variant.cfg, mention(&variant.name));
            let mut call = proc_macro2::Group::new(
                proc_macro2::Delimiter::Parenthesis,
                quote!(#receiver #arguments),
            );
            call.set_span(state.span());
            let body = finish(quote!(#function #call #wait));
            quote!(#cfg #machine::#name(#state) => #body,)
        });
        let left_out = (!plan.machine.is_valid).then(|| quote!(_ => ::core::unreachable!(),));
        quote!(match #scrutinee { #(#arms)* #left_out })
    }

    /// The arguments after the receiver. If `is_direct`, the function at hand has them all.
    fn arguments(&self, is_direct: bool) -> TokenStream {
        let (private, [layer, below]) = (&self.private, self.locals(["layer", "below"]));
        let arguments =
            self.method.params.iter().map(|Param { source, cfg, name, .. }| match source {
                Source::Layer if !is_direct => quote!(, #cfg #layer),
                Source::Below if !is_direct => quote!(, #cfg #private::below(#below)),
                _ => quote!(, #cfg #name),
            });
        arguments.collect()
    }

    fn clones(&self) -> TokenStream {
        let is_moved = |it: &&Param| {
            it.source == Source::Caller && !matches!(peel(&it.ty), Type::Reference(_))
        };
        let clones =
            self.method.params.iter().filter(is_moved).map(|Param { cfg, name, .. }| {
                let private = &self.private;
                // An argument that is not `Clone` is reported at its name.
                let borrowed = quote_spanned!(name.span()=> &#name);
                quote!(#cfg let #name = #private::clone_argument(#borrowed);)
            });
        clones.collect()
    }

    fn context(&self) -> TokenStream {
        match self.method.params.first().filter(|_| self.plan.machine.context.is_some()) {
            Some(context) => context.name.to_token_stream(),
            None => quote!(&mut ()),
        }
    }

    /// Traces an error that does not convert to the method's return type.
    fn at_output(&self, tokens: TokenStream) -> TokenStream {
        located_at(tokens, self.method.output.span())
    }

    fn turbofish(&self) -> Option<TokenStream> {
        let arguments = explicit_arguments(&self.method.generics);
        (!arguments.is_empty()).then(|| quote!(::<#(#arguments),*>))
    }

    fn wait(&self) -> Option<TokenStream> {
        self.method.is_async.then(|| quote!(.await))
    }

    fn question(&self) -> Option<TokenStream> {
        self.method.is_fallible.then(|| quote!(?))
    }

    fn ok(&self, value: TokenStream) -> TokenStream {
        if self.method.is_fallible { quote!(::core::result::Result::Ok(#value)) } else { value }
    }
}
