//! The bodies for an unmarked method that returns `impl Future`. As in the trait, the call happens
//! at once, and the future borrows only what that of the state does.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::gather::Gather;
use crate::methods::emit::dispatch::Dispatcher;
use crate::syntax::tokens::{mention, word};

const HOLDER: &str = "__Started";

impl Dispatcher<'_> {
    pub fn future_of_enum(&self) -> TokenStream {
        let ([started], holder) = (self.locals(["started"]), self.holder());
        let (start, finish) = (self.start(&quote!(self), true), self.finish());
        quote!(#holder let #started = #start; async move { #finish })
    }

    pub fn future_of_top(&self) -> TokenStream {
        let ([top, started], holder) = (self.locals(["top", "started"]), self.holder());
        let ((pattern, find), option) = (self.find_top(), quote!(::core::option::Option));
        let (start, finish) = (self.start(&quote!(#top), false), self.finish());
        let finish = match self.method.output {
            Some(_) if self.plan.may_give_nothing(self.method) => {
                quote!(let #started = #started?; #finish)
            }
            Some(_) => quote!(let #started = #started?; #option::Some(#finish)),
            None => quote!(if let #option::Some(#started) = #started { #finish }),
        };
        quote! {
            #holder
            let #started = match #find {
                #option::Some(#pattern) => #option::Some(#start),
                #option::None => #option::None,
            };
            async move { #finish }
        }
    }

    /// An enum for the future of any state, each of which has a type of its own.
    fn holder(&self) -> TokenStream {
        let variants = self.plan.implementors().into_iter().map(|variant| mention(&variant.name));
        let params = (0..variants.len()).map(|it| format_ident!("F{it}")).to_vec();
        let holder = word(HOLDER);
        let script = self.plan.has_scripts().then(|| quote!(__Script));
        quote!(enum #holder<#(#params),*> { #(#variants(#params),)* #script })
    }

    fn start(&self, scrutinee: &TokenStream, is_direct: bool) -> TokenStream {
        let (machine, call, holder) =
            (self.plan.target.bare_path(), self.call(is_direct), word(HOLDER));
        let [state] = self.locals(["state"]);
        let arms = self.plan.implementors().into_iter().map(|variant| {
            let (name, call) = (mention(&variant.name), call.on(variant, variant.is_boxed));
            quote!(#machine::#name(#state) => #holder::#name(#call),)
        });
        let scripts = self.for_scripts(&|| quote!(#holder::__Script));
        quote!(match #scrutinee { #(#arms)* #scripts })
    }

    fn finish(&self) -> TokenStream {
        let ([started, future], holder) = (self.locals(["started", "future"]), word(HOLDER));
        let names = self.plan.implementors().into_iter().map(|variant| mention(&variant.name));
        let (value, scripts) =
            (self.given(quote!(#future.await)), self.for_scripts(&|| self.nothing()));
        quote!(match #started { #(#holder::#names(#future) => #value,)* #scripts })
    }
}
