//! The items for a marked impl: the impl itself, its frame, and the way back in from the stack.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Error, FnArg, ImplItem, ItemImpl};

use crate::calls::keep::Method;
use crate::calls::lower::Lowering;
use crate::calls::marked::{Marked, header_and_items, is_off};
use crate::calls::signature::Shape;
use crate::calls::site::{Written, find_call, starts_a_call};
use crate::calls::slice::{Slicer, local};
use crate::editor;
use crate::gather::Gather;
use crate::methods::context::open_context;
use crate::methods::model::{Function, Item, without_arguments};
use crate::syntax::attrs::{AttributeExt, allows};
use crate::syntax::generics::Split;
use crate::syntax::self_type::replace_self_type;
use crate::syntax::tokens::{Names, located_at, parenthesize_fragments, rewrite, text};
use crate::syntax::types::as_referent;

pub fn second_half(input: TokenStream) -> TokenStream {
    let marked = match Marked::parse.parse2(input) {
        Ok(marked) => marked,
        Err(error) => return error.into_compile_error(),
    };
    let error = marked.check().err().map(Error::into_compile_error);
    if marked.machine.has_errors {
        return with_stubs(&marked.header, &marked.items);
    }
    let mut emitter = Emitter::new(&marked);
    let the_impl = match error {
        None if marked.is_script() && marked.header.trait_.is_some() => {
            with_stubs(&marked.header, &marked.items)
        }
        None => with_bodies(&marked.header, &marked.items, &mut |function| emitter.body(function)),
        Some(_) => with_stubs(&marked.header, &marked.items),
    };
    let (runtime, plumbing) = (
        &marked.target.runtime,
        marked.caller().filter(|_| error.is_none()).map(|_| emitter.plumbing()),
    );
    let errors = &emitter.errors;
    quote! {
        const _: () = {
            use #runtime::__private as __rt;
            #the_impl #plumbing #error #errors
        };
    }
}

pub fn without_machine(item: TokenStream) -> TokenStream {
    header_and_items(item).map(|(header, items)| with_stubs(&header, &items)).unwrap_or_default()
}

