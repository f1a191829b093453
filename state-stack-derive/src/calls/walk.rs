//! Follows code that has no call in it: what it reads and assigns, and where it may jump.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{Block, Error, Expr, Lit, Pat, Stmt};

use crate::calls::flow::{Event, Flow};
use crate::calls::marked::is_off;
use crate::calls::operands::{attributes, bare, conjuncts};
use crate::calls::tree::{Destination, Facts};
use crate::calls::variables::{Known, Origin, Variable};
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
    pub closure: Option<(usize, usize)>,
    pub is_in_a_macro: bool,
    /// Counts the numbers with no suffix and the variables with no type.
    pub vagueness: usize,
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
            is_a_borrow: false,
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

    pub fn may_change(&mut self, place: &Expr) {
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
        for variable in self.variables[first..].iter_mut().filter(|it| it.text.starts_with('_')) {
            variable.origin = Origin::Guard;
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
                let first = self.variables.len();
                self.bind_local(&local.pat, value);
                if let (Pat::Ident(_), Some(init), Some(variable)) =
                    (&local.pat, &local.init, self.variables.get_mut(first))
                {
                    variable.is_a_borrow = matches!(bare(&init.expr), Expr::Reference(_));
                }
            }
            Stmt::Expr(expr, _) => self.expr(expr),
            Stmt::Macro(it) => self.other_macro(&it.mac),
            Stmt::Item(item) => self.refuse_calls(item.to_token_stream(), "a nested item"),
        }
    }

    pub fn block(&mut self, block: &mut Block) {
        let scope = self.scope;
        block.stmts.iter_mut().for_each(|statement| self.statement(statement));
        self.scope = scope;
    }
}
