//! The items that users call: the stack, the result trait, and the enum's own methods.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Visibility;

use crate::gather::Gather;
use crate::machine::emit::derives::derive_attributes;
use crate::machine::emit::docs;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::State;
use crate::summary::Summary;
use crate::syntax::tokens::{mention, pretty, text};
use crate::syntax::types::plain_mut_reference;

impl Emitter<'_> {
    pub(super) fn api(&self) -> TokenStream {
        let (enum_methods, stack) = (self.enum_methods(), self.stack());
        let (extras, on_return) = (self.extras_struct(), self.on_return_trait());
        let (marks, frames, guard) = (self.marks(), self.frame_enum(), self.guard_trait());
        quote!(#enum_methods #stack #extras #marks #frames #on_return #guard)
    }

    /// An array is quicker for rustc to check than a `match`, but needs the plain discriminants.
    fn name_of_id(&self) -> TokenStream {
        let texts = self.states().map(ToString::to_string);
        if self.machine.states.is_empty() || self.states().any(|it| it.discriminant.is_some()) {
            let names = self.states().map(|state| mention(&state.name));
            quote!(match self { #(Self::#names => #texts,)* })
        } else {
            quote!((&[#(#texts),*])[self as usize])
        }
    }

    fn enum_methods(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, id, allows, .. } = self;
        let ids = self.states().map(|state| {
            let name = mention(&state.name);
            quote!(Self::#name(_) => #id::#name,)
        });
        let name_of_id = self.name_of_id();
        let scrutinee = if self.machine.states.is_empty() { quote!(*self) } else { quote!(self) };
        let [graph_doc, id_doc, name_doc] =
            ["The states and edges.", "Which state this is.", "The name of the variant."]
                .map(docs::line);
        quote! {
            #allows
            impl #params #ty #bounds {
                #graph_doc
                pub const GRAPH: #runtime::Graph<#id> = <Self as #runtime::Machine>::GRAPH;
                #id_doc
                pub const fn id(&self) -> #id {
                    match #scrutinee { #(#ids)* }
                }
                #name_doc
                pub const fn name(&self) -> &'static str {
                    Self::id(self).name()
                }
            }
            impl #id {
                #name_doc
                pub const fn name(self) -> &'static str {
                    #name_of_id
                }
            }
        }
    }

    fn stack(&self) -> TokenStream {
        let Self { runtime, vis, stack, allows, .. } = self;
        let inner = self.inner_stack_type(runtime, &quote!(#runtime::__private));
        let (derives, attrs) =
            (derive_attributes(self.stack_derives()), &self.machine.options.on_stack.others);
        let (declared, declared_bounds) =
            (&self.machine.generics, &self.machine.generics.where_clause);
        let doc = docs::line_unseen_by(
            &self.machine.options.on_stack.derives,
            &format!("A stack of {} states.", docs::link(&self.name)),
        );
        quote! {
            #doc
            #derives #(#attrs)* #allows
            #vis struct #stack #declared (pub(crate) #inner) #declared_bounds;
        }
    }

    pub(super) fn stack_constructors(&self) -> TokenStream {
        let (Self { ty, params, bounds, .. }, stack) = (self, self.stack_type());
        let max_depth = match self.facts.max_depth.map(Literal::usize_unsuffixed) {
            Some(depth) => quote!(__rt::Some(#depth)),
            None => quote!(__rt::None),
        };
        // The bound is met by the trait's macro, and the enum must compile without it.
        let new = if self.machine.options.context.is_some() {
            let context = self.fresh("C");
            quote! {
                pub fn new<#context>(cx: &mut #context, initial: impl __rt::Initial<#ty>) -> Self
                where
                    #context: ?__rt::Sized,
                    #ty: __rt::Hooks<#context>,
                {
                    Self(__rt::start(cx, initial))
                }
            }
        } else {
            let lifetime = self.machine.names.fresh_lifetime("'a");
            quote! {
                pub fn new(initial: impl __rt::Initial<#ty>) -> Self
                where
                    for<#lifetime> #ty: __rt::Hooks<()>,
                {
                    Self(__rt::start(&mut (), initial))
                }
            }
        };
        let [depth_doc, new_doc, from_states_doc] = [
            "A bound on the depth, or `None` if pushes can recurse.",
            "Starts a stack by entering `initial`.",
            "Rebuilds a stack, bottom first and with no hooks, if the graph allows it.",
        ]
        .map(docs::line);
        quote! {
            impl #params #stack #bounds {
                #depth_doc
                pub const MAX_DEPTH: __rt::Option<usize> = #max_depth;
                #new_doc
                #new
                #from_states_doc
                pub fn from_states(
                    states: impl __rt::IntoIterator<Item = #ty>,
                ) -> __rt::Result<Self, __rt::InvalidStack> {
                    __rt::from_states(states)
                }
            }
        }
    }

    fn on_return_trait(&self) -> TokenStream {
        let Self { runtime, vis, ty, bounds, on_return, .. } = self;
        let (options, child) = (&self.machine.options, self.fresh("Child"));
        // A trait does not infer the `T: 'a` that a field `&'a T` needs, but an impl does from a default.
        let has_lifetimes = self.machine.generics.lifetimes().next().is_some();
        let stand_in = has_lifetimes.then(|| self.fresh("M"));
        let default = stand_in.as_ref().map(|name| quote!(#name: #runtime::Machine = #ty));
        let own_arguments =
            [quote!(#child)].into_iter().chain(stand_in.as_ref().map(|it| quote!(#it)));
        let arguments = self.generics.arguments_and(&own_arguments.to_vec());
        let ty = stand_in.map_or_else(|| ty.to_token_stream(), ToTokens::into_token_stream);
        let child_param = quote!(#child: #runtime::__private::Returning<#ty>);
        let params = self.generics.params_and(&[&[child_param], default.as_slice()].concat());
        let context = Vec::from_iter(options.context.as_ref().map(plain_mut_reference));
        let cx = options.context.as_ref().map(|_| quote!(cx,));
        let (next, stay) = (quote!(#runtime::Next<Self, #ty>), quote!(#runtime::Next::stay()));
        let (asyncness, wait) =
            options.asynchronous.as_ref().map(|_| (quote!(async), quote!(.await))).unzip();
        // Through the runtime's macro, the error for an `async fn` names the option.
        let output = match (&options.error, &options.asynchronous) {
            (None, None) => quote!(#runtime::__private::next_unless_the_machine_is_async!(#ty)),
            (Some(error), None) => {
                quote!(#runtime::__private::next_unless_the_machine_is_async!(#ty, #error))
            }
            (None, Some(_)) => next,
            (Some(error), Some(_)) => quote!(::core::result::Result<#next, #error>),
        };
        let stay =
            if options.error.is_some() { quote!(::core::result::Result::Ok(#stay)) } else { stay };
        let doc = docs::line(&format!(
            "Receives the result of `{child}`: a state directly above, or `FromAbove<Self>`."
        ));
        let method_doc =
            docs::line("Runs after `resume`. By default it ignores the result, and stays.");
        let below_doc =
            docs::line("What the stack calls: `on_return`, with the states underneath.");
        let missing = self.results().next().map(|_| self.missing_on_return(&child));
        let allows = &self.allows;
        quote! {
            #doc
            #missing
            #allows
            #vis trait #on_return #params #bounds {
                #method_doc
                #asyncness fn on_return(&mut self, #(_cx: #context,)* _result: #child::ReturnedValue) -> #output {
                    #stay
                }
                #below_doc
                #asyncness fn on_return_below(
                    &mut self,
                    #(cx: #context,)*
                    result: #child::ReturnedValue,
                    _below: #runtime::Below<'_, Self, #ty>,
                ) -> #output {
                    <Self as #on_return #arguments>::on_return(self, #cx result) #wait
                }
            }
        }
    }

    /// How to write an impl of one of the generated traits, for an error's note. rustc can fill in the
    /// types, but not their generics, so a generic machine lists each argument and state in `needed`.
    pub(super) fn header_in_a_note(
        &self,
        name: &Ident,
        param: &Ident,
        needed: &[(TokenStream, &State)],
    ) -> String {
        const MOST_LISTED: usize = 6;
        if self.generics.params.is_empty() {
            return format!("`impl {}<{{{param}}}> for {{Self}}`", text(name));
        }
        let header = |(argument, state): &(TokenStream, &State)| {
            let arguments = self.generics.arguments_and(std::slice::from_ref(argument));
            let parts = [
                pretty(&self.params),
                pretty(quote!(#name #arguments)),
                pretty(&state.ty),
                pretty(&self.bounds),
            ];
            let header = format!("impl{} {} for {} {}", parts[0], parts[1], parts[2], parts[3]);
            format!("`{}`", header.trim_end().replace('{', "{{").replace('}', "}}"))
        };
        let headers = needed.iter().take(MOST_LISTED).map(header).to_vec().join(", ");
        match needed.len() {
            ..=1 => headers,
            2..=MOST_LISTED => format!("the one of {headers} that is missing,"),
            _ => format!("an impl like {headers},"),
        }
    }

    fn missing_on_return(&self, child: &Ident) -> TokenStream {
        let needed =
            self.deliveries().into_iter().map(|it| (it.result.child, it.receiver)).to_vec();
        let message = format!("`{{Self}}` does not handle the result of `{{{child}}}`");
        let note = format!(
            "write {} with an `on_return` method, or leave that impl empty to ignore the result; for a `call!`, declare the edge with `call` and not `push`",
            self.header_in_a_note(&self.on_return, child, &needed)
        );
        quote!(#[diagnostic::on_unimplemented(message = #message, note = #note)])
    }

    /// The macro that hands the [`Summary`] to the trait's macro. It is imported under the enum's
    /// name, so any `use` of the enum brings it along.
    pub(super) fn summary_macro(&self, summary: &Summary) -> TokenStream {
        let Self { machine, name, .. } = self;
        // A `macro_rules!` cannot leave its crate this way, which is why the traits cannot either.
        let vis = match machine.vis {
            Visibility::Public(_) => quote!(pub(crate)),
            _ => self.vis.to_token_stream(),
        };
        let hidden = format_ident!("__variants_of_{}", text(name));
        quote! {
            macro_rules! #hidden {
                ([$($then:tt)*] $($input:tt)*) => { $($then)*! { #summary $($input)* } };
            }
            #vis use #hidden as #name;
        }
    }
}
