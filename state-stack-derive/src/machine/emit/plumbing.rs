//! The impls through which the runtime knows the machine as a whole.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ExprPath;
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Link, State};
use crate::syntax::tokens::{located_at, mention, pretty, relocated, text, word};

impl Emitter<'_> {
    pub(super) fn plumbing(&self) -> TokenStream {
        let Self { ty, context, .. } = self;
        let options = &self.machine.options;
        let needs_alloc = options.heap.as_ref().map(|heap| {
            let message =
                "`heap` needs the `alloc` feature of `state-stack`: enable it, or remove `heap`";
            let error = syn::Error::new_spanned(heap, message).into_compile_error();
            quote!(__rt::without_alloc! { #error })
        });
        let no_hooks = options.driven.as_ref().map(|_| {
            let hooks = quote!(__rt::KeepTransitionsAndHooksInOneTrait<#context>);
            self.implement(hooks, ty, TokenStream::new())
        });
        let (machine, context) = (self.machine_impl(), self.context_impl());
        quote!(#needs_alloc #machine #context #no_hooks)
    }

    fn machine_impl(&self) -> TokenStream {
        let Self { ty, id, stack, .. } = self;
        let (name, payload) = (text(&self.name), self.payload_type());
        let output = self.machine.options.output.as_ref().map(pretty);
        let output = output.map_or_else(|| quote!(__rt::None), |it| quote!(__rt::Some(#it)));
        let (stack_type, slots) = (self.stack_type(), self.slots_type(&quote!(__rt)));
        let rows = self.states().enumerate().map(|(index, state)| self.graph_row(index, state));
        let is_overlay = self.flag_test("is_overlay", |state| state.options.overlay.is_some());
        let is_interrupt =
            self.flag_test("is_interrupt", |state| state.options.interrupt.is_some());
        let (limits, bases, in_payload) = (self.limits(), self.bases(), self.payload_members());
        let items = quote! {
            type Id = #id;
            type Stack = #stack_type;
            type Slots = #slots;
            type StepPayload = #payload;
            const GRAPH: __rt::Graph<#id> = {
                use __rt::Declared::*;
                let table = &[#(#rows)*];
                __rt::graph(#name, #output, #id::name, table)
            };
            const ID_OF_STATE: fn(&Self) -> #id = Self::id;
            const STACK_OF_HANDLE: __rt::StackOf<Self> = #stack;
            #is_overlay #is_interrupt #limits #bases #in_payload
        };
        self.implement(quote!(__rt::Machine), ty, items)
    }

    /// The span is what takes an editor from the name in `push(..)` to the variant.
    fn id_at_link(&self, link: &Link) -> Option<TokenStream> {
        let (id, target) = (&self.id, &self.machine.states[link.target?]);
        let name = relocated(&target.name, link.written.span());
        Some(quote!(#id::#name))
    }

    fn graph_row(&self, index: usize, state: &State) -> TokenStream {
        let options = &state.options;
        let flags = [
            ("Initial", options.initial.is_some()),
            ("Overlay", options.overlay.is_some()),
            ("Interrupt", options.interrupt.is_some()),
            ("Shared", options.shared.is_some()),
            ("Cancel", options.cancel.is_some()),
            ("OverNothing", options.over.as_ref().is_some_and(|base| base.target.is_none())),
            ("CutOff", self.facts.cut_off.binary_search(&index).is_ok()),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| word(name));
        let returns = options.returns.iter().map(|it| pretty(&it.value));
        let receives = options.receives.iter().map(|it| pretty(&it.value));
        let at_most = options.at_most.iter().map(|it| Literal::usize_unsuffixed(it.count));
        let over = options.over.iter().filter_map(|base| self.id_at_link(base));
        let links = state.links().map(|(link, _)| {
            let (kind, target) = (word(link.kind.runtime_name()), self.id_at_link(link));
            quote!(#kind(#target))
        });
        let paths = state.paths().map(|(path, _)| {
            let kind = word(path.kind.runtime_name());
            let steps = path.steps.iter().map(|step| self.id_at_link(step));
            quote!(Path(__rt::TransitionKind::#kind, &[#(#steps),*]))
        });
        let (position, id) = (Literal::usize_unsuffixed(index), self.id_of(state));
        quote! {
            State(#position, #id), #(#flags,)* #(Returns(#returns),)* #(Receives(#receives),)*
            #(AtMost(#at_most),)* #(Over(#over),)* #(#links,)* #(#paths,)*
        }
    }

    fn flag_test(&self, method: &str, has_flag: fn(&State) -> bool) -> Option<TokenStream> {
        self.states().find(|state| has_flag(state))?;
        let names = self.states().filter(|state| has_flag(state)).map(|it| mention(&it.name));
        let method = word(method);
        Some(quote! {
            fn #method(state: &Self) -> bool {
                match state { #(Self::#names(_))|* => true, _ => false }
            }
        })
    }

    fn limits(&self) -> Option<TokenStream> {
        let arms = self.states().filter_map(|state| {
            let limit = Literal::usize_unsuffixed(state.options.at_most.as_ref()?.count);
            let id = self.id_of(state);
            Some(quote!(#id => __rt::Some(#limit),))
        });
        let (id, arms) = (&self.id, arms.gather::<TokenStream>());
        (!arms.is_empty()).then(|| {
            quote! {
                const DECLARES_AT_MOST: bool = true;
                fn at_most_of_id(id: #id) -> __rt::Option<usize> {
                    match id { #arms _ => __rt::None }
                }
            }
        })
    }

    fn bases(&self) -> Option<TokenStream> {
        let arms = self.states().filter_map(|state| {
            let base = state
                .options
                .over
                .as_ref()?
                .target
                .map(|base| self.id_of(&self.machine.states[base]));
            let is_there = base.map_or_else(|| quote!(false), |base| quote!(is_on_stack(#base)));
            let id = self.id_of(state);
            Some(quote!(#id => #is_there,))
        });
        let (id, arms) = (&self.id, arms.gather::<TokenStream>());
        (!arms.is_empty()).then(|| {
            quote! {
                fn interrupt_has_its_base(id: #id, is_on_stack: impl __rt::Fn(#id) -> bool) -> bool {
                    match id { #arms _ => true }
                }
            }
        })
    }

    fn context_impl(&self) -> TokenStream {
        let Self { ty, id, context, context_reference, .. } = self;
        let options = &self.machine.options;
        // The user's functions must not be hidden by these.
        let [cx, transition, state, kind] =
            ["cx", "transition", "state", "kind"].map(|it| self.fresh(it));
        let (cx, cx_argument) = match options.context {
            Some(_) => (quote!(#cx), Some(quote!(#cx,))),
            None => (quote!(_), None),
        };
        let call = |function: &ExprPath, arguments: TokenStream| {
            let arguments = located_at(quote!((#cx_argument #arguments)), function.span());
            quote!(#function #arguments;)
        };
        let observe = options.observe.iter().map(|function| call(function, quote!(#transition)));
        let retire = options.retire.iter().map(|function| call(function, quote!(#state, #kind)));
        let items = quote! {
            #(
                const OBSERVED: bool = true;
                fn observe(#cx: #context_reference, #transition: __rt::Transition<#id>) { #observe }
            )*
            #(
                const RETIRES: bool = true;
                fn retire(#cx: #context_reference, #state: Self, #kind: __rt::TransitionKind) { #retire }
            )*
        };
        self.implement(quote!(__rt::Context<#context>), ty, items)
    }
}
