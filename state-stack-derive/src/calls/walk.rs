//! Follows code that has no call in it: what it reads and assigns, and where it may jump.

use std::mem;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{BinOp, Block, Error, Expr, Lifetime, Lit, Macro, Pat, Stmt};

use crate::calls::flow::{Event, Flow};
use crate::calls::macros;
use crate::calls::marked::is_off;
use crate::calls::operands::{assigns, attributes, bare, conjuncts, may_never_return, operands};
use crate::calls::site::{BIND_IT_FIRST, find_call, is_call};
use crate::calls::tree::{Destination, Facts, Sink, label_name};
use crate::calls::variables::{Known, Origin, Variable};
use crate::gather::Gather;
use crate::syntax::tokens::{Names, text};

/// What a `break` or a `continue` can name.
#[derive(Clone)]
pub struct Exit {
    pub name: Option<String>,
    pub after: usize,
    /// Where a loop goes round.
    pub again: Option<usize>,
    /// If it holds a call, where the value of a `break` goes.
    pub lowered: Option<Destination>,
}

#[derive(Default)]
pub struct Walker {
    pub flow: Flow,
    pub variables: Vec<Variable>,
    /// The last variable in scope, and the block of the tree that is being built.
    pub scope: Option<usize>,
    pub block: usize,
    pub exits: Vec<Exit>,
    /// Of the code since they were last taken.
    pub facts: Facts,
    /// Only the first, since the others may follow from it.
    pub error: Option<Error>,
    pub script: Option<String>,
    /// Whether any code is behind a `cfg` that is off.
    pub has_code_off: bool,
    /// The label at the end of the closure at hand, and the number of its first variable.
    closure: Option<(usize, usize)>,
    is_in_a_macro: bool,
    /// Counts the numbers with no suffix and the variables with no type.
    vagueness: usize,
}

impl Walker {
    pub fn fail(&mut self, at: &dyn ToTokens, message: &str) {
        self.error.get_or_insert_with(|| Error::new_spanned(at, message));
    }

    pub fn find(&self, name: &str, mut scope: Option<usize>) -> Option<usize> {
        while let Some(id) = scope.filter(|&id| self.variables[id].text != name) {
            scope = self.variables[id].previous;
        }
        scope
    }

    pub fn variable_in(&self, expr: &Expr) -> Option<usize> {
        let Expr::Path(path) = bare(expr) else { return None };
        self.find(&text(path.path.get_ident()?), self.scope)
    }

    /// The variable of which this place is a part.
    pub fn root_of(&self, place: &Expr) -> Option<usize> {
        match bare(place) {
            Expr::Field(syn::ExprField { base, .. })
            | Expr::Index(syn::ExprIndex { expr: base, .. })
            | Expr::Unary(syn::ExprUnary { expr: base, .. }) => self.root_of(base),
            _ => self.variable_in(place),
        }
    }

    pub fn type_of(&self, expr: &Expr) -> Option<Known> {
        match bare(expr) {
            Expr::Cast(cast) if !Names::of(&cast.ty).contains("_") => {
                Some(Known::written(&cast.ty))
            }
            Expr::Lit(it) => match &it.lit {
                Lit::Bool(_) => Known::named("bool"),
                Lit::Char(_) => Known::named("char"),
                literal => Known::named(literal.suffix()),
            },
            Expr::Try(it) => self.type_of(&it.expr)?.part(0),
            _ => self.variables[self.variable_in(expr)?].ty.clone(),
        }
    }

    pub fn declare(&mut self, name: Ident, origin: Origin, ty: Option<Known>) -> usize {
        let (id, text, block) = (self.variables.len(), text(&name), self.block);
        let previous = self.scope.replace(id);
        self.variables.push(Variable {
            name,
            text,
            purpose: None,
            origin,
            mutability: None,
            ty,
            is_vague: false,
            changes: 0,
            block,
            previous,
        });
        self.flow.add(Event::Declare(id));
        id
    }

    pub fn read(&mut self, id: usize) {
        self.vagueness +=
            usize::from(self.variables[id].ty.is_none() && !self.variables[id].is_lent());
        self.facts.mentions.push(id);
        self.flow.add(Event::Read(id));
    }

    pub fn assign(&mut self, id: usize, is_vague: bool) {
        self.variables[id].is_vague |= is_vague;
        self.variables[id].changes += 1;
        self.facts.mentions.push(id);
        let is_captured = self.closure.is_some_and(|(_, first)| id < first);
        self.flow.add(if is_captured { Event::Read(id) } else { Event::Assign(id) });
    }

    fn may_change(&mut self, place: &Expr) {
        if let Some(id) = self.root_of(place) {
            self.variables[id].changes += 1;
        }
    }

    /// Walks a value, and tells whether its type may hang on how it is used.
    pub fn value(&mut self, expr: &mut Expr) -> bool {
        let before = self.vagueness;
        self.expr(expr);
        self.vagueness > before
    }

    /// Walks what a pattern is matched against, which that may borrow.
    pub fn scrutinee(&mut self, expr: &mut Expr) -> (Option<Known>, bool) {
        self.may_change(expr);
        (self.type_of(expr), self.value(expr))
    }

