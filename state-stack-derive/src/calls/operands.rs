//! The parts of an expression.

use syn::{Attribute, BinOp, Block, Expr, Stmt};

use crate::calls::site::is_call;

/// In the order of their evaluation. Closures and the like have none, since they run at another time.
pub fn operands(expr: &mut Expr) -> Vec<&mut Expr> {
    let mut all: Vec<&mut Expr> = Vec::new();
    match expr {
        Expr::Await(it) => all.push(&mut it.base),
        Expr::Field(it) => all.push(&mut it.base),
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Let(syn::ExprLet { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::RawAddr(syn::ExprRawAddr { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => all.push(expr),
        Expr::Break(syn::ExprBreak { expr, .. }) | Expr::Return(syn::ExprReturn { expr, .. }) => {
            all.extend(expr.as_deref_mut())
        }
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            all.extend(elems.iter_mut())
        }
        Expr::Assign(syn::ExprAssign { right: first, left: second, .. })
        | Expr::Binary(syn::ExprBinary { left: first, right: second, .. })
        | Expr::Index(syn::ExprIndex { expr: first, index: second, .. }) => {
            all = vec![first, second]
        }
        Expr::Call(syn::ExprCall { func: first, args, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: first, args, .. }) => {
            all.push(first);
            all.extend(args.iter_mut());
        }
        Expr::Range(it) => {
            all.extend(it.start.as_deref_mut());
            all.extend(it.end.as_deref_mut());
        }
        Expr::Struct(it) => {
            for field in &mut it.fields {
                all.push(&mut field.expr);
            }
            all.extend(it.rest.as_deref_mut());
        }
        _ => {}
    }
    all
}

/// Whether a `call!` is in it, apart from where none may be.
pub fn has_call(expr: &mut Expr) -> bool {
    match expr {
        Expr::Macro(it) => is_call(&it.mac),
        Expr::Block(syn::ExprBlock { block, .. })
        | Expr::Loop(syn::ExprLoop { body: block, .. }) => block_has_call(block),
        Expr::ForLoop(syn::ExprForLoop { expr, body, .. })
        | Expr::While(syn::ExprWhile { cond: expr, body, .. }) => {
            has_call(expr) || block_has_call(body)
        }
        Expr::If(it) => {
            has_call(&mut it.cond)
                || block_has_call(&mut it.then_branch)
                || it.else_branch.as_mut().is_some_and(|(_, it)| has_call(it))
        }
        Expr::Match(it) => {
            has_call(&mut it.expr) || it.arms.iter_mut().any(|arm| has_call(&mut arm.body))
        }
        _ => operands(expr).into_iter().any(has_call),
    }
}

pub fn block_has_call(block: &mut Block) -> bool {
    block.stmts.iter_mut().any(statement_has_call)
}

pub fn statement_has_call(statement: &mut Stmt) -> bool {
    match statement {
        Stmt::Local(local) => local.init.as_mut().is_some_and(|init| {
            has_call(&mut init.expr) || init.diverge.as_mut().is_some_and(|(_, it)| has_call(it))
        }),
        Stmt::Expr(expr, _) => has_call(expr),
        Stmt::Macro(it) => is_call(&it.mac),
        Stmt::Item(_) => false,
    }
}

/// Whether it has blocks, each of which may give its value.
pub fn branches(expr: &Expr) -> bool {
    matches!(
        bare(expr),
        Expr::Block(_)
            | Expr::If(_)
            | Expr::Match(_)
            | Expr::Loop(_)
            | Expr::While(_)
            | Expr::ForLoop(_)
    )
}

/// The expression inside any parentheses and invisible groups.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => {
            bare(expr)
        }
        _ => expr,
    }
}

/// Whether its type may be `!`. That of `Next::stay()` or `Some(..)` is not.
pub fn may_never_return(expr: &Expr) -> bool {
    let builds = |it: &syn::PathSegment| {
        it.ident.to_string().starts_with(char::is_uppercase) && it.ident != "Self"
    };
    match bare(expr) {
        Expr::Call(it) => {
            !matches!(&*it.func, Expr::Path(it) if it.path.segments.last().is_some_and(builds) || it.path.segments[0].ident == "Next")
        }
        Expr::MethodCall(_) | Expr::Macro(_) | Expr::Await(_) | Expr::Unsafe(_) => true,
        other => branches(other),
    }
}

/// `+=` and its like.
pub fn assigns(op: &BinOp) -> bool {
    use BinOp::{
        AddAssign, BitAndAssign, BitOrAssign, BitXorAssign, DivAssign, MulAssign, RemAssign,
        ShlAssign, ShrAssign, SubAssign,
    };
    matches!(
        op,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

/// The parts between the `&&` of a condition.
pub fn conjuncts<'a>(condition: &'a mut Expr, all: &mut Vec<&'a mut Expr>) {
    if !matches!(condition, Expr::Binary(it) if matches!(it.op, BinOp::And(_))) {
        return all.push(condition);
    }
    for side in operands(condition) {
        conjuncts(side, all);
    }
}

/// The outer attributes of a statement or an expression. syn has no way to them but by kind.
pub fn attributes(tokens: &dyn quote::ToTokens) -> Vec<Attribute> {
    let leading = |input: syn::parse::ParseStream| {
        let attrs = Attribute::parse_outer(input)?;
        input.parse::<proc_macro2::TokenStream>().map(|_| attrs)
    };
    syn::parse::Parser::parse2(leading, tokens.to_token_stream()).unwrap_or_default()
}
