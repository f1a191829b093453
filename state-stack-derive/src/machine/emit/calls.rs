//! The enum's half of calls and scripts: where frames are kept, and the way back into each marked impl.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::naming::Naming;
use crate::machine::emit::payload::as_stored;
use crate::machine::model::State;
use crate::syntax::tokens::{located_at, mention, rename_lifetimes, text};

impl<'a> Emitter<'a> {
    fn frame_name(&self) -> Ident {
        self.fresh(&format!("__{}Frame", text(&self.name)))
    }

    /// The enum of all frames, if any state calls.
    pub(super) fn frame_type(&self) -> Option<TokenStream> {
        self.called.first()?;
        let (name, arguments) = (self.frame_name(), self.generics.arguments_and(&[]));
        Some(quote!(#name #arguments))
    }

    /// Each state that calls, with its position.
    fn callers(&self) -> Vec<(usize, &'a State)> {
        self.states().enumerate().filter(|(_, state)| !state.calls().is_empty()).to_vec()
    }

    /// A constant in a type cannot be generic, so a machine with type parameters has none.
    fn marks_name(&self) -> Option<Ident> {
        let generics = &self.machine.generics;
        let can_be_checked = generics.lifetimes().count() == generics.params.len();
        (can_be_checked && self.states().any(State::is_caller))
            .then(|| self.fresh(&format!("__{}IsMarked", text(&self.name))))
    }

    /// Checks that each caller has its impl. A missing one is reported at the option that calls for it.
    pub(super) fn marks(&self) -> Option<TokenStream> {
        let (Self { runtime, ty, allows, .. }, name) = (self, self.marks_name()?);
        let checks = self.states().filter(|state| state.is_caller()).map(|state| {
            let state_ty = located_at(&state.ty, place_of_caller(state));
            quote!(#runtime::__private::is_marked::<#state_ty, #ty>())
        });
        let lifetimes =
            self.machine.generics.lifetimes().map(|it| it.lifetime.ident.to_string()).to_vec();
        let checks = rename_lifetimes(quote!(#(#checks)&*), &lifetimes, "static");
        Some(quote!(#allows const #name: bool = #checks;))
    }

    fn frame_of(&self, state: &State, private: &TokenStream) -> TokenStream {
        let (ty, state_ty, marks) = (&self.ty, &state.ty, self.marks_name().into_iter());
        quote!(#private::FrameOf<#state_ty, #ty #(, #marks)*>)
    }

    pub(super) fn frame_enum(&self) -> Option<TokenStream> {
        self.called.first()?;
        let (Self { runtime, vis, params, bounds, allows, .. }, name) = (self, self.frame_name());
        let mut variants = TokenStream::new();
        for (_, state) in self.callers() {
            let (name, frame) =
                (mention(&state.name), self.frame_of(state, &quote!(#runtime::__private)));
            variants.extend(quote!(#name(#frame),));
        }
        Some(quote!(#[doc(hidden)] #allows #vis enum #name #params #bounds { #variants }))
    }

    pub(super) fn call_variant(&self, called: &State) -> Ident {
        self.fresh(&format!("Call{called}"))
    }

    /// What calls add to the payload: a frame alone, and one beside each state that is called.
    pub(super) fn call_variants(&self) -> Vec<(Ident, Vec<TokenStream>)> {
        let Some(frame) = self.frame_type() else { return Vec::new() };
        let mut variants = vec![(self.fresh("Frame"), vec![frame.clone()])];
        for state in self.called.iter().map(|&it| &self.machine.states[it]) {
            let stored = as_stored(state);
            variants.push((
                self.call_variant(state),
                vec![quote!(__rt::Option<#stored>), frame.clone()],
            ));
        }
        variants
    }

    /// For the `Machine` impl.
    pub(super) fn call_members(&self) -> Option<TokenStream> {
        let has_calls = self.called.first().map(|_| quote! { const HAS_CALLS: bool = true; });
        let Some(is_script) = self.flag_test("is_script", State::is_script) else {
            return has_calls;
        };
        let called = self.called.iter().map(|&it| &self.machine.states[it]);
        let scripts = called.filter(|it| it.is_script()).map(|it| self.call_variant(it)).to_vec();
        let (payload, payload_type) = (&self.payload, self.payload_type());
        let calls_one = scripts.first().map(|_| {
            quote! {
                #[inline]
                fn calls_a_script(call: &#payload_type) -> bool {
                    match call { #(#payload::#scripts(..))|* => true, _ => false }
                }
            }
        });
        Some(quote!(#has_calls const HAS_SCRIPTS: bool = true; #[inline] #is_script #calls_one))
    }

    pub(super) fn call_impls(&self) -> TokenStream {
        let mut all = TokenStream::new();
        let has_callers = self.states().any(State::is_caller);
        if let Some(error) = self.machine.options.error.as_ref().filter(|_| has_callers) {
            all.extend(self.naming(quote!(__rt::Fails), &[("Error", quote!(#error))]));
        }
        for &index in &self.called {
            let (state, position) = (&self.machine.states[index], Literal::usize_unsuffixed(index));
            let types = [("State", state.ty.to_token_stream()), ("Result", result_of(state))];
            all.extend(self.naming(quote!(__rt::Callee<#position>), &types));
        }
        for (_, caller) in self.callers() {
            for (link, target) in caller.calls() {
                all.extend(self.call_grant(
                    caller,
                    self.type_at_link(link, target).to_token_stream(),
                    target,
                ));
            }
        }
        all.extend(self.frame_impls());
        all
    }

    /// An impl on the machine with these associated types.
    fn naming(&self, of: TokenStream, types: &[(&str, TokenStream)]) -> TokenStream {
        let mut naming = Naming::new(self);
        for (name, ty) in types {
            let ty = naming.visible(name, ty, &TokenStream::new());
            let name = Ident::new(name, self.name.span());
            naming.items.extend(quote!(type #name = #ty;));
        }
        naming.implement(of)
    }

    fn call_grant(&self, caller: &State, called_ty: TokenStream, target: usize) -> TokenStream {
        let (Self { ty, payload, .. }, called) = (self, &self.machine.states[target]);
        let (variant, result) = (self.call_variant(called), result_of(called));
        let (payload_type, frame, name) =
            (self.payload_type(), self.frame_name(), mention(&caller.name));
        let state = if called.is_boxed() { quote!(__rt::From::from(state)) } else { quote!(state) };
        let answers = self.machine.with_replacements(vec![target]).into_iter();
        let answers = answers.map(|it| mention(&self.machine.states[it].name));
        let unwrap = match called.options.returns {
            None => quote!(fn unwrap_result(_: __rt::Option<#payload_type>) {}),
            Some(_) => quote! {
                fn unwrap_result(any: __rt::Option<#payload_type>) -> #result {
                    match any {
                        __rt::Some(#(#payload::#answers(result))|*) => result,
                        _ => __rt::unexpected_result(),
                    }
                }
            },
        };
        let own_frame = self.frame_of(caller, &quote!(__rt));
        let items = quote! {
            type Frame = #own_frame;
            #[inline]
            fn wrap_call(state: #called_ty, frame: Self::Frame) -> #payload_type {
                #payload::#variant(__rt::Some(#state), #frame::#name(frame))
            }
            #[inline]
            #unwrap
        };
        self.implement(quote!(__rt::CanCall<#called_ty, #result, #ty>), &caller.ty, items)
    }

    fn frame_impls(&self) -> Option<TokenStream> {
        let (Self { ty, payload, .. }, frame, alone) =
            (self, self.frame_type()?, self.fresh("Frame"));
        let calls = self.called.iter().map(|&it| self.call_variant(&self.machine.states[it]));
        let payload_type = self.payload_type();
        let callers = self.callers().into_iter().map(|(_, state)| mention(&state.name));
        let items = quote! {
            fn hash_call(&self, hasher: &mut impl ::core::hash::Hasher) {
                match self { #(Self::#callers(frame) => __rt::hash_variant(frame, hasher),)* }
            }
            #[inline]
            fn into_payload(self) -> #payload_type {
                #payload::#alone(self)
            }
            #[inline]
            fn from_payload(any: #payload_type) -> __rt::Option<Self> {
                match any {
                    #payload::#alone(frame) #(| #payload::#calls(_, frame))* => __rt::Some(frame),
                    _ => __rt::None,
                }
            }
        };
        let any_frame = self.implement(quote!(__rt::AnyFrame<#ty>), &frame, items);
        let (mut types, mut fields, mut saved) =
            (Vec::new(), TokenStream::new(), TokenStream::new());
        for (index, state) in self.callers() {
            let (name, inner) = (mention(&state.name), self.frame_of(state, &quote!(__rt)));
            let position = Literal::usize_unsuffixed(index);
            fields.extend(quote!(#name(own other)));
            saved.extend(quote!(#position #name(#inner)));
            types.push(inner);
        }
        let (params, bounds) = (&self.generics.params, &self.generics.predicates);
        let header = quote!([#(#params,)*] #frame, [#(#bounds),*]);
        Some(quote! {
            #any_frame
            __rt::frame_impls!(#header [#(#types),*] #fields);
            __rt::frame_serde!(@machine #header #saved);
            __rt::frame_visit!(@machine #header #saved);
        })
    }

    /// For the `Deliver` impl.
    pub(super) fn go_on(&self, error: &TokenStream) -> Option<TokenStream> {
        let (options, starting) = (&self.machine.options, self.machine.starting_scripts());
        let mut arms = TokenStream::new();
        for (index, state) in self.states().enumerate().filter(|(_, state)| state.is_caller()) {
            let at_once = starting.contains(&index);
            let resume = self.resume(state, options.asynchronous.is_some() && !at_once);
            let step = match options.error.is_some() && !at_once {
                true => resume,
                false => quote!(__rt::Ok(__rt::infallible(#resume))),
            };
            arms.extend(self.resume_arm(state, &step));
        }
        let asyncness = options.asynchronous.as_ref().map(|_| quote!(async));
        let output = quote!(__rt::Result<__rt::Step<Self>, #error>);
        self.resume_function(quote!(#asyncness fn go_on), &output, &arms)
    }

    /// For the `Context` impl.
    pub(super) fn go_on_at_once(&self) -> Option<TokenStream> {
        let mut arms = TokenStream::new();
        for state in self.machine.starting_scripts().into_iter().map(|it| &self.machine.states[it])
        {
            let resume = self.resume(state, false);
            arms.extend(self.resume_arm(state, &quote!(__rt::infallible(#resume))));
        }
        self.resume_function(quote!(fn go_on_at_once), &quote!(__rt::Step<Self>), &arms)
    }

    fn resume(&self, state: &State, awaits: bool) -> TokenStream {
        let (frame, unbox) =
            (self.frame_of(state, &quote!(__rt)), state.is_boxed().then(|| quote!(&mut **)));
        let wait = awaits.then(|| quote!(.await));
        quote!(<#frame>::resume(frame, #unbox state, cx, result, below) #wait)
    }

    fn resume_arm(&self, state: &State, step: &TokenStream) -> TokenStream {
        let (name, frames) = (mention(&state.name), self.frame_name());
        let (payload, alone) = (&self.payload, self.fresh("Frame"));
        let frame = match state.calls().is_empty() {
            true => quote!(frame.and(__rt::None)),
            false => quote! {
                match frame {
                    __rt::Some(#payload::#alone(#frames::#name(frame))) => __rt::Some(frame),
                    _ => __rt::None,
                }
            },
        };
        quote!(__rt::Some(Self::#name(state)) => { let frame = #frame; #step })
    }

    fn resume_function(
        &self,
        head: TokenStream,
        output: &TokenStream,
        arms: &TokenStream,
    ) -> Option<TokenStream> {
        let (context, payload_type) = (&self.context_reference, self.payload_type());
        (!arms.is_empty()).then(|| {
            quote! {
                #[inline]
                #head(
                    top: &mut __rt::Option<Self>,
                    cx: #context,
                    frame: __rt::Option<#payload_type>,
                    result: __rt::Option<#payload_type>,
                    below: __rt::Beneath<'_, Self>,
                ) -> #output {
                    match top { #arms _ => __rt::unexpected_result() }
                }
            }
        })
    }
}

fn place_of_caller(state: &State) -> proc_macro2::Span {
    let first_call = state.calls().first().map(|(link, _)| link.written.span());
    state.options.script.as_ref().map(Ident::span).or(first_call).unwrap_or(state.name.span())
}

fn result_of(state: &State) -> TokenStream {
    state.options.returns.as_ref().map_or_else(|| quote!(()), |it| it.value.to_token_stream())
}
