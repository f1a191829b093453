//! The impls through which the runtime knows the machine, its states and its edges.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Visibility;
use syn::spanned::Spanned;

use super::{Emitter, word};
use crate::machine::model::{LinkKind, Origin, State};
use crate::syntax::tokens::{located_at, mention, name_located_at, pretty, relocated, text};
use crate::syntax::types::last_segment;

impl Emitter<'_> {
    pub(super) fn plumbing(&self) -> TokenStream {
        let (standard, default) = (self.standard_impls(), self.default_impls());
        let (machine, context) = (self.machine_impl(), self.context_impl());
        let states = self.distinct_states().enumerate().map(|(index, state)| {
            let (variant, home) = (self.variant_impl(index, state), self.home_impl(state));
            let grants =
                if self.facts.is_valid { self.grants(state) } else { self.every_grant(state) };
            quote!(#variant #home #grants)
        });
        let groups = self.groups();
        quote!(#standard #default #machine #context #(#states)* #groups)
    }

    fn standard_impls(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, id, generics, .. } = self;
        let (stack, inner, state) = (self.stack_type(), self.inner_stack_type(), self.fresh("S"));
        let from_params = generics.params_and(&[quote!(#state: #runtime::State<Self>)]);
        let [if_debug, if_clone, if_partial_eq, if_eq] = ["Debug", "Clone", "PartialEq", "Eq"]
            .map(word)
            .map(|it| self.only_if(quote!(__rt::#it)));
        let eq = self.machine.derives.iter().any(|derive| derive.is("Eq"));
        let eq = eq.then(|| quote!(impl #params __rt::Eq for #stack #if_eq {}));
        let (serde_params, serde_bounds) = (&generics.params, &generics.predicates);
        quote! {
            impl #from_params __rt::From<#state> for #ty #bounds {
                fn from(state: #state) -> Self {
                    __rt::wrap(state)
                }
            }
            impl __rt::Display for #id {
                fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                    f.pad(Self::name(*self))
                }
            }
            impl #params __rt::Deref for #stack #bounds {
                type Target = #inner;
                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }
            impl #params __rt::DerefMut for #stack #bounds {
                fn deref_mut(&mut self) -> &mut Self::Target {
                    &mut self.0
                }
            }
            impl #params __rt::Display for #stack #bounds {
                fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                    __rt::Display::fmt(&self.0, f)
                }
            }
            impl #params __rt::Debug for #stack #if_debug {
                fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                    __rt::Debug::fmt(&self.0, f)
                }
            }
            impl #params __rt::Clone for #stack #if_clone {
                fn clone(&self) -> Self {
                    Self(__rt::Clone::clone(&self.0))
                }
            }
            impl #params __rt::PartialEq for #stack #if_partial_eq {
                fn eq(&self, other: &Self) -> bool {
                    self.0 == other.0
                }
            }
            #eq
            __rt::serde_impls!(#stack, #ty, [#(#serde_params),*], [#(#serde_bounds),*]);
        }
    }

    fn machine_impl(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, id, .. } = self;
        let (name, result) = (text(&self.name), self.result_type());
        let rows = self.states().map(|state| self.graph_row(state));
        let is_overlay = self.flag_test("is_overlay", |state| state.options.overlay.is_some());
        let is_interrupt =
            self.flag_test("is_interrupt", |state| state.options.interrupt.is_some());
        let needs_alloc = self.machine.options.heap.as_ref().map(|heap| {
            let message =
                "`heap` needs the `alloc` feature of `state-stack`: enable it, or remove `heap`";
            let error = syn::Error::new_spanned(heap, message).into_compile_error();
            quote!(__rt::without_alloc! { #error })
        });
        quote! {
            #needs_alloc
            impl #params #runtime::Machine for #ty #bounds {
                type Id = #id;
                type Result = #result;
                const ENUM_NAME: &'static str = #name;
                const GRAPH_ROWS: &'static [__rt::Row<#id>] = {
                    use __rt::Declared::*;
                    &[#(#rows),*]
                };
                fn id_of(state: &Self) -> #id {
                    Self::id(state)
                }
                #is_overlay
                #is_interrupt
            }
        }
    }

    fn graph_row(&self, state: &State) -> TokenStream {
        let (id, options) = (&self.id, &state.options);
        let flags = [
            ("Initial", options.initial.is_some()),
            ("Overlay", options.overlay.is_some()),
            ("Interrupt", options.interrupt.is_some()),
            ("Shared", options.shared.is_some()),
            ("Cancel", options.cancel.is_some()),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| word(name));
        let returns = options.returns.iter().map(|(_, ty)| pretty(ty));
        let links = state.links().map(|(link, target)| {
            let (kind, target) = (word(link.kind.runtime_name()), &self.machine.states[target]);
            // This span is what takes an editor from the name in `push(..)` to the variant.
            let name = relocated(&target.name, link.written.span());
            let cfg = target.cfg.without(&state.cfg);
            quote!(#cfg #kind(#id::#name))
        });
        let declared = flags
            .map(|flag| quote!(#flag))
            .chain(returns.map(|ty| quote!(Returns(#ty))))
            .chain(links);
        let (cfg, name, text) = (&state.cfg, mention(&state.name), state.to_string());
        quote!(#cfg (#id::#name, #text, &[#(#declared),*]))
    }

    fn flag_test(&self, method: &str, has_flag: fn(&State) -> bool) -> Option<TokenStream> {
        self.states().find(|state| has_flag(state))?;
        let arms = self.states().map(|state| {
            let (cfg, name, answer) = (&state.cfg, mention(&state.name), has_flag(state));
            quote!(#cfg Self::#name(_) => #answer,)
        });
        let method = word(method);
        Some(quote! {
            fn #method(state: &Self) -> bool {
                match state { #(#arms)* }
            }
        })
    }

    fn context_impl(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, id, context, context_reference, .. } = self;
        let options = &self.machine.options;
        let observe = options.observe.as_ref().map(|function| {
            // The user's function must not be hidden by these.
            let (cx, transition) = (self.fresh("cx"), self.fresh("transition"));
            let (cx, arguments) = match options.context {
                Some(_) => (quote!(#cx), quote!(#cx, #transition)),
                None => (quote!(_), quote!(#transition)),
            };
            let arguments = located_at(quote!((#arguments)), function.span());
            quote! {
                const OBSERVED: bool = true;
                fn observe(#cx: #context_reference, #transition: #runtime::Transition<#id>) {
                    #function #arguments;
                }
            }
        });
        quote!(impl #params __rt::Context<#context> for #ty #bounds { #observe })
    }

    /// The impl that lets `Next<Self>` find its machine.
    fn home_impl(&self, state: &State) -> Option<TokenStream> {
        if state.options.shared.is_some() || !self.machine.generics.params.is_empty() {
            return None;
        }
        let (ty, cfg, state_ty) = (&self.ty, &state.cfg, &state.ty);
        let is_own = matches!(state.origin, Origin::Own { .. });
        let (params, machine, bounds) =
            if is_own && !matches!(self.machine.vis, Visibility::Public(_)) {
                // The type may be more visible than the enum.
                let machine = self.fresh("M");
                (
                    Some(quote!(<#machine>)),
                    quote!(#machine),
                    Some(quote!(where #ty: __rt::Itself<Is = #machine>)),
                )
            } else {
                (None, ty.clone(), None)
            };
        // An own type can clash with another machine's, and that error should point here.
        let here = |tokens| if is_own { located_at(tokens, state.name.span()) } else { tokens };
        let start = here(quote!(impl #params __rt::StateNotMarkedShared for));
        let end = here(quote!(#bounds { type Machine = #machine; }));
        Some(quote!(#cfg #start #state_ty #end))
    }

    fn grants(&self, state: &State) -> TokenStream {
        let Self { ty, params, bounds, .. } = self;
        let (cfg, state_ty, options) = (&state.cfg, &state.ty, &state.options);
        let flags = [
            ("Initial", options.initial.is_some()),
            ("Interrupt", options.interrupt.is_some()),
            ("Pop", options.returns.is_none()),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| {
            let name = word(name);
            quote!(#cfg impl #params __rt::#name<#ty> for #state_ty #bounds {})
        });
        let links = state.links().map(|(link, target)| {
            let (kind, target) = (word(link.kind.runtime_name()), &self.machine.states[target]);
            let cfg = cfg.and(&target.cfg);
            // This lets an editor rename a state in `push(..)` too. An own type may be missing, and
            // would then be reported again at each edge.
            let target = match (&target.origin, last_segment(&link.written)) {
                (Origin::Generated(_), Some(written)) => {
                    name_located_at(&target.ty, &written.ident)
                }
                _ => target.ty.clone(),
            };
            quote!(#cfg impl #params __rt::#kind<#ty, #target> for #state_ty #bounds {})
        });
        flags.chain(links).collect()
    }

    fn every_grant(&self, state: &State) -> TokenStream {
        let Self { ty, params, bounds, .. } = self;
        let (cfg, state_ty, any) = (&state.cfg, &state.ty, self.fresh("T"));
        let with_any = self.generics.params_and(&[quote!(#any)]);
        let flags = ["Initial", "Interrupt", "Pop"]
            .map(word)
            .map(|name| quote!(#cfg impl #params __rt::#name<#ty> for #state_ty #bounds {}));
        let links = LinkKind::ALL.map(|kind| word(kind.runtime_name())).map(
            |kind| quote!(#cfg impl #with_any __rt::#kind<#ty, #any> for #state_ty #bounds {}),
        );
        quote!(#(#flags)* #(#links)*)
    }
}
