//! Follows the expressions between calls: their jumps, assignments and macros.

use std::mem;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{BinOp, Block, Expr, Lifetime, Lit, Macro};

use crate::calls::flow::Event;
use crate::calls::macros;
use crate::calls::marked::is_off;
use crate::calls::operands::{assigns, bare, may_never_return, operands};
use crate::calls::site::{BIND_IT_FIRST, find_call, is_call};
use crate::calls::tree::{Destination, Sink, label_name};
use crate::calls::walk::{Exit, Walker};
use crate::gather::Gather;

impl Walker {
    pub fn open_exit(
        &mut self,
        label: &Option<syn::Label>,
        is_loop: bool,
        lowered: Option<Destination>,
    ) -> Exit {
        let (after, again) = (self.flow.new_label(), is_loop.then(|| self.flow.new_label()));
        let exit =
            Exit { name: label.as_ref().map(|it| it.name.to_string()), after, again, lowered };
        self.exits.push(exit.clone());
        exit
    }

    pub fn exit_named(&self, label: Option<&Lifetime>) -> Option<Exit> {
        let name = label.map(ToString::to_string);
        let is_it =
            |exit: &&Exit| if name.is_some() { exit.name == name } else { exit.again.is_some() };
        self.exits.iter().rev().find(is_it).cloned()
    }

    fn any_loop(
        &mut self,
        label: &Option<syn::Label>,
        body: &mut Block,
        start: &mut dyn FnMut(&mut Self, usize),
    ) {
        let (exit, scope) = (self.open_exit(label, true, None), self.scope);
        let again = exit.again.unwrap_or_default();
        self.flow.add(Event::Label(again));
        start(self, exit.after);
        self.block(body);
        self.flow.add(Event::Jump(again));
        self.flow.add(Event::Label(exit.after));
        self.exits.pop();
        self.scope = scope;
    }

    /// Code that runs at another time, or never.
    fn closure(&mut self, inside: &mut dyn FnMut(&mut Self)) {
        let (end, scope, question) = (self.flow.branch(), self.scope, self.facts.question);
        let outer = (self.closure.replace((end, self.variables.len())), mem::take(&mut self.exits));
        inside(self);
        self.flow.add(Event::Label(end));
        ((self.closure, self.exits), self.scope, self.facts.question) = (outer, scope, question);
    }

