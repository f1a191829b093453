//! What is generated after an error. It stands in for all that the user meant, and allows
//! everything, so that one mistake does not turn each use of the machine into another error.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::machine::model::{Facts, LinkKind, Machine, Origin, State};
use crate::machine::{emit, parse};
use crate::methods::emit::{signature, user_trait};
use crate::methods::marks::is_mark;
use crate::methods::model::{Method, Plan, Role, Source, Trait};
use crate::summary::Summary;
use crate::syntax::cfg::Conditions;
use crate::syntax::flat::Flat;
use crate::syntax::generics::{Split, marker, only_used};
use crate::syntax::tokens::{
    Names, default_runtime, mention, remove_attributes, split_body, text, word,
};

/// An item that is no enum or trait, or whose header does not parse.
pub fn unreadable(item: TokenStream) -> TokenStream {
    remove_attributes(item, &|name| name == "state" || is_mark(name))
}

/// An enum past the limit is not worth reading, so this only keeps its traits quiet.
pub fn too_large(item: TokenStream) -> TokenStream {
    let Ok(item) = syn::parse2::<syn::ItemEnum>(split_body(item).0) else { return quote!() };
    let (name, hidden) = (mention(&item.ident), format_ident!("__variants_of_{}", item.ident));
    quote! {
        macro_rules! #hidden { ($($input:tt)*) => {}; }
        #[allow(unused_imports)]
        pub(crate) use #hidden as #name;
    }
}

/// A machine that has no initial state yet may start anywhere. Its edges stand, so that rustc names
/// those that it lacks.
pub fn with_a_start(mut machine: Machine) -> Machine {
    if machine.states.iter().all(|state| state.options.initial.is_none()) {
        machine.states.iter_mut().for_each(|state| state.options.initial = Some(word("initial")));
    }
    machine
}

