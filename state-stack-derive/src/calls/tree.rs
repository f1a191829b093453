//! A method in which each call is a statement of its own. Blocks, points and calls are numbers.

use proc_macro2::{Span, TokenStream};
use syn::{BinOp, Expr, Lifetime};

use crate::calls::site::Site;

#[derive(Default)]
pub struct Tree {
    /// The first is the method's body.
    pub blocks: Vec<Block>,
    pub points: Vec<Point>,
    pub sites: Vec<Site>,
    /// Each statement that is an unknown macro, with a variable of an outer block that it names.
    pub possible_shadows: Vec<(TokenStream, usize)>,
}

#[derive(Default)]
pub struct Block {
    /// The block and the index of the node that holds this one.
    pub parent: Option<(usize, usize)>,
    /// These are in scope in the whole block.
    pub items: TokenStream,
    pub nodes: Vec<Node>,
}

pub enum Node {
    /// The variable has just come into scope.
    Declared(usize),
    Plain(Code, Ending),
    Call(usize),
    /// With the point that follows it.
    Compound(Shape, Vec<usize>, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    GoesOn,
    Jumps,
    /// It seems not to go on, which rustc is to confirm.
    Diverges,
}

pub enum Shape {
    If(Code),
    /// With each arm up to its `=>`.
    Match(Code, Vec<TokenStream>),
    /// The statement up to its `else`.
    LetElse(Code),
    Block {
        attrs: TokenStream,
        after: usize,
    },
    /// With the point before each round.
    Loop {
        after: usize,
        again: usize,
        head: usize,
    },
}

/// Tokens with no call in them.
pub struct Code {
    pub tokens: TokenStream,
    pub facts: Facts,
}

#[derive(Clone, Default)]
pub struct Facts {
    pub mentions: Vec<usize>,
    /// The labels of the tree to which it may jump.
    pub exits: Vec<usize>,
    /// The first `?`.
    pub question: Option<Span>,
}

impl Facts {
    pub fn add(&mut self, other: &Self) {
        self.mentions.extend(&other.mentions);
        self.exits.extend(&other.exits);
        self.question = self.question.or(other.question);
    }
}

/// A place from which a copy of the method may start: before the node at `index`.
pub struct Point {
    pub block: usize,
    pub index: usize,
    pub scope: Option<usize>,
}

/// Where the value of a block goes.
#[derive(Clone)]
pub struct Destination {
    pub sink: Sink,
    /// `Ok` and its like, outermost first.
    pub wrappers: Vec<TokenStream>,
}

#[derive(Clone)]
pub enum Sink {
    Nothing,
    Return,
    /// With the scope in which the place was written.
    Place {
        place: Box<Expr>,
        op: Option<BinOp>,
        scope: Option<usize>,
    },
}

impl From<Sink> for Destination {
    fn from(sink: Sink) -> Self {
        Self { sink, wrappers: Vec::new() }
    }
}

pub fn label_name(label: usize, is_after: bool) -> Lifetime {
    Lifetime::new(
        &format!("'{}_{label}", if is_after { "exit" } else { "round" }),
        Span::mixed_site(),
    )
}
