//! What a transition carries besides one state: results, paths, calls and the output.
//!
//! They all travel in one hidden enum, so that the runtime needs no type for each, and can deliver
//! a cascade in a loop.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Type;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Origin, State, StatePath};
use crate::syntax::tokens::{mention, word};

/// A result's variant of the payload, and the `Child` in the `ScreenOnReturn` that gets it.
pub(super) struct ResultVariant<'a> {
    pub name: Ident,
    pub child: TokenStream,
    pub value: &'a Type,
}

pub(super) struct PathVariant<'a> {
    name: Ident,
    owner: &'a State,
    path: &'a StatePath,
    targets: Vec<usize>,
}

impl<'a> Emitter<'a> {
    pub(super) fn returned_by(&self, state: &'a State) -> Option<ResultVariant<'a>> {
        let value = &state.options.returns.as_ref()?.value;
        Some(ResultVariant { name: mention(&state.name), child: state.ty.to_token_stream(), value })
    }

    pub(super) fn received_by(&self, state: &'a State) -> Option<ResultVariant<'a>> {
        let (value, runtime, ty) =
            (&state.options.receives.as_ref()?.value, &self.runtime, &state.ty);
        let name = self.fresh(&format!("ResultFor{state}"));
        Some(ResultVariant { name, child: quote!(#runtime::FromAbove<#ty>), value })
    }

    pub(super) fn results(&self) -> impl Iterator<Item = ResultVariant<'a>> {
        self.states().flat_map(|it| self.returned_by(it).into_iter().chain(self.received_by(it)))
    }

    pub(super) fn path_variants(&self) -> Vec<PathVariant<'a>> {
        let paths = self.states().flat_map(|owner| owner.paths().map(move |path| (owner, path)));
        let variant = |(number, (owner, (path, targets)))| PathVariant {
            name: self.fresh(&format!("Path{number}")),
            owner,
            path,
            targets,
        };
        paths.enumerate().map(variant).to_vec()
    }

    fn has_payload(&self) -> bool {
        let carries = |it: &State| {
            it.options.returns.is_some()
                || it.options.receives.is_some()
                || it.paths().next().is_some()
        };
        self.machine.options.output.is_some()
            || !self.called.is_empty()
            || self.states().any(carries)
    }

    pub(super) fn payload_type(&self) -> TokenStream {
        if self.has_payload() { self.payload_enum_type() } else { quote!(__rt::Infallible) }
    }

    fn payload_enum_type(&self) -> TokenStream {
        let (name, arguments) = (&self.payload, self.generics.arguments_and(&[]));
        quote!(#name #arguments)
    }

    pub(super) fn payload(&self) -> Option<TokenStream> {
        if !self.has_payload() {
            return None;
        }
        let Self { vis, ty, params, bounds, payload, .. } = self;
        // The parentheses are generated tokens, so no lint calls a private type exposed.
        let field = |ty: &Type| if self.may_hide(ty) { quote!((#ty)) } else { quote!(#ty) };
        let results = self.results().map(|ResultVariant { name, value, .. }| {
            let value = field(value);
            quote!(#name(#value))
        });
        let paths = self.path_variants();
        let path_variants = paths.iter().map(|PathVariant { name, targets, .. }| {
            let states = targets.iter().map(|&target| as_stored(&self.machine.states[target]));
            quote!(#name(#(__rt::Option<#states>),*))
        });
        let (output, output_name) =
            (self.machine.options.output.iter().map(field), self.fresh("Output"));
        let uses_generics = (!self.generics.params.is_empty()).then(|| {
            let never = self.fresh("Never");
            quote!(#never(__rt::Infallible, __rt::PhantomData<fn() -> #ty>),)
        });
        let calls =
            self.call_variants().into_iter().map(|(name, fields)| quote!(#name(#(#fields),*)));
        let result_impls = self.results().map(|result| self.result_impls(&result));
        let path_impls = paths.iter().map(|path| self.path_impl(path));
        let (output_impl, standard) =
            (self.output_impl(), self.has_guards().then(|| self.payload_standard_impls(&paths)));
        Some(quote! {
            #vis enum #payload #params #bounds {
                #(#results,)* #(#path_variants,)* #(#calls,)* #(#output_name(#output),)* #uses_generics
            }
            #(#result_impls)* #(#path_impls)* #output_impl #standard
        })
    }

    /// A transition that waits for a guard is cloned and compared with its stack.
    fn payload_standard_impls(&self, paths: &[PathVariant]) -> TokenStream {
        let results = self.results().map(|it| (it.name, vec![it.value.to_token_stream()]));
        let output = self
            .machine
            .options
            .output
            .iter()
            .map(|it| (self.fresh("Output"), vec![it.to_token_stream()]));
        let paths = paths.iter().map(|PathVariant { name, targets, .. }| {
            (name.clone(), targets.iter().map(|&it| as_stored(&self.machine.states[it])).to_vec())
        });
        let (mut needed, mut clones, mut equals) = (Vec::new(), Vec::new(), Vec::new());
        for (name, types) in results.chain(output).chain(paths).chain(self.call_variants()) {
            let [own, other] = ["own", "other"]
                .map(|side| (0..types.len()).map(|it| format_ident!("{side}{it}")).to_vec());
            clones.push(
                quote!(Self::#name(#(#own),*) => Self::#name(#(__rt::Clone::clone(#own)),*),),
            );
            equals.push(
                quote!((Self::#name(#(#own),*), Self::#name(#(#other),*)) => #(#own == #other)&&*,),
            );
            needed.extend(types);
        }
        let never =
            (!self.generics.params.is_empty()).then(|| quote!(_ => __rt::unexpected_result(),));
        let clone = quote!(fn clone(&self) -> Self { match self { #(#clones)* #never } });
        let eq = quote!(fn eq(&self, other: &Self) -> bool { match (self, other) { #(#equals)* _ => false } });
        let impls = [("Clone", clone), ("PartialEq", eq), ("Eq", TokenStream::new())].into_iter();
        impls
            .map(|(name, items)| self.implement_if(name, &self.payload_enum_type(), &needed, items))
            .gather()
    }

    fn result_impls(&self, ResultVariant { name, child, value }: &ResultVariant) -> TokenStream {
        let (Self { ty, payload, .. }, payload_type) = (self, self.payload_enum_type());
        // The detour lets a result be private, but makes a mismatch in `on_return` harder to read.
        let (params, bounds, exposed) = if self.may_hide(value) {
            let any = self.fresh("T").into_token_stream();
            let detour = quote!(#value: __rt::Itself<Is = #any>);
            (self.generics.params_and(&[quote!(#any)]), self.generics.where_and(&[detour]), any)
        } else {
            (self.params.to_token_stream(), self.bounds.to_token_stream(), value.to_token_stream())
        };
        let (declared, borrow) = self.borrow_lifetime();
        let items = quote! {
            const WRAP_RESULT: fn(#value) -> #payload_type = #payload::#name;
            fn peek_result #declared (any: &#borrow #payload_type) -> __rt::Option<&#borrow #value> {
                match any { #payload::#name(value) => __rt::Some(value), _ => __rt::None }
            }
        };
        let grant = self.implement(quote!(__rt::Return<#ty, #value>), child, items);
        quote! {
            impl #params __rt::Returning<#ty> for #child #bounds { type ReturnedValue = #exposed; }
            #grant
        }
    }

    fn path_impl(&self, PathVariant { name, owner, path, targets }: &PathVariant) -> TokenStream {
        let (Self { ty, payload, .. }, payload_type) = (self, self.payload_enum_type());
        let types = path.steps.iter().zip(targets).map(|(step, &it)| self.type_at_link(step, it));
        let (tuple, grant) =
            (quote!((#(#types),*)), word(&format!("Can{}Path", path.kind.runtime_name())));
        let function = word(&format!("wrap_{}_path", path.kind.option()));
        let fields = targets.iter().enumerate().map(|(index, &target)| {
            let index = syn::Index::from(index);
            match self.machine.states[target].is_boxed() {
                true => quote!(__rt::From::from(path.#index)),
                false => quote!(path.#index),
            }
        });
        let wrap = quote! {
            fn #function(path: #tuple) -> #payload_type {
                #payload::#name(#(__rt::Some(#fields)),*)
            }
        };
        self.implement(quote!(__rt::#grant<#tuple, #ty>), &owner.ty, wrap)
    }

    fn output_impl(&self) -> Option<TokenStream> {
        let (output, name) = (self.machine.options.output.as_ref()?, self.fresh("Output"));
        let (Self { ty, payload, .. }, payload_type) = (self, self.payload_enum_type());
        let items = quote! {
            fn wrap_output(value: #output) -> #payload_type {
                #payload::#name(value)
            }
            fn unwrap_output(any: #payload_type) -> __rt::Option<#output> {
                match any { #payload::#name(value) => __rt::Some(value), _ => __rt::None }
            }
        };
        Some(self.implement(quote!(__rt::HasOutput<#output>), ty, items))
    }

    /// What paths, calls and far results add to the `Machine` impl.
    pub(super) fn payload_members(&self) -> TokenStream {
        let (Self { id, payload, .. }, payload_type) = (self, self.payload_enum_type());
        let paths = self.path_variants();
        let receivers = self.states().filter_map(|state| {
            let (name, id) = (self.received_by(state)?.name, self.id_of(state));
            Some(quote!(#payload::#name(_) => &[#id],))
        });
        let in_paths = paths.iter().map(|PathVariant { name, targets, .. }| {
            let ids = targets.iter().map(|&target| self.id_of(&self.machine.states[target]));
            quote!(#payload::#name(..) => &[#(#ids),*],)
        });
        let mut ids: TokenStream = receivers.chain(in_paths).gather();
        let mut called = TokenStream::new();
        for state in self.called.iter().map(|&it| &self.machine.states[it]) {
            let (name, id, variant) =
                (self.call_variant(state), self.id_of(state), mention(&state.name));
            ids.extend(quote!(#payload::#name(..) => &[#id],));
            called.extend(quote!(#payload::#name(state, _) => state.take().map(Self::#variant),));
        }
        let takes = paths.iter().map(|PathVariant { name, targets, .. }| {
            let fields = (0..targets.len()).map(|it| format_ident!("state{it}")).to_vec();
            let mut each = fields.iter().zip(targets).map(|(field, &target)| {
                let variant = mention(&self.machine.states[target].name);
                quote!(#field.take().map(Self::#variant))
            });
            let first = each.next();
            quote!(#payload::#name(#(#fields),*) => #first #(.or_else(|| #each))*,)
        });
        let ids_of = (!ids.is_empty()).then(|| {
            quote! {
                fn ids_of_payload(any: &#payload_type) -> &'static [#id] {
                    match any { #ids _ => &[] }
                }
            }
        });
        let take_from = (!paths.is_empty() || !called.is_empty()).then(|| {
            quote! {
                #[inline]
                fn take_from_payload(any: &mut #payload_type) -> __rt::Option<Self> {
                    match any { #(#takes)* #called _ => __rt::None }
                }
            }
        });
        let cancels = self.cancel_results();
        quote!(#ids_of #take_from #cancels)
    }

    /// For a host that goes back from whichever state is on top.
    fn cancel_results(&self) -> Option<TokenStream> {
        let (id, payload_type) = (&self.id, self.payload_enum_type());
        let arms = self.states().filter(|it| it.options.cancel.is_some()).map(|state| {
            let (id, ty) = (self.id_of(state), &state.ty);
            quote!(#id => <#ty as __rt::State<Self>>::cancel_result(),)
        });
        let arms: TokenStream = arms.gather();
        (!arms.is_empty()).then(|| {
            quote! {
                fn cancel_result_of(any: #id) -> __rt::Option<#payload_type> {
                    match any { #arms _ => __rt::None }
                }
            }
        })
    }

    /// What results and paths add to the `State` impl of the state at `index`.
    pub(super) fn payload_members_of(
        &self,
        index: usize,
        paths: &[PathVariant],
    ) -> Option<TokenStream> {
        let (state, payload) = (&self.machine.states[index], &self.payload);
        let mut members = TokenStream::new();
        if let Some(ResultVariant { name, value: ty, .. }) = self.returned_by(state) {
            let (payload_type, local) = (self.payload_enum_type(), self.fresh("result"));
            let cancel = state.options.cancel.iter().map(|it| &it.value);
            members.extend(quote! {
                const HAS_RESULT: bool = true;
                #(fn cancel_result() -> __rt::Option<#payload_type> {
                    let #local: #ty = #cancel;
                    __rt::Some(#payload::#name(#local))
                })*
            });
        }
        if state.is_script() {
            members.extend(quote! { const IS_A_SCRIPT: bool = true; });
        }
        let borrow = if state.is_boxed() { "as_deref" } else { "as_ref" };
        let arms = paths.iter().filter_map(|PathVariant { name, targets, .. }| {
            let before =
                std::iter::repeat_n(quote!(_), targets.iter().rposition(|it| *it == index)?);
            let borrow = word(borrow);
            Some(quote!(#payload::#name(#(#before,)* state, ..) => state.#borrow(),))
        });
        let mut arms: TokenStream = arms.gather();
        if self.called.contains(&index) {
            let (name, borrow) = (self.call_variant(state), word(borrow));
            arms.extend(quote!(#payload::#name(state, _) => state.#borrow(),));
        }
        if !arms.is_empty() {
            let ((declared, borrow), payload_type) =
                (self.borrow_lifetime(), self.payload_enum_type());
            members.extend(quote! {
                fn peek_in_payload #declared (any: &#borrow #payload_type) -> __rt::Option<&#borrow Self> {
                    match any { #arms _ => __rt::None }
                }
            });
        }
        (!members.is_empty()).then_some(members)
    }
}

/// The state's type as its variant holds it, so with any `Box`.
pub(super) fn as_stored(state: &State) -> TokenStream {
    match (&state.origin, state.fields.iter().next()) {
        (Origin::Own { .. }, Some(field)) => field.ty.to_token_stream(),
        _ => state.ty.to_token_stream(),
    }
}