/// rustc reports no unknown name in a module that has a `compile_error!`. A port needs those too, or
/// a struct that is not imported shows only through the errors that follow from it.
pub fn beside_rustcs_errors(errors: Errors) -> Option<TokenStream> {
    (errors.count() > 0).then(|| quote!(const _: () = { #errors };))
}

/// The machine without its graph, and with every edge granted.
pub fn machine(machine: Machine) -> TokenStream {
    let mut machine = machine.without_off_states();
    let unused = machine.unused_parameters();
    if !unused.is_empty() {
        let (name, marker) = (machine.names.fresh("__Unused"), marker(&unused));
        let variant = syn::parse_quote!(#name(::core::marker::PhantomData<#marker>));
        let holder =
            parse::state(variant, &machine, &mut Conditions::default(), &mut Errors::default());
        machine.states.push(holder);
    }
    for state in &mut machine.states {
        let (options, flag) = (&mut state.options, Ident::new("any", Span::call_site()));
        (options.links, options.paths, options.over) = (Vec::new(), Vec::new(), None);
        (options.initial, options.interrupt) = (Some(flag.clone()), Some(flag));
        options.nested.clear();
        options.script = None;
        if state.repeats_type {
            let name = machine.names.fresh(&format!("{}{state}", text(&machine.name)));
            let generics = only_used(&machine.generics, &Names::of(&state.fields));
            let arguments = Split::new(&generics).arguments_and(&[]);
            (state.ty, state.origin) =
                (Flat::of(quote!(#name #arguments)), Origin::Generated(generics));
            state.type_name = name;
        }
    }
    let summary = Summary { has_errors: true, ..machine.summary() };
    let plain = emit::machine(&machine, &Facts::default(), &summary);
    let grants = Grants::new(&machine);
    let for_states = machine.states.iter().map(|state| grants.for_state(state));
    let (output, runtime) = (grants.output(), machine.runtime());
    quote! {
        #plain
        const _: () = {
            use #runtime::__private as __rt;
            #(#for_states)*
            #output
        };
    }
}

/// Impls that hold for any type `any`.
struct Grants<'a> {
    machine: &'a Machine,
    ty: TokenStream,
    any: Ident,
    params: TokenStream,
    params_and_any: TokenStream,
    bounds: TokenStream,
    payload: TokenStream,
}

impl<'a> Grants<'a> {
    fn new(machine: &'a Machine) -> Self {
        let (generics, any) = (Split::new(&machine.generics), machine.names.fresh("T"));
        let (name, arguments) = (mention(&machine.name), generics.arguments_and(&[]));
        let runtime = machine.runtime();
        Self {
            payload: quote!(<#name #arguments as #runtime::Machine>::StepPayload),
            ty: quote!(#name #arguments),
            params: generics.params_and(&[]),
            params_and_any: generics.params_and(&[any.to_token_stream()]),
            bounds: generics.where_and(&[]),
            machine,
            any,
        }
    }

    fn for_state(&self, state: &State) -> TokenStream {
        let Self { ty, any, params, params_and_any, bounds, payload, .. } = self;
        let (state_ty, runtime) = (&state.ty, self.machine.runtime());
        let links = LinkKind::ALL.into_iter().filter_map(LinkKind::bound).map(word);
        let paths = LinkKind::OF_PATHS.map(|kind| word(&format!("Can{}Path", kind.runtime_name())));
        let wraps = LinkKind::OF_PATHS.map(|kind| word(&format!("wrap_{}_path", kind.option())));
        let to_any_state =
            Split::new(&self.machine.generics).params_and(&[quote!(#any: __rt::State<#ty>)]);
        let result = match state.options.returns {
            Some(_) => quote!(impl #params __rt::CanPop<#ty> for #state_ty #bounds {}),
            None => self.any_result(state_ty),
        };
        let far_result = (state.options.receives.is_none())
            .then(|| self.any_result(&quote!(#runtime::FromAbove<#state_ty>)));
        quote! {
            #(impl #to_any_state __rt::#links<#any, #ty> for #state_ty #bounds {})*
            #(impl #params_and_any __rt::#paths<#any, #ty> for #state_ty #bounds {
                fn #wraps(_: #any) -> #payload { ::core::unreachable!() }
            })*
            #result
            #far_result
        }
    }

    fn any_result(&self, sender: &dyn ToTokens) -> TokenStream {
        let Self { ty, any, params, params_and_any, bounds, payload, .. } = self;
        let borrow = self.machine.names.fresh_lifetime("'a");
        quote! {
            impl #params __rt::Returning<#ty> for #sender #bounds {
                type ReturnedValue = ();
            }
            impl #params_and_any __rt::Return<#ty, #any> for #sender #bounds {
                const WRAP_RESULT: fn(#any) -> #payload = |_| ::core::unreachable!();
                fn peek_result<#borrow>(_: &#borrow #payload) -> __rt::Option<&#borrow #any> { __rt::None }
            }
        }
    }

    fn output(&self) -> Option<TokenStream> {
        let Self { ty, any, params_and_any, bounds, payload, .. } = self;
        self.machine.options.output.is_none().then(|| {
            quote! {
                impl #params_and_any __rt::HasOutput<#any> for #ty #bounds {
                    fn wrap_output(_: #any) -> #payload { ::core::unreachable!() }
                    fn unwrap_output(_: #payload) -> __rt::Option<#any> { __rt::None }
                }
            }
        })
    }
}

/// A trait whose attribute names no machine: each state then supplies its own.
pub fn trait_without_machine(item: &Trait) -> TokenStream {
    let home = quote!(::state_stack::__private::StateNotMarkedShared);
    let bound = syn::parse_quote!(#home<Machine: ::state_stack::Machine>);
    user_trait::emit(item, &quote!(<Self as #home>::Machine), &default_runtime(), Some(bound))
}

/// The methods that cannot be dispatched, with bodies that cannot cause an error.
pub fn methods(plan: &Plan) -> TokenStream {
    let stub = |method: &Method, is_on_enum: bool| {
        let taken = method.params.iter().filter(|it| is_on_enum || it.source == Source::Caller);
        let names = taken.map(|param| &param.name);
        let value = match method.future_bounds {
            Some(_) => quote!(async { ::core::unreachable!() }),
            None => quote!(::core::unreachable!()),
        };
        quote!(#(let _ = #names;)* #value)
    };
    let offered = || plan.rejected.iter().filter(|it| !matches!(it.role, Role::Hook(_)));
    let on_stack = offered().map(|method| signature::on_stack(plan, method, &stub(method, false)));
    let on_enum = offered().filter(|method| method.is_on_enum());
    let on_enum = on_enum.map(|method| signature::on_enum(plan, method, &stub(method, true)));
    signature::impls(plan, on_stack.gather(), on_enum.gather())
}
