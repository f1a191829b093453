//! An impl on the machine whose associated types may be less visible than the machine is.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::machine::emit::emitter::Emitter;

pub(super) struct Naming<'a> {
    emitter: &'a Emitter<'a>,
    params: Vec<TokenStream>,
    bounds: Vec<TokenStream>,
    pub items: TokenStream,
}

impl<'a> Naming<'a> {
    pub fn new(emitter: &'a Emitter<'a>) -> Self {
        Self { emitter, params: Vec::new(), bounds: Vec::new(), items: TokenStream::new() }
    }

    /// The type, or a parameter with this `bound` that can only be that type.
    pub fn visible(&mut self, name: &str, ty: &TokenStream, bound: &TokenStream) -> TokenStream {
        if let syn::Visibility::Inherited = self.emitter.machine.vis {
            return ty.clone();
        }
        let any = self.emitter.fresh(&format!("Any{name}"));
        let nth = Literal::usize_unsuffixed(self.params.len());
        self.params.push(quote!(#any #bound));
        self.bounds.push(quote!(#ty: __rt::Itself<#nth, Is = #any>));
        quote!(#any)
    }

    pub fn implement(self, of: TokenStream) -> TokenStream {
        let (Emitter { ty, generics, .. }, items) = (self.emitter, self.items);
        let (params, bounds) =
            (generics.params_and(&self.params), generics.where_and(&self.bounds));
        quote!(impl #params #of for #ty #bounds { #items })
    }
}
