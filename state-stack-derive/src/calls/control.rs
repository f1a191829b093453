//! Lowers the branches and loops that hold a call.

use std::mem;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Expr, RangeLimits};

use crate::calls::flow::Event;
use crate::calls::lower::{Lowering, is_a_chain_that_calls};
use crate::calls::marked::is_off;
use crate::calls::operands::{bare, conjuncts};
use crate::calls::tree::{Destination, Shape, Sink};
use crate::calls::variables::{Known, Origin};
use crate::syntax::tokens::pretty;

impl Lowering<'_> {
    pub fn control_flow(&mut self, expr: &mut Expr, destination: &Destination) {
        let nothing = &Sink::Nothing.into();
        match expr {
            Expr::Block(it) => {
                self.scope(&it.label, TokenStream::new(), destination, &mut |this, _| {
                    this.statements(&mut it.block, destination)
                })
            }
            Expr::If(it) => {
                let (then, otherwise, end) =
                    (&mut it.then_branch, &mut it.else_branch, it.if_token.span);
                self.choice(
                    &mut it.cond,
                    &mut |this| this.statements(then, destination),
                    &mut |this| match otherwise {
                        Some((_, otherwise)) => this.branch(otherwise, destination),
                        None => this.no_value(destination, end),
                    },
                );
            }
            Expr::Match(it) => self.arms(it, destination),
            Expr::Loop(it) => self.rounds(&it.label, destination, &mut |this, _| {
                this.statements(&mut it.body, nothing)
            }),
            Expr::While(it) => {
                self.rounds(&it.label, nothing, &mut |this, after| {
                    this.choice(
                        &mut it.cond,
                        &mut |this| this.statements(&mut it.body, nothing),
                        &mut |this| {
                            let leave = this.walker.leave(after, true);
                            this.plain(quote!(#leave;));
                        },
                    );
                });
                self.no_value(destination, it.while_token.span);
            }
            Expr::ForLoop(it) => {
                self.scope(&None, TokenStream::new(), nothing, &mut |this, _| this.counting(it));
                self.no_value(destination, it.for_token.span);
            }
            _ => {}
        }
    }

    /// `fill` gets the label after the block.
    pub fn scope(
        &mut self,
        label: &Option<syn::Label>,
        attrs: TokenStream,
        destination: &Destination,
        fill: &mut dyn FnMut(&mut Self, usize),
    ) {
        let after = self.walker.open_exit(label, false, Some(destination.clone())).after;
        let block = self.block(self.walker.scope, &mut |this| fill(this, after));
        self.walker.exits.pop();
        self.walker.flow.add(Event::Label(after));
        self.compound(Shape::Block { attrs, after }, vec![block]);
    }

    fn rounds(
        &mut self,
        label: &Option<syn::Label>,
        destination: &Destination,
        fill: &mut dyn FnMut(&mut Self, usize),
    ) {
        let (exit, start) = (
            self.walker.open_exit(label, true, Some(destination.clone())),
            self.walker.flow.new_label(),
        );
        let (after, again) = (exit.after, exit.again.unwrap_or_default());
        self.walker.flow.add(Event::Label(start));
        let head = self.point(self.next_index());
        let block = self.block(self.walker.scope, &mut |this| fill(this, after));
        self.walker.exits.pop();
        for event in [Event::Label(again), Event::Jump(start), Event::Label(after)] {
            self.walker.flow.add(event);
        }
        self.compound(Shape::Loop { after, again, head }, vec![block]);
    }

    /// An `if`.
    pub fn choice(
        &mut self,
        condition: &mut Expr,
        then: &mut dyn FnMut(&mut Self),
        otherwise: &mut dyn FnMut(&mut Self),
    ) {
        if is_a_chain_that_calls(condition) {
            let mut parts = Vec::new();
            conjuncts(condition, &mut parts);
            return self.scope(
                &None,
                TokenStream::new(),
                &Sink::Nothing.into(),
                &mut |this, after| {
                    this.nest(&mut parts, &mut |this| {
                        then(this);
                        this.leave(after);
                    });
                    otherwise(this);
                },
            );
        }
        self.hoist(condition);
        let (scope, other, end) =
            (self.walker.scope, self.walker.flow.new_label(), self.walker.flow.new_label());
        self.walker.condition(condition, other);
        let head = self.code(condition.to_token_stream());
        let first = self.block(scope, then);
        self.walker.flow.add(Event::Jump(end));
        self.walker.flow.add(Event::Label(other));
        let second = self.block(scope, otherwise);
        self.walker.flow.add(Event::Label(end));
        self.compound(Shape::If(head), vec![first, second]);
    }

    /// An `if` for each part of a let chain, one inside the other.
    fn nest(&mut self, parts: &mut [&mut Expr], then: &mut dyn FnMut(&mut Self)) {
        match parts {
            [] => then(self),
            [first, rest @ ..] => {
                self.choice(first, &mut |this| this.nest(rest, then), &mut |_| {})
            }
        }
    }

    fn arms(&mut self, it: &mut syn::ExprMatch, destination: &Destination) {
        self.hoist(&mut it.expr);
        let (value, end, scope) =
            (self.walker.scrutinee(&mut it.expr), self.walker.flow.new_label(), self.walker.scope);
        let (mut head, mut patterns, mut blocks) =
            (self.code(it.expr.to_token_stream()), Vec::new(), Vec::new());
        for syn::Arm { attrs, pat, body, .. } in
            it.arms.iter_mut().filter(|arm| !is_off(&arm.attrs))
        {
            let next = self.walker.arm(pat, value.clone());
            head.facts.add(&mem::take(&mut self.walker.facts));
            patterns.push(quote!(#(#attrs)* #pat));
            blocks.push(self.block(scope, &mut |this| this.branch(body, destination)));
            self.walker.flow.add(Event::Jump(end));
            self.walker.flow.add(Event::Label(next));
        }
        self.walker.flow.add(Event::Stop);
        self.walker.flow.add(Event::Label(end));
        self.compound(Shape::Match(head, patterns), blocks);
    }

    /// A `for`, whose range becomes a variable.
    fn counting(&mut self, it: &mut syn::ExprForLoop) {
        self.hoist(&mut it.expr);
        let Expr::Range(range @ syn::ExprRange { start: Some(start), end, .. }) = bare(&it.expr)
        else {
            let message = "a `for` with a `call!` keeps its place in a range, and in nothing else: loop over the indices, as in `0..items.len()` or, for a `const`, `0..LINES.len()`; or use `while`";
            return self.walker.fail(&it.expr, message);
        };
        let Some(counter) = self.type_of_counter(start, end.as_deref()) else {
            let message = "a `for` with a `call!` keeps its range, whose type cannot be seen: give one end a type, as in `0_u32..count`";
            return self.walker.fail(&it.expr, message);
        };
        let kind = match (end, range.limits) {
            (None, _) => quote!(Onward),
            (_, RangeLimits::HalfOpen(_)) => quote!(Until),
            (_, RangeLimits::Closed(_)) => quote!(Through),
        };
        let (Known { tokens, spelled, is_result }, pattern) = (&counter, &it.pat);
        let constant = end.as_deref().filter(|end| is_constant(end)).cloned();
        let (ty, start) = match constant {
            Some(_) => {
                (quote!(__rt::ToConstant<__rt::#kind<#tokens>>), quote!(__rt::ToConstant::new))
            }
            None => (quote!(__rt::#kind<#tokens>), quote!(__rt::Some)),
        };
        let known = Known {
            tokens: ty.clone(),
            spelled: syn::Type::Verbatim(quote!(#kind<#spelled>)),
            is_result: *is_result,
        };
        self.walker.expr(&mut it.expr);
        let (id, name) = self.temporary(
            "range",
            format!("range of {}", pretty(pattern)),
            Some(known),
            it.expr.span(),
        );
        let variable = &mut self.walker.variables[id];
        (variable.mutability, variable.origin) = (Some(Default::default()), Origin::Range);
        let next = match constant {
            Some(end) => quote!(#name.count(|| #end)),
            None => quote!(__rt::count(&mut #name)),
        };
        let range = bare(&it.expr);
        self.plain(quote!(let mut #name: #ty = #start(#range);));
        self.rounds(&it.label, &Sink::Nothing.into(), &mut |this, after| {
            this.walker.read(id);
            let (matched, leave) = (this.walker.flow.branch(), this.walker.leave(after, true));
            this.walker.flow.add(Event::Label(matched));
            this.walker.bind(pattern, Some(counter.clone()), false);
            this.plain(quote!(let __rt::Some(#pattern) = #next else { #leave };));
            this.statements(&mut it.body, &Sink::Nothing.into());
        });
    }

    fn type_of_counter(&self, start: &Expr, end: Option<&Expr>) -> Option<Known> {
        fn unsigned(expr: &Expr) -> &Expr {
            if let Expr::Unary(it) = bare(expr) { unsigned(&it.expr) } else { bare(expr) }
        }
        let seen = |end: &Expr| match unsigned(end) {
            Expr::MethodCall(it) if it.method == "len" => Known::named("usize"),
            Expr::Binary(it) => self
                .type_of_counter(&it.left, None)
                .filter(|_| !matches!(unsigned(&it.left), Expr::Lit(_))),
            end => self.walker.type_of(end),
        };
        let is_plain = |end: &Expr| matches!(unsigned(end), Expr::Lit(_));
        seen(start)
            .or_else(|| seen(end?))
            .or_else(|| Known::named("i32").filter(|_| is_plain(start) && end.is_none_or(is_plain)))
    }
}

/// Whether this is made only of literals, constants and their lengths, so that only an edit changes it.
fn is_constant(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Lit(_) => true,
        Expr::Path(it) => it
            .path
            .segments
            .last()
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase)),
        Expr::MethodCall(it) => it.method == "len" && is_constant(&it.receiver),
        Expr::Binary(it) => is_constant(&it.left) && is_constant(&it.right),
        Expr::Index(it) => is_constant(&it.expr) && is_constant(&it.index),
        Expr::Field(syn::ExprField { base: part, .. })
        | Expr::Cast(syn::ExprCast { expr: part, .. })
        | Expr::Unary(syn::ExprUnary { expr: part, .. }) => is_constant(part),
        _ => false,
    }
}
