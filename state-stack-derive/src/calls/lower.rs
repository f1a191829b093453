//! Turns the statements and the control flow that hold a call into the tree.

use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Expr, Item, Pat, Stmt, parse_quote};

use crate::calls::flow::Event;
use crate::calls::macros;
use crate::calls::marked::Marked;
use crate::calls::operands::{
    assigns, attributes, block_has_call, branches, conjuncts, has_call, statement_has_call,
};
use crate::calls::signature::Shape as Signature;
use crate::calls::tree::{Block, Code, Destination, Ending, Node, Point, Shape, Sink, Tree};
use crate::calls::variables::{Known, Origin};
use crate::calls::walk::Walker;
use crate::syntax::tokens::{Names, pretty};

pub struct Lowering<'a> {
    pub marked: &'a Marked,
    pub walker: Walker,
    pub tree: Tree,
    /// The names in the method, which ours avoid so that an expansion can be read.
    names: Names,
    /// The variables before this one have their `Node::Declared`.
    announced: usize,
}

impl<'a> Lowering<'a> {
    pub fn of(
        marked: &'a Marked,
        signature: &Signature,
        body: &mut syn::Block,
        names: Names,
    ) -> Self {
        let mut walker = Walker {
            script: marked.is_script().then(|| marked.state_name()),
            has_code_off: names.contains("cfg"),
            ..Walker::default()
        };
        for (param, origin) in
            [(&signature.context, Origin::Context), (&signature.below, Origin::Below)]
        {
            if let Some(Pat::Ident(it)) = param.as_ref().map(|it| &*it.pat) {
                let id = walker.declare(it.ident.clone(), origin, None);
                walker.variables[id].mutability = it.mutability;
            }
        }
        for param in &signature.others {
            walker.bind(&param.pat, Some(Known::written(&param.ty)), false);
        }
        let tree = Tree { blocks: vec![Block::default()], ..Tree::default() };
        let mut this = Self { marked, walker, tree, names, announced: 0 };
        this.announce();
        this.statements(body, &Sink::Return.into());
        this
    }

    pub fn add(&mut self, node: Node) {
        self.tree.blocks[self.walker.block].nodes.push(node);
    }

    /// Notes the variables that have come into scope, as those of the block at hand.
    pub fn announce(&mut self) {
        let (mut scope, at) = (self.walker.scope, self.tree.blocks[self.walker.block].nodes.len());
        while let Some(id) = scope.filter(|&id| id >= self.announced) {
            self.tree.blocks[self.walker.block].nodes.insert(at, Node::Declared(id));
            self.walker.variables[id].block = self.walker.block;
            scope = self.walker.variables[id].previous;
        }
        self.announced = self.walker.variables.len();
    }

    pub fn code(&mut self, tokens: TokenStream) -> Code {
        Code { tokens, facts: mem::take(&mut self.walker.facts) }
    }

    /// Adds a statement that has been walked.
    pub fn plain(&mut self, tokens: TokenStream) {
        let first = tokens.clone().into_iter().next().map(|it| it.to_string());
        let ending = match first.as_deref() {
            _ if !self.walker.flow.is_dead => Ending::GoesOn,
            Some("return" | "break") => Ending::Jumps,
            _ => Ending::Diverges,
        };
        let code = self.code(tokens);
        self.add(Node::Plain(code, ending));
        self.announce();
    }

    pub fn point(&mut self, index: usize) -> usize {
        self.tree.points.push(Point { block: self.walker.block, index, scope: self.walker.scope });
        self.walker.flow.add(Event::Point(self.tree.points.len() - 1));
        self.tree.points.len() - 1
    }

    pub fn next_index(&self) -> usize {
        self.tree.blocks[self.walker.block].nodes.len()
    }

    pub fn compound(&mut self, shape: Shape, blocks: Vec<usize>) {
        let index = self.next_index();
        for &block in &blocks {
            self.tree.blocks[block].parent = Some((self.walker.block, index));
        }
        let after = self.point(index + 1);
        self.add(Node::Compound(shape, blocks, after));
    }

    /// Builds a new block. Afterwards the scope is `outer`, without any variables of a pattern.
    pub fn block(&mut self, outer: Option<usize>, fill: &mut dyn FnMut(&mut Self)) -> usize {
        let block = self.tree.blocks.len();
        self.tree.blocks.push(Block::default());
        let parent = mem::replace(&mut self.walker.block, block);
        self.announce();
        fill(self);
        (self.walker.block, self.walker.scope) = (parent, outer);
        block
    }

    /// Declares a variable of ours, and returns its number and its name.
    pub fn temporary(
        &mut self,
        name: &str,
        purpose: String,
        ty: Option<Known>,
        place: Span,
    ) -> (usize, Ident) {
        let mut name = self.names.fresh(&format!("{name}_{}", self.walker.variables.len()));
        name.set_span(Span::mixed_site().located_at(place));
        let id = self.walker.declare(name.clone(), Origin::Generated, ty);
        self.walker.variables[id].purpose = Some(purpose);
        (id, name)
    }

