//! The items for a marked impl: the impl itself, its frame, and the way back in from the stack.

mod plumbing;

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
use crate::calls::variables::Origin;
use crate::editor;
use crate::gather::Gather;
use crate::methods::context::open_context;
use crate::methods::model::{Function, Item, without_arguments};
use crate::syntax::attrs::{AttributeExt, allows};
use crate::syntax::generics::Split;
use crate::syntax::self_type::replace_self_type;
use crate::syntax::tokens::{Names, located_at, parenthesize_fragments, rewrite, text};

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
    /// The positions among those that hold a value of the user's, and no loop's range.
    of_the_user: Vec<usize>,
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
            let kept = method.carried(site.point).iter().map(|&id| &method.walker.variables[id]);
            let types = kept.clone().filter_map(|it| it.ty.as_ref());
            let of_the_user = kept.enumerate().filter(|it| it.1.origin != Origin::Range);
            variants.push(Waiting {
                name: format_ident!("In{stem}{}", self.calls.len() + variants.len() + 1),
                identity: identity.clone(),
                callee: Literal::usize_unsuffixed(site.callee),
                types: types.map(|ty| replace_self_type(&ty.tokens, &state)).to_vec(),
                of_the_user: of_the_user.map(|it| it.0).to_vec(),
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
}