    /// Declares the variables of a pattern.
    pub fn bind(&mut self, pattern: &Pat, ty: Option<Known>, is_vague: bool) {
        let mut parts = Vec::new();
        match pattern {
            // By convention this is a constant or a variant.
            Pat::Ident(it) if text(&it.ident).starts_with(char::is_uppercase) => {}
            Pat::Ident(it) => {
                let id = self.declare(
                    it.ident.clone(),
                    Origin::User,
                    ty.clone().filter(|_| it.by_ref.is_none()),
                );
                (self.variables[id].mutability, self.variables[id].is_vague) =
                    (it.mutability, is_vague);
                parts.extend(it.subpat.as_ref().map(|(_, inner)| (&**inner, ty)));
            }
            Pat::Type(it) => parts.push((&*it.pat, Some(Known::written(&it.ty)))),
            Pat::Or(it) => parts.extend(it.cases.first().map(|first| (first, ty))),
            Pat::Paren(syn::PatParen { pat, .. }) | Pat::Guard(syn::PatGuard { pat, .. }) => {
                parts.push((pat, ty))
            }
            Pat::Reference(it) => parts.push((&it.pat, None)),
            Pat::Struct(it) => it.fields.iter().for_each(|field| parts.push((&field.pat, None))),
            Pat::Slice(syn::PatSlice { elems, .. })
            | Pat::Tuple(syn::PatTuple { elems, .. })
            | Pat::TupleStruct(syn::PatTupleStruct { elems, .. }) => {
                let mut index = match pattern {
                    Pat::TupleStruct(it) if it.path.is_ident("Err") => Some(1),
                    Pat::TupleStruct(it) if it.path.is_ident("Ok") || it.path.is_ident("Some") => {
                        Some(0)
                    }
                    _ => matches!(pattern, Pat::Tuple(_)).then_some(0),
                };
                for element in elems {
                    parts.push((element, index.and_then(|index| ty.as_ref()?.part(index))));
                    index = index.filter(|_| !matches!(element, Pat::Rest(_))).map(|it| it + 1);
                }
            }
            _ => {}
        }
        for (part, ty) in parts {
            self.bind(part, ty, is_vague);
        }
    }

    /// Goes on if the condition holds, with its variables in scope, and else jumps to `otherwise`.
    pub fn condition(&mut self, condition: &mut Expr, otherwise: usize) {
        let mut all = Vec::new();
        conjuncts(condition, &mut all);
        for part in all {
            if let Expr::Let(it) = part {
                let (ty, is_vague) = self.scrutinee(&mut it.expr);
                self.flow.add(Event::Branch(otherwise));
                self.bind(&it.pat, ty, is_vague);
            } else {
                self.expr(part);
                self.flow.add(Event::Branch(otherwise));
            }
        }
    }

    /// The same for an arm of a `match`. Returns the label of the next arm.
    pub fn arm(&mut self, pattern: &mut Pat, (ty, is_vague): (Option<Known>, bool)) -> usize {
        let next = self.flow.branch();
        self.bind(pattern, ty, is_vague);
        if let Pat::Guard(it) = pattern {
            self.condition(&mut it.guard, next);
        }
        next
    }

    pub fn bind_local(&mut self, pattern: &Pat, (ty, is_vague): (Option<Known>, bool)) {
        let first = self.variables.len();
        self.bind(pattern, ty, is_vague);
        let plain = if let Pat::Type(it) = pattern { &it.pat } else { pattern };
        if let (Pat::Ident(_), Some(variable)) = (plain, self.variables.get_mut(first)) {
            if variable.text.starts_with('_') {
                variable.origin = Origin::Guard;
            }
        }
    }

    pub fn is_off(&self, statement: &dyn ToTokens) -> bool {
        self.has_code_off && is_off(&attributes(statement))
    }

    pub fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            _ if self.is_off(statement) => {}
            Stmt::Local(local) => {
                let mut value = (None, false);
                if let Some(init) = &mut local.init {
                    value = self.scrutinee(&mut init.expr);
                    if let Some((_, otherwise)) = &mut init.diverge {
                        let matched = self.flow.branch();
                        self.expr(otherwise);
                        self.flow.add(Event::Stop);
                        self.flow.add(Event::Label(matched));
                    }
                }
                self.bind_local(&local.pat, value);
            }
            Stmt::Expr(expr, _) => self.expr(expr),
            Stmt::Macro(it) => self.other_macro(&it.mac),
            Stmt::Item(item) => self.refuse_calls(item.to_token_stream(), "a nested item"),
        }
    }

    fn block(&mut self, block: &mut Block) {
        let scope = self.scope;
        block.stmts.iter_mut().for_each(|statement| self.statement(statement));
        self.scope = scope;
    }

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
        value.iter_mut().for_each(|value| self.expr(value));
        let Some(exit) = self.exit_named(label.as_ref()) else { return };
        let to = if is_break { exit.after } else { exit.again.unwrap_or(exit.after) };
        let Some(destination) = &exit.lowered else { return self.flow.add(Event::Jump(to)) };
        let delivery = value.map(|value| self.deliver(value, destination));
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

    /// The statement that hands on a value which has been walked.
    pub fn deliver(&mut self, value: &Expr, destination: &Destination) -> TokenStream {
        let mut tokens = value.to_token_stream();
        if self.flow.is_dead {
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

    fn refuse_calls(&mut self, tokens: TokenStream, place: &str) {
        if let Some(call) = find_call(tokens) {
            self.fail(&call, &format!("a method cannot wait inside {place}: {BIND_IT_FIRST}"));
        }
    }

    fn other_macro(&mut self, mac: &Macro) {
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
