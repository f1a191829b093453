//! The items that users call: the stack, the result trait, and the enum's own methods.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Visibility;

use crate::gather::Gather;
use crate::machine::emit::derives::derive_attributes;
use crate::machine::emit::docs;
use crate::machine::emit::emitter::Emitter;
use crate::summary::Summary;
use crate::syntax::tokens::{mention, text};
use crate::syntax::types::plain_mut_reference;

impl Emitter<'_> {
    pub(super) fn api(&self) -> TokenStream {
        let (enum_methods, stack) = (self.enum_methods(), self.stack());
        let (output, on_return) = (self.kept_output_struct(), self.on_return_trait());
        quote!(#enum_methods #stack #output #on_return)
    }

    fn kept_output_struct(&self) -> Option<TokenStream> {
        let Self { vis, ty, params, bounds, allows, .. } = self;
        let (name, output) = (self.kept_output()?, &self.machine.options.output);
        Some(quote! {
            #[doc(hidden)]
            #allows
            #vis struct #name #params (#output, ::core::marker::PhantomData<fn() -> #ty>) #bounds;
        })
    }

    fn enum_methods(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, id, allows, .. } = self;
        let ids = self.states().map(|state| {
            let name = mention(&state.name);
            quote!(Self::#name(_) => #id::#name,)
        });
        let names = self.states().map(|state| {
            let (name, text) = (mention(&state.name), state.to_string());
            quote!(Self::#name => #text,)
        });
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
                    match self { #(#names)* }
                }
            }
        }
    }

    fn stack(&self) -> TokenStream {
        let Self { runtime, vis, ty, params, bounds, stack, allows, .. } = self;
        let slots = self.slots_type(&quote!(#runtime::__private));
        let (stack_type, inner) = (self.stack_type(), self.inner_stack_type(&slots));
        let (derives, attrs) =
            (derive_attributes(self.stack_derives()), &self.machine.options.on_stack.others);
        let (declared, declared_bounds) =
            (&self.machine.generics, &self.machine.generics.where_clause);
        let max_depth = match self.facts.max_depth.map(Literal::usize_unsuffixed) {
            Some(depth) => quote!(::core::option::Option::Some(#depth)),
            None => quote!(::core::option::Option::None),
        };
        // The bound is met by the trait's macro, and the enum must compile without it.
        let new = if self.machine.options.context.is_some() {
            let context = self.fresh("C");
            quote! {
                pub fn new<#context: ?::core::marker::Sized>(
                    cx: &mut #context,
                    initial: impl #runtime::Initial<#ty>,
                ) -> Self
                where
                    #ty: #runtime::__private::Hooks<#context>,
                {
                    Self(#runtime::__private::start(cx, initial))
                }
            }
        } else {
            let lifetime = self.machine.names.fresh_lifetime("'a");
            quote! {
                pub fn new(initial: impl #runtime::Initial<#ty>) -> Self
                where
                    for<#lifetime> #ty: #runtime::__private::Hooks<()>,
                {
                    Self(#runtime::__private::start(&mut (), initial))
                }
            }
        };
        let doc = docs::line_unseen_by(
            &self.machine.options.on_stack.derives,
            &format!("A stack of {} states.", docs::link(&self.name)),
        );
        let [depth_doc, new_doc, from_states_doc] = [
            "A bound on the depth, or `None` if pushes can recurse.",
            "Starts a stack by entering `initial`.",
            "Rebuilds a stack, bottom first and with no hooks, if the graph allows it.",
        ]
        .map(docs::line);
        quote! {
            #doc
            #derives #(#attrs)* #allows
            #vis struct #stack #declared (pub(crate) #inner) #declared_bounds;
            #allows
            impl #params #stack_type #bounds {
                #depth_doc
                pub const MAX_DEPTH: ::core::option::Option<usize> = #max_depth;
                #new_doc
                #new
                #from_states_doc
                pub fn from_states(
                    states: impl ::core::iter::IntoIterator<Item = #ty>,
                ) -> ::core::result::Result<Self, #runtime::InvalidStack> {
                    #runtime::__private::from_states(states).map(Self)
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
        let ty = stand_in.map_or_else(|| ty.clone(), ToTokens::into_token_stream);
        let child_param = quote!(#child: #runtime::__private::Returning<#ty>);
        let params = self.generics.params_and(&[&[child_param], default.as_slice()].concat());
        let context = Vec::from_iter(options.context.as_ref().map(plain_mut_reference));
        let cx = options.context.as_ref().map(|_| quote!(cx,));
        let (mut output, mut stay) =
            (quote!(#runtime::Next<Self, #ty>), quote!(#runtime::Next::stay()));
        if let Some(error) = &options.error {
            output = quote!(::core::result::Result<#output, #error>);
            stay = quote!(::core::result::Result::Ok(#stay));
        }
        let doc = docs::line(&format!(
            "Receives the result of `{child}`: a state directly above, or `FromAbove<Self>`."
        ));
        let method_doc =
            docs::line("Runs after `resume`. By default it ignores the result, and stays.");
        let below_doc =
            docs::line("What the stack calls: `on_return`, with the states underneath.");
        let allows = &self.allows;
        quote! {
            #doc
            #allows
            #vis trait #on_return #params #bounds {
                #method_doc
                fn on_return(&mut self, #(_cx: #context,)* _result: #child::ReturnedValue) -> #output {
                    #stay
                }
                #below_doc
                fn on_return_below(
                    &mut self,
                    #(cx: #context,)*
                    result: #child::ReturnedValue,
                    _below: #runtime::Below<'_, Self, #ty>,
                ) -> #output {
                    <Self as #on_return #arguments>::on_return(self, #cx result)
                }
            }
        }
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
                ([$($dispatch:tt)*] $($input:tt)*) => { $($dispatch)*! { #summary $($input)* } };
            }
            #vis use #hidden as #name;
        }
    }
}
