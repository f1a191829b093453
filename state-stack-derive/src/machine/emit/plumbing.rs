//! The impls through which the runtime knows the machine as a whole.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ExprPath;
use syn::spanned::Spanned;

use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Link, LinkKind, Origin, State};
use crate::syntax::tokens::{located_at, mention, pretty, relocated, text, word};

impl Emitter<'_> {
    pub(super) fn plumbing(&self) -> TokenStream {
        let context = &self.context;
        let options = &self.machine.options;
        let needs_alloc = options.heap.as_ref().map(|heap| {
            let message =
                "`heap` needs the `alloc` feature of `state-stack`: enable it, or remove `heap`";
            let error = syn::Error::new_spanned(heap, message).into_compile_error();
            quote!(__rt::without_alloc! { #error })
        });
        let no_hooks = options.driven.as_ref().map(|_| {
            let hooks = quote!(__rt::KeepTransitionsAndHooksInOneTrait<#context>);
            self.implement_in_context(hooks, TokenStream::new())
        });
        let (machine, context) = (self.machine_impl(), self.context_impl());
        let inner = self.inner_impls();
        quote!(#needs_alloc #machine #context #no_hooks #inner)
    }

    fn machine_impl(&self) -> TokenStream {
        let Self { ty, id, stack, .. } = self;
        let (name, payload) = (text(&self.name), self.payload_type());
        let output = self.machine.options.output.as_ref().map(pretty);
        let output = output.map_or_else(|| quote!(__rt::None), |it| quote!(__rt::Some(#it)));
        let (stack_type, slots) = (self.stack_type(), self.slots_type(&quote!(__rt)));
        let rows = self.states().enumerate().map(|(index, state)| self.graph_row(index, state));
        let is_overlay = self.flag_test("is_overlay", |state| state.options.overlay.is_some());
        let features = [
            self.interrupt_members(),
            self.limits(),
            self.guard_members(),
            self.nested_members(),
            self.call_members(),
        ];
        let in_payload = self.payload_members();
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
            #is_overlay #(#features)* #in_payload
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
        let has_no_fields = matches!(state.origin, Origin::Generated(_)) && state.fields.is_empty();
        let flags = [
            ("Initial", options.initial.is_some()),
            ("Overlay", options.overlay.is_some()),
            ("Interrupt", options.interrupt.is_some()),
            ("Transient", options.transient.is_some()),
            ("Shared", options.shared.is_some()),
            ("Script", state.is_script()),
            ("Cancel", options.cancel.is_some()),
            ("NoData", self.machine.options.driven.is_some() && has_no_fields),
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
            match link.kind {
                LinkKind::Call => quote!(Push(#target), #kind(#target)),
                _ => quote!(#kind(#target)),
            }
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

    pub(super) fn flag_test(
        &self,
        method: &str,
        has_flag: fn(&State) -> bool,
    ) -> Option<TokenStream> {
        self.states().find(|state| has_flag(state))?;
        let names = self.states().filter(|state| has_flag(state)).map(|it| mention(&it.name));
        let method = word(method);
        Some(quote! {
            fn #method(state: &Self) -> bool {
                match state { #(Self::#names(_))|* => true, _ => false }
            }
        })
    }

    fn context_impl(&self) -> TokenStream {
        let Self { id, context, context_reference, .. } = self;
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
        let (ask, lead, go_on) = (self.ask_function(), self.lead_function(), self.go_on_at_once());
        self.implement_in_context(quote!(__rt::Context<#context>), quote!(#items #ask #lead #go_on))
    }
}