    /// A variable for a value that each branch assigns, and the destination that does so.
    pub fn variable_for(&mut self, purpose: &str, ty: Known, place: Span) -> (Expr, Destination) {
        let tokens = ty.tokens.clone();
        let (_, name) = self.temporary(purpose, purpose.to_owned(), Some(ty), place);
        self.plain(quote!(let #name: #tokens;));
        let place: Expr = parse_quote!(#name);
        (
            place.clone(),
            Sink::Place { place: Box::new(place), op: None, scope: self.walker.scope }.into(),
        )
    }

    pub fn statements(&mut self, block: &mut syn::Block, destination: &Destination) {
        block.stmts.retain(|statement| !self.walker.is_off(statement));
        let (mut has_value, count) = (false, block.stmts.len());
        for (index, statement) in block.stmts.iter_mut().enumerate() {
            let is_last = index + 1 == count;
            if let Stmt::Macro(it) = statement {
                if statement_has_call(&mut Stmt::Macro(it.clone()))
                    || (is_last && it.semi_token.is_none())
                {
                    let (attrs, mac) = (mem::take(&mut it.attrs), it.mac.clone());
                    *statement =
                        Stmt::Expr(Expr::Macro(syn::ExprMacro { attrs, mac }), it.semi_token);
                }
            }
            match statement {
                Stmt::Expr(value, None) if is_last => {
                    self.value(value, destination);
                    has_value = true;
                }
                _ => self.statement(statement),
            }
        }
        if !has_value {
            self.no_value(destination, block.brace_token.span.close());
        }
    }

    /// Where a value is due and there is none, the code must not get to.
    pub fn no_value(&mut self, destination: &Destination, place: Span) {
        if !matches!(destination.sink, Sink::Nothing) && !self.walker.flow.is_dead {
            self.walker.flow.add(Event::Stop);
            let name = Ident::new("the_value_of_this_block", Span::mixed_site().located_at(place));
            let code = self.code(
                quote!(#[allow(unreachable_code)] { let #name: __rt::Infallible; match #name {} };),
            );
            self.add(Node::Plain(code, Ending::Jumps));
        }
    }

    fn statement(&mut self, statement: &mut Stmt) {
        let has_call = statement_has_call(statement);
        match statement {
            Stmt::Local(local) if has_call => return self.local(local),
            Stmt::Expr(expr, _) if has_call => return self.value(expr, &Sink::Nothing.into()),
            Stmt::Item(item) => {
                if !matches!(item, Item::Use(_) | Item::Const(_) | Item::Fn(_)) {
                    self.walker.fail(item, "each part of a method that calls would get its own copy of this item: move it out of the method");
                }
                item.to_tokens(&mut self.tree.blocks[self.walker.block].items);
                return self.walker.statement(statement);
            }
            Stmt::Macro(it) if macros::may_declare(&it.mac) => {
                let mut names = Vec::new();
                macros::words(it.mac.tokens.clone(), false, &mut names);
                for id in names.iter().filter_map(|name| self.walker.find(name, self.walker.scope))
                {
                    if self.walker.variables[id].block != self.walker.block {
                        self.tree.possible_shadows.push((it.mac.to_token_stream(), id));
                    }
                }
            }
            _ => {}
        }
        self.walker.statement(statement);
        self.plain(statement.to_token_stream());
    }

    fn local(&mut self, local: &mut syn::Local) {
        let Some(init) = &mut local.init else { return };
        if branches(&init.expr) && self.blocks_have_calls(&mut init.expr) {
            match &local.pat {
                Pat::Wild(_) => return self.value(&mut init.expr, &Sink::Nothing.into()),
                Pat::Type(it) => {
                    let (variable, destination) =
                        self.variable_for("value", Known::written(&it.ty), it.pat.span());
                    self.value(&mut init.expr, &destination);
                    *init.expr = variable;
                }
                pattern => {
                    let name = pretty(pattern);
                    let message = format!(
                        "the branches of this value have a `call!`, so it needs a type: write `let {name}: Type`"
                    );
                    return self.walker.fail(pattern, &message);
                }
            }
        }
        self.hoist(&mut init.expr);
        let Some((_, mut otherwise)) = init.diverge.take_if(|(_, it)| has_call(it)) else {
            let mut statement = Stmt::Local(local.clone());
            self.walker.statement(&mut statement);
            return self.plain(statement.to_token_stream());
        };
        let (value, matched) = (self.walker.scrutinee(&mut init.expr), self.walker.flow.branch());
        let (attrs, pattern, expr) = (&local.attrs, &local.pat, &init.expr);
        let head = self.code(quote!(#(#attrs)* let #pattern = #expr));
        let block = self.block(self.walker.scope, &mut |this| {
            this.branch(&mut otherwise, &Sink::Nothing.into());
            this.no_value(&Sink::Return.into(), pattern.span());
        });
        self.walker.flow.add(Event::Label(matched));
        self.walker.bind_local(pattern, value);
        self.compound(Shape::LetElse(head), vec![block]);
        self.announce();
    }

    /// Otherwise its only calls are in what it tests first, and can simply come before it.
    pub fn blocks_have_calls(&mut self, expr: &mut Expr) -> bool {
        match expr {
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                self.blocks_have_calls(expr)
            }
            Expr::If(it) => {
                is_a_chain_that_calls(&mut it.cond)
                    || block_has_call(&mut it.then_branch)
                    || it.else_branch.as_mut().is_some_and(|(_, it)| has_call(it))
            }
            Expr::Match(it) => it.arms.iter_mut().any(|arm| has_call(&mut arm.body)),
            Expr::ForLoop(it) => block_has_call(&mut it.body),
            _ => branches(expr) && has_call(expr),
        }
    }

    /// The whole of a block of the tree.
    pub fn branch(&mut self, expr: &mut Expr, destination: &Destination) {
        let has_call = matches!(expr, Expr::Block(_)) && has_call(expr);
        match expr {
            Expr::Block(it) if has_call && it.label.is_none() && it.attrs.is_empty() => {
                self.statements(&mut it.block, destination)
            }
            _ => self.value(expr, destination),
        }
    }

    pub fn value(&mut self, expr: &mut Expr, destination: &Destination) {
        if !self.takes_apart(expr, destination) {
            self.hoist(expr);
            let was_dead = self.walker.flow.is_dead;
            self.walker.expr(expr);
            let statement = self.walker.deliver(expr, destination, was_dead);
            self.plain(statement);
        }
    }

    /// Lowers an expression with a call in one of its blocks, and tells whether this is one.
    fn takes_apart(&mut self, expr: &mut Expr, destination: &Destination) -> bool {
        let is_wanted = !matches!(destination.sink, Sink::Nothing);
        let (inner, destination) = match expr {
            Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
                (expr, destination.clone())
            }
            Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => (value, Sink::Return.into()),
            Expr::Assign(it) => (
                &mut it.right,
                Sink::Place { place: it.left.clone(), op: None, scope: self.walker.scope }.into(),
            ),
            Expr::Binary(it) if assigns(&it.op) => {
                if !has_call(&mut it.right) {
                    return false;
                }
                let place = Box::new(self.evaluated_last((*it.left).clone()));
                (
                    &mut it.right,
                    Sink::Place { place, op: Some(it.op), scope: self.walker.scope }.into(),
                )
            }
            // The destination's type reaches through these, so no branch can be given another.
            Expr::Call(it)
                if is_wanted
                    && it.args.len() == 1
                    && matches!(&*it.func.to_token_stream().to_string(), "Ok" | "Err" | "Some") =>
            {
                let mut destination = destination.clone();
                destination.wrappers.push(it.func.to_token_stream());
                return self.takes_apart(&mut it.args[0], &destination);
            }
            Expr::Break(syn::ExprBreak { expr: Some(value), label, .. }) => {
                let Some(exit) = self.walker.exit_named(label.as_ref()) else { return false };
                let is_taken_apart = exit.lowered.is_some_and(|it| self.takes_apart(value, &it));
                if is_taken_apart {
                    self.leave(exit.after);
                }
                return is_taken_apart;
            }
            _ => {
                let has_calls = branches(expr) && self.blocks_have_calls(expr);
                if has_calls {
                    self.with_attributes(expr, destination);
                }
                return has_calls;
            }
        };
        self.takes_apart(inner, &destination)
    }

    /// After the user's code, which may be a call that never returns.
    pub fn leave(&mut self, label: usize) {
        if !self.walker.flow.is_dead {
            let leave = self.walker.leave(label, true);
            let code = self.code(quote!(#[allow(unreachable_code)] #leave;));
            self.add(Node::Plain(code, Ending::Jumps));
        }
    }

    fn with_attributes(&mut self, expr: &mut Expr, destination: &Destination) {
        let attrs = if self.names.contains("allow") || self.names.contains("expect") {
            attributes(expr)
        } else {
            Vec::new()
        };
        match attrs.is_empty() {
            true => self.control_flow(expr, destination),
            false => self.scope(&None, quote!(#(#attrs)*), destination, &mut |this, _| {
                this.control_flow(expr, destination)
            }),
        }
    }
}

/// Whether it has a `let`, and a call that is made only if the first part holds.
pub fn is_a_chain_that_calls(condition: &mut Expr) -> bool {
    let mut parts = Vec::new();
    conjuncts(condition, &mut parts);
    parts.iter().any(|part| matches!(part, Expr::Let(_)))
        && parts[1..].iter_mut().any(|part| has_call(part))
}
