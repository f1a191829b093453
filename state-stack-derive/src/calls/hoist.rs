//! Moves the calls out of an expression, into statements before it.

use proc_macro2::Literal;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Macro, parse_quote};

use crate::calls::lower::Lowering;
use crate::calls::operands::{assigns, bare, has_call, operands};
use crate::calls::site::{BIND_IT_FIRST, Site, Written, normal_form};
use crate::calls::tree::Node;
use crate::calls::variables::Known;
use crate::gather::Gather;
use crate::syntax::tokens::{located_at, text};

impl Lowering<'_> {
    /// Leaves an expression with no call, which has yet to be walked.
    pub fn hoist(&mut self, expr: &mut Expr) {
        if !has_call(expr) {
            return;
        }
        if self.blocks_have_calls(expr) {
            let message = "the branches of this value have a `call!`, so it needs a type: bind it first, with `let name: Type`";
            return self.walker.fail(&expr.to_token_stream().into_iter().next(), message);
        }
        let is_late = matches!(expr, Expr::Binary(_)) && operands(expr).pop().is_some_and(has_call);
        match expr {
            Expr::Macro(it) => *expr = self.call(&it.mac),
            Expr::Paren(syn::ExprParen { expr: inner, .. }) => {
                self.hoist(inner);
                if let Expr::Path(_) = **inner {
                    *expr = (**inner).clone();
                }
            }
            Expr::If(syn::ExprIf { cond: first, .. })
            | Expr::Match(syn::ExprMatch { expr: first, .. })
            | Expr::ForLoop(syn::ExprForLoop { expr: first, .. }) => self.hoist(first),
            Expr::Binary(it) if is_late && matches!(it.op, BinOp::And(_) | BinOp::Or(_)) => {
                *expr = self.short_circuit(it)
            }
            Expr::Binary(it) if is_late && assigns(&it.op) => {
                *it.left = self.evaluated_last((*it.left).clone());
                self.hoist(&mut it.right);
            }
            _ => self.in_order(operands(expr)),
        }
    }

    /// What comes before a call is evaluated after it, so that must make no difference.
    fn in_order(&mut self, mut operands: Vec<&mut Expr>) {
        let last = operands.iter_mut().rposition(|it| has_call(it)).unwrap_or_default();
        let mut earlier = Vec::new();
        for (index, operand) in operands.into_iter().enumerate().take(last + 1) {
            let written = (index < last).then(|| operand.to_token_stream());
            self.hoist(operand);
            let Some(written) = written else { continue };
            let Some(part) = settled(operand) else {
                return self.walker.fail(
                    &written,
                    &format!("this would be evaluated only after the wait: {BIND_IT_FIRST}"),
                );
            };
            let variable = self
                .walker
                .variable_in(part)
                .filter(|&id| self.walker.variables[id].mutability.is_some());
            earlier.extend(variable.map(|id| (id, self.walker.variables[id].changes, written)));
        }
        for (id, changes, written) in earlier {
            if self.walker.variables[id].changes != changes {
                self.walker.fail(
                    &written,
                    &format!("this may change before the call returns: {BIND_IT_FIRST}"),
                );
            }
        }
    }

    /// The left side of a `+=`. Where finding it does anything, only a number has that done last.
    pub fn evaluated_last(&mut self, mut place: Expr) -> Expr {
        fn is_fixed(place: &Expr) -> bool {
            match bare(place) {
                Expr::Field(syn::ExprField { base, .. })
                | Expr::Unary(syn::ExprUnary { expr: base, .. }) => is_fixed(base),
                place => matches!(place, Expr::Path(_)),
            }
        }
        if has_call(&mut place) {
            self.walker.fail(
                &place,
                &format!(
                    "this place depends on one call, and is changed by another: {BIND_IT_FIRST}"
                ),
            );
        }
        match is_fixed(&place) {
            true => place,
            false => {
                let borrow = quote::quote_spanned!(place.span()=> &mut);
                parse_quote!(*__rt::primitive(#borrow #place))
            }
        }
    }

    fn short_circuit(&mut self, it: &mut syn::ExprBinary) -> Expr {
        let Some(ty) = Known::named("bool") else { return (*it.left).clone() };
        self.hoist(&mut it.left);
        let (variable, destination) = self.variable_for("condition", ty, it.op.span());
        let (left, is_or) = (&it.left, matches!(it.op, BinOp::Or(_)));
        let mut test: Expr = match (is_or, &**left) {
            (true, _) => parse_quote!(!(#left)),
            (false, Expr::Path(_)) => (**left).clone(),
            (false, _) => parse_quote!((#left)),
        };
        self.choice(&mut test, &mut |this| this.value(&mut it.right, &destination), &mut |this| {
            this.value(&mut parse_quote!(#is_or), &destination)
        });
        variable
    }

    fn call(&mut self, mac: &Macro) -> Expr {
        let Written { label, mut state, callee } =
            match Written::parse(mac.tokens.clone(), mac, self.marked) {
                Ok(written) => written,
                Err(error) => {
                    self.walker.error.get_or_insert(error);
                    return parse_quote!(());
                }
            };
        let key = label
            .as_ref()
            .map_or_else(|| normal_form(mac.tokens.clone(), true), ToString::to_string);
        let (variant, span) = (&self.marked.machine.variants[callee], mac.path.span());
        let (machine, position) = (&self.marked.target.path, Literal::usize_unsuffixed(callee));
        self.hoist(&mut state);
        self.walker.expr(&mut state);
        let (called, name) = self.temporary("called", String::new(), None, span);
        let statement = quote!(let #name: __rt::Called<#machine, #position> =);
        // If the call cannot be reached, rustc says so here.
        let [start, end] = [statement, quote!(;)].map(|it| located_at(it, span));
        self.plain(quote!(#start #state #end));

        let point = self.point(self.next_index() + 1);
        let spelled =
            variant.calling.iter().map(|it| it.result.clone()).gather::<proc_macro2::TokenStream>();
        let spelled = syn::parse2(spelled.clone()).unwrap_or(syn::Type::Verbatim(spelled));
        let ty =
            Known { tokens: quote!(__rt::ResultOf<#machine, #position>), spelled, is_result: true };
        let (result, name) =
            self.temporary("result", format!("result of {}", text(&variant.name)), Some(ty), span);
        self.tree.sites.push(Site {
            callee,
            label,
            key,
            state: called,
            result,
            point,
            is_unreachable: self.walker.flow.is_dead,
        });
        self.add(Node::Call(self.tree.sites.len() - 1));
        self.announce();
        parse_quote!(#name)
    }
}

/// The literal, constant or variable that this is, if evaluating it does nothing else.
fn settled(expr: &Expr) -> Option<&Expr> {
    match bare(expr) {
        it @ (Expr::Lit(_) | Expr::Path(_)) => Some(it),
        Expr::Unary(it) if matches!(bare(&it.expr), Expr::Lit(_)) => Some(&it.expr),
        Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Cast(syn::ExprCast { expr, .. }) => settled(expr),
        _ => None,
    }
}
