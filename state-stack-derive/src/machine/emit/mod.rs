//! Model to tokens: the user's types, then the API, then the plumbing. Nothing here can fail.

mod api;
mod calls;
mod delivery;
mod derives;
mod docs;
mod emitter;
mod extras;
mod grants;
mod guards;
mod interrupts;
mod naming;
mod nested;
mod payload;
mod plumbing;
mod serde;
mod standard;
mod types;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;

use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Facts, Machine};
use crate::summary::Summary;

pub fn machine(machine: &Machine, facts: &Facts, summary: &Summary) -> TokenStream {
    let emitter = Emitter::new(machine, facts);
    let (types, api, summary) = (emitter.types(), emitter.api(), emitter.summary_macro(summary));
    let states = emitter.state_impls();
    let (constructors, extras) = (emitter.stack_constructors(), emitter.extras_impls());
    let (standard, default) = (emitter.standard_impls(), emitter.default_impl());
    let (plumbing, groups) = (emitter.plumbing(), emitter.groups());
    let (payload, delivery, serde) = (emitter.payload(), emitter.delivery(), emitter.serde());
    let calls = emitter.call_impls();
    let Emitter { runtime, allows, .. } = &emitter;
    quote! {
        #types
        #api
        #summary
        #allows
        const _: () = {
            use #runtime::__private as __rt;
            #constructors
            #standard
            #default
            #plumbing
            #states
            #groups
            #payload
            #extras
            #calls
            #delivery
            #serde
        };
    }
}