/// After an error that leaves nothing to say of its calls.
fn with_stubs(header: &ItemImpl, items: &[Item]) -> TokenStream {
    let stub = |function: &Function| {
        find_call(function.body.clone().into()).map(|_| quote!({ ::core::unreachable!() }))
    };
    let stubs = with_bodies(header, items, &mut |function| stub(function));
    quote!(#[allow(unused)] #stubs)
}

/// The impl without its marks, and with the bodies that `body_for` gives in place of the user's.
fn with_bodies(
    header: &ItemImpl,
    items: &[Item],
    body_for: &mut dyn FnMut(&Function) -> Option<TokenStream>,
) -> TokenStream {
    let mut header = header.clone();
    for item in items {
        header.items.push(ImplItem::Verbatim(match item {
            Item::Other(tokens) => tokens.clone(),
            Item::Method(function) if is_off(&function.attrs) => continue,
            Item::Method(function) => {
                let (Function { attrs, vis, body, .. }, mut sig) = (&**function, function.sig.clone());
                for input in &mut sig.inputs {
                    if let FnArg::Typed(param) = input {
                        param.attrs.retain(|attr| !attr.is("below"));
                    }
                }
                // The stack dictates this signature, as a trait would.
                let is_run = header.trait_.is_none() && sig.ident == "run";
                let dictated = is_run.then(|| quote!(#[allow(clippy::unused_self, clippy::needless_pass_by_value, clippy::needless_pass_by_ref_mut)]));
                let body = body_for(function).unwrap_or_else(|| body.to_token_stream());
                quote!(#(#attrs)* #dictated #vis #sig #body)
            }
        }));
    }
    header.into_token_stream()
}

/// A variant of the frame.
struct Waiting {
    name: Ident,
    identity: String,
    callee: Literal,
    types: Vec<TokenStream>,
}

struct Emitter<'a> {
    marked: &'a Marked,
    generics: Split,
    frame: Ident,
    after_calls: Ident,
    calls: Vec<Waiting>,
    /// The functions that go on from a call: as the trait declares them, and with their bodies.
    declared: TokenStream,
    defined: TokenStream,
    /// The arms that lead to those, and to a script's `run`.
    arms: TokenStream,
    context: Option<(syn::Type, Split)>,
    has_run: bool,
    errors: TokenStream,
}

impl<'a> Emitter<'a> {
    fn new(marked: &'a Marked) -> Self {
        let [declared, defined, arms, errors] = Default::default();
        let name = |suffix| format_ident!("__{}{suffix}", marked.state_name());
        let (generics, frame, after_calls) =
            (Split::new(&marked.generics), name("Frame"), name("AfterCalls"));
        Self {
            marked,
            generics,
            frame,
            after_calls,
            calls: Vec::new(),
            declared,
            defined,
            arms,
            context: None,
            has_run: false,
            errors,
        }
    }

    fn frame_type(&self) -> TokenStream {
        let (name, arguments) = (&self.frame, self.generics.arguments_and(&[]));
        quote!(#name #arguments)
    }

    fn error_type(&self) -> TokenStream {
        let machine = &self.marked.target.path;
        if self.marked.may_fail() {
            quote!(__rt::ErrorOf<#machine>)
        } else {
            quote!(__rt::Infallible)
        }
    }

    /// The new body of a method, if it needs one.
    fn body(&mut self, function: &Function) -> Option<TokenStream> {
        let (is_run, call) = (
            self.marked.is_script() && function.sig.ident == "run",
            find_call(function.body.clone().into()),
        );
        self.has_run |= is_run;
        let outcome = match call {
            None if !is_run => return None,
            Some(call) if self.marked.is_script() && !is_run => Err(Error::new_spanned(
                call,
                "of a script's methods only `run` can wait: move this there, or into another script, which `run` calls",
            )),
            _ => self.transform(function),
        };
        outcome.unwrap_or_else(|error| {
            let error = error.into_compile_error();
            self.errors.extend(error.clone());
            Some(self.untransformed(function.body.clone().into(), &error))
        })
    }

    /// The body as it is, for rustc and editors to check, with a value of the right type for each call.
    /// Where that is unknown the error stands once more, which rustc prints once and lets fit anywhere.
    fn untransformed(&self, body: TokenStream, error: &TokenStream) -> TokenStream {
        rewrite(body, &|tokens| {
            let (mut all, mut index) = (Vec::new(), 0);
            while let Some(token) = tokens.get(index) {
                let (Some(TokenTree::Group(inside)), true) =
                    (tokens.get(index + 2), starts_a_call(&tokens[index..]))
                else {
                    all.push(token.clone());
                    index += 1;
                    continue;
                };
                if matches!(&all[..], [.., TokenTree::Ident(name), _, _] if name == "state_stack") {
                    all.truncate(all.len() - 3);
                }
                let value = match Written::parse(inside.stream(), token, self.marked) {
                    Ok(Written { state, callee, .. }) => {
                        let (machine, position) =
                            (&self.marked.target.path, Literal::usize_unsuffixed(callee));
                        quote!((#state, __rt::never::<__rt::ResultOf<#machine, #position>>()).1)
                    }
                    Err(_) => quote!((#error)),
                };
                all.extend(value.into_iter().to_vec());
                index += 3;
            }
            TokenStream::from_iter(all)
        })
    }

    fn transform(&mut self, function: &Function) -> syn::Result<Option<TokenStream>> {
        let (marked, sig, body) = (self.marked, &function.sig, function.body.to_token_stream());
        let (shape, names, name) =
            (Shape::of(sig, marked)?, Names::of(quote!(#sig #body)), text(&sig.ident));
        let body = if names.has_marker { editor::parsing_as_typed(body)? } else { body };
        let mut block = syn::parse2(if names.has_fragments {
            parenthesize_fragments(body.clone())
        } else {
            body.clone()
        })?;
        let jumps = names.fresh("At");
        let method = Method::of(
            Lowering::of(marked, &shape, &mut block, names),
            &name,
            &shape.generics,
            &body,
        )?;

        let calls = self.variants(&name, &method);
        let (frame, names) = (&self.frame, calls.iter().map(|it| &it.name).to_vec());
        let frames = names.iter().map(|name| quote!(#frame::#name)).to_vec();
        let mut slicer = Slicer::new(marked, &method, &shape, &frames, &jumps);
        let [whole, rest] = slicer.bodies();
        if let Some(question) = slicer.question.filter(|_| shape.is_fallible && !marked.may_fail())
        {
            let message = format!(
                "this may fail in a later call of the stack, which must be able to return the error: add `error = Type` to the `#[state_machine(..)]` of `{}`",
                marked.machine.name
            );
            return Err(Error::new(question, message));
        }

        if let (None, Some(written), Some(declared)) =
            (&self.context, shape.context_type(), &marked.machine.context)
        {
            self.context = open_context(written, &shape.generics, declared);
        }
        let cx = shape.context.as_ref().map(|_| quote!(, cx));
        if marked.is_script() {
            let (run, below) =
                (&sig.ident, shape.below.as_ref().map(|_| quote!(, __rt::below(below))));
            let state = &marked.header.self_ty;
            self.add_arm(
                quote!(__rt::None),
                quote!(<#state>::#run(state #cx #below)),
                function,
                &shape,
            );
        }
        if calls.is_empty() {
            return Ok(None);
        }
        let after_call = self.add_function(function, &shape, rest);
        let (pattern, owner, arguments) = (
            quote!(__rt::Some(frame @ (#(Self::#names(..))|*))),
            &self.after_calls,
            self.generics.arguments_and(&[]),
        );
        self.add_arm(
            pattern,
            quote!(<_ as #owner #arguments>::#after_call(state #cx, frame, result, below)),
            function,
            &shape,
        );
        self.calls.extend(calls);
        let mut whole = proc_macro2::Group::new(proc_macro2::Delimiter::Brace, whole);
        whole.set_span(function.body.span());
        Ok(Some(whole.into_token_stream()))
    }

    fn variants(&self, method_name: &str, method: &Method) -> Vec<Waiting> {
        let capital = |word: &str| {
            word.chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(word.chars().skip(1))
                .gather::<String>()
        };
        let stem: String = method_name.split('_').map(capital).gather();
        let mut variants = Vec::new();
        for (site, identity) in method.tree.sites.iter().zip(&method.identities) {
            let state = self.marked.header.self_ty.to_token_stream();
            let types = method
                .carried(site.point)
                .iter()
                .filter_map(|&id| method.walker.variables[id].ty.as_ref());
            variants.push(Waiting {
                name: format_ident!("In{stem}{}", self.calls.len() + variants.len() + 1),
                identity: identity.clone(),
                callee: Literal::usize_unsuffixed(site.callee),
                types: types.map(|ty| replace_self_type(&ty.tokens, &state)).to_vec(),
            });
        }
        variants
    }

    /// Adds the function that goes on from the calls of a method, and returns its name.
    fn add_function(&mut self, function: &Function, shape: &Shape, body: TokenStream) -> Ident {
        let (Function { sig, attrs, .. }, machine) = (function, &self.marked.target.path);
        let (name, asyncness, receiver) =
            (format_ident!("{}_after_call", text(&sig.ident)), &sig.asyncness, sig.receiver());
        let (generics, bounds, next) = (&shape.generics, &shape.generics.where_clause, &shape.next);
        let [cx, frame, result, below] = ["cx", "frame", "result", "below"].map(local);
        let (context, frame_type, error) =
            (shape.context.iter().map(|it| &it.ty).to_vec(), self.frame_type(), self.error_type());
        // With the place of the user's type, a mismatch is the same error as in the method.
        let output = if shape.is_fallible {
            let place =
                if let syn::ReturnType::Type(_, ty) = &sig.output { ty.span() } else { sig.span() };
            located_at(quote!(::core::result::Result<#next, #error>), place)
        } else {
            quote!(#next)
        };
        let signature = |mutability: Option<TokenStream>| {
            quote! {
                #asyncness fn #name #generics(
                    #receiver,
                    #(#cx: #context,)*
                    #frame: #frame_type,
                    #result: __rt::Option<<#machine as __rt::Machine>::StepPayload>,
                    #mutability #below: __rt::Beneath<'_, #machine>,
                ) -> #output #bounds
            }
        };
        let (declared, defined) = (
            replace_self_type(signature(None), &self.marked.header.self_ty.to_token_stream()),
            signature(Some(quote!(mut))),
        );
        let (allows, in_scope) = (
            allows(attrs),
            self.marked
                .header
                .trait_
                .iter()
                .map(|(path, _)| path)
                .filter(|it| it.segments.len() > 1),
        );
        let in_scope = in_scope.map(without_arguments);
        self.declared.extend(quote!(#declared;));
        self.defined.extend(quote!(#allows #[inline] #defined { #(use #in_scope as _;)* #body }));
        name
    }

    fn add_arm(
        &mut self,
        pattern: TokenStream,
        call: TokenStream,
        function: &Function,
        shape: &Shape,
    ) {
        let wait = function.sig.asyncness.map(|_| quote!(.await));
        let question = shape.is_fallible.then(|| located_at(quote!(?), function.sig.output.span()));
        let stay = shape.bubbles.then(|| quote!(.unwrap_or_else(__rt::Next::stay)));
        self.arms.extend(quote!(#pattern => __rt::Ok(__rt::step(#call #wait #question #stay)),));
    }

    fn plumbing(&mut self) -> TokenStream {
        let marked = self.marked;
        if let (Some((name, _)), true) = (&marked.header.trait_, marked.is_script()) {
            let message = format!(
                "`{0}` is a script, so it implements no trait of the machine: write `impl {0}`, with a method `run`",
                marked.state_name()
            );
            self.errors = Error::new_spanned(name, message).into_compile_error();
        } else if marked.is_script() && !self.has_run {
            let message = format!(
                "the script `{}` has nothing to run: give it a method `run`, which returns `Next<Self>`",
                marked.state_name()
            );
            self.errors
                .extend(Error::new_spanned(&marked.header.self_ty, message).into_compile_error());
        }
        let Self { generics, after_calls, declared, defined, .. } = &*self;
        let (state, machine, frame) =
            (&marked.header.self_ty, &marked.target.path, self.frame_type());
        let (params, arguments, bounds) =
            (generics.params_and(&[]), generics.arguments_and(&[]), generics.where_and(&[]));
        let allows = allows(&marked.header.attrs);
        // The method itself has shown the user's own warnings.
        let quiet = quote!(#allows #[allow(warnings, unused, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]);
        let copies = (!defined.is_empty()).then(|| {
            quote! {
                #quiet trait #after_calls #params #bounds { #declared }
                #quiet impl #params #after_calls #arguments for #state #bounds { #defined }
            }
        });
        let (frame_items, resume) = (self.frame_items(), self.resume_impl());
        let mark = located_at(
            quote!(impl #params __rt::MarkOneImplForEachState<#machine> for #state #bounds),
            state.span(),
        );
        quote!(#copies #frame_items #mark { type Frame = #frame; } #resume)
    }

    fn frame_items(&self) -> TokenStream {
        let (Self { generics, frame: name, .. }, frame) = (self, self.frame_type());
        let (mut variants, mut pairs, mut saved) =
            (TokenStream::new(), TokenStream::new(), TokenStream::new());
        let (mut kept, mut seen) = (Vec::new(), Vec::new());
        for Waiting { name, identity, callee, types } in &self.calls {
            let [own, other] = ["own", "other"]
                .map(|side| (0..types.len()).map(|it| format_ident!("{side}{it}")).to_vec());
            // The parentheses are generated tokens, so no lint calls a private type exposed.
            variants.extend(quote!(#name(#((#types)),*),));
            pairs.extend(quote!(#name(#(#own #other),*)));
            saved.extend(quote!(#identity #callee #name(#(#own),*)));
            for (text, ty) in types.iter().map(|ty| (ty.to_string(), ty)) {
                if !seen.contains(&text) {
                    seen.push(text);
                    kept.push(ty);
                }
            }
        }
        let (state, machine) = (&self.marked.header.self_ty, &self.marked.target.path);
        let uses_generics = (!generics.params.is_empty()).then(
            || quote!(Never(__rt::Infallible, __rt::PhantomData<fn() -> (#state, #machine)>)),
        );
        let (params, bounds, declared, declared_bounds) = (
            &generics.params,
            &generics.predicates,
            generics.params_and(&[]),
            generics.where_and(&[]),
        );
        let header = quote!([#(#params),*] #frame, [#(#bounds),*] [#(#kept),*]);
        quote! {
            pub enum #name #declared #declared_bounds { #variants #uses_generics }
            __rt::frame_impls!(#header #pairs);
            __rt::frame_serde!(#header #saved);
        }
    }

    fn resume_impl(&self) -> TokenStream {
        let (state, machine, arms) =
            (&self.marked.header.self_ty, &self.marked.target.path, &self.arms);
        let (context, mut open, mut open_bounds) = match &self.context {
            Some((ty, open)) => (as_referent(ty), open.params.clone(), open.predicates.clone()),
            None => (quote!(__C), vec![quote!(__C: ?__rt::Sized)], Vec::new()),
        };
        let (frame, mut error) = (self.frame_type(), self.error_type());
        let mut body = quote!(match frame { #arms _ => __rt::never() });
        // With `ErrorOf` a `pub` machine in the header of an impl that has an `async fn`, rustc overflows.
        if self.marked.may_await() && self.marked.may_fail() {
            open.push(quote!(__E));
            open_bounds.push(quote!(#error: __rt::SameError<As = __E>));
            body = quote! {
                let outcome: __rt::Result<_, #error> = async move { #body }.await;
                outcome.map_err(__rt::SameError::same)
            };
            error = quote!(__E);
        }
        let (params, bounds) =
            (self.generics.params_and(&open), self.generics.where_and(&open_bounds));
        let (resume, asyncness) = if self.marked.may_await() {
            (quote!(ResumeAsync), Some(quote!(async)))
        } else {
            (quote!(Resume), None)
        };
        quote! {
            impl #params __rt::#resume<#state, #machine, #context, #error> for #frame #bounds {
                #[inline]
                #asyncness fn resume(
                    frame: __rt::Option<Self>,
                    state: &mut #state,
                    cx: &mut (#context),
                    result: __rt::Option<<#machine as __rt::Machine>::StepPayload>,
                    below: __rt::Beneath<'_, #machine>,
                ) -> __rt::Result<__rt::Step<#machine>, #error> {
                    #body
                }
            }
        }
    }
}