    /// A jump out of a block of the tree becomes a `break` with our label, which works in a copy too.
    fn jump(&mut self, expr: &mut Expr) {
        let (label, mut value, is_break) = match expr {
            Expr::Break(it) => (it.label.clone(), it.expr.as_deref_mut(), true),
            Expr::Continue(it) => (it.label.clone(), None, false),
            _ => return,
        };
        let was_dead = self.flow.is_dead;
        value.iter_mut().for_each(|value| self.expr(value));
        let Some(exit) = self.exit_named(label.as_ref()) else { return };
        let to = if is_break { exit.after } else { exit.again.unwrap_or(exit.after) };
        let Some(destination) = &exit.lowered else { return self.flow.add(Event::Jump(to)) };
        let delivery = value.map(|value| self.deliver(value, destination, was_dead));
        if self.is_in_a_macro {
            self.fail(expr, "this leaves a loop that has a `call!`, from inside a macro: move it out of the macro");
        }
        let leave = (!self.flow.is_dead).then(|| self.leave(to, is_break));
        *expr = Expr::Verbatim(if delivery.is_some() {
            quote!({ #delivery #leave })
        } else {
            quote!(#leave)
        });
    }

    pub fn leave(&mut self, to: usize, is_after: bool) -> TokenStream {
        self.facts.exits.push(to);
        self.flow.add(Event::Jump(to));
        let label = label_name(to, is_after);
        quote!(break #label)
    }

    /// The statement that hands on a value which has been walked. If that `was_dead` code already, as
    /// after a `todo!()`, it still needs its destination's type.
    pub fn deliver(
        &mut self,
        value: &Expr,
        destination: &Destination,
        was_dead: bool,
    ) -> TokenStream {
        let mut tokens = value.to_token_stream();
        if self.flow.is_dead && !was_dead {
            return quote!(#tokens;);
        }
        let Destination { sink, wrappers } = destination;
        // rustc would call our statement unreachable if the value is `exit(1)`.
        if !matches!(sink, Sink::Nothing) && may_never_return(value) {
            tokens = quote!(if true { #tokens } else { __rt::never() });
        }
        for wrapper in wrappers.iter().rev() {
            tokens = quote!(#wrapper(#tokens));
        }
        match sink {
            Sink::Nothing if self.variable_in(value).is_some() => quote!(let _ = #tokens;),
            Sink::Nothing => quote!(#tokens;),
            Sink::Return => {
                self.flow.add(Event::Stop);
                quote!(return #tokens;)
            }
            Sink::Place { place, op, scope } => {
                let (mut place, mut names) = ((**place).clone(), Vec::new());
                macros::words(place.to_token_stream(), false, &mut names);
                if let Some(id) = names
                    .iter()
                    .find_map(|it| self.find(it, self.scope).filter(|&id| Some(id) > *scope))
                {
                    let name = self.variables[id].name.clone();
                    self.fail(&name, "this hides a variable to which its block's value is assigned after a `call!`: rename it");
                }
                if op.is_some() {
                    self.expr(&mut place)
                } else {
                    self.assignee(&mut place, true)
                }
                self.may_change(&place);
                let op = op.map_or_else(|| quote!(=), |op| quote!(#op));
                quote!(#place #op #tokens;)
            }
        }
    }

    fn assignee(&mut self, place: &mut Expr, is_vague: bool) {
        match (self.variable_in(place), &*place) {
            (Some(id), _) if !self.variables[id].is_lent() => self.assign(id, is_vague),
            (_, Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Call(_)) => {
                operands(place).into_iter().for_each(|part| self.assignee(part, is_vague));
            }
            _ => {
                self.may_change(place);
                self.expr(place);
            }
        }
    }

    pub fn expr(&mut self, expr: &mut Expr) {
        let scope = self.scope;
        match expr {
            Expr::Path(path) => {
                self.scripts_move_on(&path.path);
                self.variable_in(expr).into_iter().for_each(|id| self.read(id));
            }
            Expr::Lit(it) => {
                self.vagueness += usize::from(
                    matches!(it.lit, Lit::Int(_) | Lit::Float(_)) && it.lit.suffix().is_empty(),
                );
            }
            Expr::Macro(it) => self.other_macro(&it.mac),
            Expr::Assign(it) => {
                let is_vague = self.value(&mut it.right);
                self.assignee(&mut it.left, is_vague);
            }
            Expr::Binary(it) if matches!(it.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.expr(&mut it.left);
                let end = self.flow.branch();
                self.expr(&mut it.right);
                self.flow.add(Event::Label(end));
            }
            Expr::Binary(it) if assigns(&it.op) => {
                self.may_change(&it.left);
                self.expr(&mut it.left);
                self.expr(&mut it.right);
            }
            Expr::Block(it) => {
                let exit = self.open_exit(&it.label, false, None);
                self.block(&mut it.block);
                self.flow.add(Event::Label(exit.after));
                self.exits.pop();
            }
            Expr::Unsafe(it) => self.block(&mut it.block),
            Expr::If(it) => {
                let (otherwise, end) = (self.flow.new_label(), self.flow.new_label());
                self.condition(&mut it.cond, otherwise);
                self.block(&mut it.then_branch);
                self.flow.add(Event::Jump(end));
                self.flow.add(Event::Label(otherwise));
                self.scope = scope;
                it.else_branch.iter_mut().for_each(|(_, it)| self.expr(it));
                self.flow.add(Event::Label(end));
            }
            Expr::Match(it) => {
                let (value, end) = (self.scrutinee(&mut it.expr), self.flow.new_label());
                for arm in it.arms.iter_mut().filter(|arm| !is_off(&arm.attrs)) {
                    let next = self.arm(&mut arm.pat, value.clone());
                    self.expr(&mut arm.body);
                    self.flow.add(Event::Jump(end));
                    self.flow.add(Event::Label(next));
                    self.scope = scope;
                }
                self.flow.add(Event::Stop);
                self.flow.add(Event::Label(end));
            }
            Expr::Loop(it) => self.any_loop(&it.label, &mut it.body, &mut |_, _| {}),
            Expr::While(it) => self.any_loop(&it.label, &mut it.body, &mut |this, end| {
                this.condition(&mut it.cond, end)
            }),
            Expr::ForLoop(it) => {
                self.expr(&mut it.expr);
                self.any_loop(&it.label, &mut it.body, &mut |this, end| {
                    this.flow.add(Event::Branch(end));
                    this.bind(&it.pat, None, true);
                });
            }
            Expr::Break(_) | Expr::Continue(_) => self.jump(expr),
            Expr::Return(it) => {
                it.expr.iter_mut().for_each(|value| self.expr(value));
                self.flow.add(self.closure.map_or(Event::Stop, |(end, _)| Event::Jump(end)));
            }
            Expr::Closure(it) => self.closure(&mut |this| {
                it.inputs.iter().for_each(|input| this.bind(input, None, true));
                this.expr(&mut it.body);
            }),
            Expr::Async(syn::ExprAsync { block, .. })
            | Expr::Const(syn::ExprConst { block, .. })
            | Expr::TryBlock(syn::ExprTryBlock { block, .. }) => {
                self.closure(&mut |this| this.block(block));
            }
            Expr::Verbatim(tokens) => self.opaque(tokens.clone()),
            _ => {
                match expr {
                    Expr::Try(it) => {
                        self.facts.question = self.facts.question.or(Some(it.question_token.span))
                    }
                    Expr::Reference(syn::ExprReference {
                        expr: place,
                        mutability: Some(_),
                        ..
                    })
                    | Expr::MethodCall(syn::ExprMethodCall { receiver: place, .. })
                    | Expr::Call(syn::ExprCall { func: place, .. }) => self.may_change(place),
                    _ => {}
                }
                operands(expr).into_iter().for_each(|operand| self.expr(operand));
            }
        }
        self.scope = scope;
    }

    fn scripts_move_on(&mut self, path: &syn::Path) {
        let mut names = path.segments.iter().rev().map(|it| it.ident.to_string());
        let (Some(script), None, Some(name), Some(owner)) =
            (&self.script, self.closure, names.next(), names.next())
        else {
            return;
        };
        if owner == "Next" && matches!(&*name, "stay" | "back" | "uncover" | "interrupt") {
            let message = format!(
                "`{script}` is a script, so it cannot stay on the stack: end it with a pop, a replace, a reset or a quit"
            );
            self.fail(path, &message);
        }
    }

    pub fn refuse_calls(&mut self, tokens: TokenStream, place: &str) {
        if let Some(call) = find_call(tokens) {
            self.fail(&call, &format!("a method cannot wait inside {place}: {BIND_IT_FIRST}"));
        }
    }

    pub fn other_macro(&mut self, mac: &Macro) {
        if is_call(mac) {
            let place = if self.closure.is_some() {
                "inside a closure or an `async` block"
            } else {
                "here"
            };
            return self.fail(mac, &format!("a method cannot wait {place}: {BIND_IT_FIRST}"));
        }
        self.refuse_calls(mac.tokens.clone(), "another macro");
        let Some((values, names)) = macros::arguments(mac) else {
            return self.opaque(mac.tokens.clone());
        };
        // Only some of these macros evaluate every argument.
        let (was_in_a_macro, end) =
            (mem::replace(&mut self.is_in_a_macro, true), self.flow.branch());
        let mut captured = Vec::new();
        for (index, mut value) in values.into_iter().enumerate() {
            if macros::writes_to(mac, index) {
                self.may_change(&value);
            }
            match bare(&value) {
                Expr::Lit(it) if macros::is_the_format(mac, index) => {
                    macros::words(it.to_token_stream(), true, &mut captured)
                }
                _ => self.expr(&mut value),
            }
        }
        captured.retain(|name| !names.contains(name));
        self.read_any(&captured, 0);
        self.flow.add(Event::Label(end));
        self.is_in_a_macro = was_in_a_macro;
        if macros::never_returns(mac) {
            self.flow.add(Event::Stop);
        }
    }

    /// Tokens that may do anything with the variables that they name.
    fn opaque(&mut self, tokens: TokenStream) {
        let (mut names, mut captured) = (Vec::new(), Vec::new());
        macros::words(tokens.clone(), false, &mut names);
        macros::words(tokens, true, &mut captured);
        self.vagueness += 1;
        self.read_any(&names, 1);
        self.read_any(&captured, 0);
    }

    fn read_any(&mut self, names: &[String], changes: usize) {
        for id in names.iter().filter_map(|name| self.find(name, self.scope)).to_vec() {
            self.variables[id].changes += changes;
            self.read(id);
        }
    }
}
