//! Prints the tree: whole, as the method itself, and from each call onwards.
//!
//! What several copies would repeat is printed once, and they jump to it. So code grows linearly.

use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::calls::keep::Method;
use crate::calls::marked::Marked;
use crate::calls::signature::Shape as Signature;
use crate::calls::tree::{Code, Ending, Facts, Node, Shape, label_name};
use crate::calls::variables::Origin;
use crate::gather::Gather;

/// A name that the user's code cannot see.
pub fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Whole,
    /// Jumps to every point that can be shared, to learn which are.
    Trial,
    Copy,
}

/// Statements.
#[derive(Default)]
struct Piece {
    tokens: TokenStream,
    facts: Facts,
    /// Whether control never comes to their end.
    has_ended: bool,
    /// Whether they are one block.
    is_enclosed: bool,
}

pub struct Slicer<'a> {
    marked: &'a Marked,
    method: &'a Method,
    signature: &'a Signature,
    /// For each call, the path of its variant of the frame.
    frames: &'a [TokenStream],
    /// The name of the enum of shared points.
    jumps: &'a Ident,
    mode: Mode,
    /// For each point, how many copies come to it.
    arrivals: Vec<usize>,
    /// The points that are jumped to.
    shared: Vec<usize>,
    /// The first `?` after a call.
    pub question: Option<Span>,
}

impl<'a> Slicer<'a> {
    pub fn new(
        marked: &'a Marked,
        method: &'a Method,
        signature: &'a Signature,
        frames: &'a [TokenStream],
        jumps: &'a Ident,
    ) -> Self {
        let arrivals = vec![0; method.tree.points.len()];
        Self {
            marked,
            method,
            signature,
            frames,
            jumps,
            mode: Mode::Whole,
            arrivals,
            shared: Vec::new(),
            question: None,
        }
    }

    /// The method's own body, and that of the function which goes on from a call.
    pub fn bodies(&mut self) -> [TokenStream; 2] {
        let whole = self.block(0).tokens;
        self.mode = Mode::Trial;
        self.arms();
        (self.mode, self.shared) = (Mode::Copy, Vec::new());
        let ([calls, shared], (frame, at, jump)) =
            (self.arms(), (local("frame"), local("at"), jump_label()));
        let calls = quote!(match #frame { #calls _ => return __rt::never(), });
        if self.shared.is_empty() {
            return [whole, calls];
        }
        // An enum in a function cannot name the parameters of that, so it has its own.
        let (mut types, mut variants) = (Vec::<TokenStream>::new(), TokenStream::new());
        for &point in &self.shared {
            let fields = self.method.carried(point).iter().map(|&id| {
                let ty = self.method.walker.variables[id]
                    .ty
                    .iter()
                    .map(|it| it.tokens.clone())
                    .gather::<TokenStream>();
                let text = ty.to_string();
                let known = types.iter().position(|it| it.to_string() == text);
                types.extend(known.is_none().then_some(ty));
                format_ident!("T{}", known.unwrap_or(types.len() - 1))
            });
            let (name, fields) = (point_name(point), fields.to_vec());
            variants.extend(quote!(#name(#(#fields),*),));
        }
        let (jumps, params) = (self.jumps, (0..types.len()).map(|it| format_ident!("T{it}")));
        let rest = quote! {
            enum #jumps<#(#params),*> { #variants }
            let mut #at: #jumps<#(#types),*> = #jump: { #calls };
            loop {
                #at = #jump: { match #at { #shared } };
            }
        };
        [whole, rest]
    }

    /// The arms for the calls, and those for the shared points.
    fn arms(&mut self) -> [TokenStream; 2] {
        let (mut calls, mut shared, mut done) = (TokenStream::new(), TokenStream::new(), 0);
        let jumps = self.jumps;
        for (site, frame) in
            self.method.tree.sites.iter().zip(self.frames).filter(|(site, _)| !site.is_unreachable)
        {
            let (name, call, result) = (
                &self.method.walker.variables[site.result].name,
                self.marked.call_type(site.callee),
                local("result"),
            );
            calls.extend(self.arm(frame, site.point, quote!(let #name = #call::result(#result);)));
        }
        while let Some(&point) = self.shared.get(done) {
            let name = point_name(point);
            shared.extend(self.arm(&quote!(#jumps::#name), point, TokenStream::new()));
            done += 1;
        }
        [calls, shared]
    }

    /// The rest of the method. It starts in the point's block, and works outwards.
    fn arm(&mut self, variant: &TokenStream, point: usize, start: TokenStream) -> TokenStream {
        let (tree, mut piece) = (&self.method.tree, Piece { tokens: start, ..Piece::default() });
        let (mut block, index) = (tree.points[point].block, tree.points[point].index);
        self.nodes(block, index, Some(point), &mut piece);
        self.declare(point, block, &mut piece);
        while let Some((parent, index)) = tree.blocks[block].parent {
            let Node::Compound(shape, _, after) = &tree.blocks[parent].nodes[index] else { break };
            piece.enclose();
            match shape {
                Shape::Loop { after, again, head } => {
                    piece.catch(*again, false);
                    if !piece.has_ended && !self.jumps_to(*head, &mut piece) {
                        let round = self.round(block, *again);
                        let body = &round.tokens;
                        piece.add(quote!(loop { #body }));
                        piece.facts.add(&round.facts);
                        piece.has_ended = true;
                        self.confirm_the_end(&mut piece);
                    }
                    piece.catch(*after, true);
                }
                Shape::Block { after, .. } => piece.catch(*after, true),
                _ => {}
            }
            block = parent;
            if !piece.has_ended && !self.goes_on_elsewhere(*after, &mut piece) {
                self.nodes(block, index + 1, None, &mut piece);
            }
            self.declare(point, block, &mut piece);
        }
        self.question = self.question.or(piece.facts.question);
        let (fields, body) =
            (self.method.carried(point).iter().map(|&id| self.field(id)), piece.tokens);
        let end = (!piece.has_ended).then(|| quote!(return __rt::never();));
        quote!(#variant(#(#fields),*) => { #body #end })
    }

    /// Puts the items of `block` before the piece, and those of its variables that are in scope at the
    /// point. One that is not carried has no value, so rustc refuses to read it.
    fn declare(&self, point: usize, block: usize, piece: &mut Piece) {
        let (Method { walker, tree, .. }, mut declarations) = (self.method, TokenStream::new());
        let mut scope = tree.points[point].scope;
        while let Some(id) = scope {
            let variable = &walker.variables[id];
            scope = variable.previous;
            if variable.block != block {
                continue;
            }
            let (name, mutability, ty) =
                (&variable.name, &variable.mutability, variable.ty.iter().map(|it| &it.tokens));
            let (cx, below, field) = (local("cx"), local("below"), self.field(id));
            let below_type = self.signature.below.as_ref().map(|it| &it.ty);
            let is_mentioned = piece.facts.mentions.contains(&id);
            let declaration = match variable.origin {
                _ if self.method.carried(point).contains(&id) => {
                    quote!(let #mutability #name #(: #ty)* = #field;)
                }
                _ if !is_mentioned && !self.hides_a_value(id, point) => continue,
                _ if !is_mentioned => quote!(let #name: ();),
                Origin::Context => quote!(let #mutability #name = &mut *#cx;),
                Origin::Below => {
                    quote!(let #mutability #name: #below_type = __rt::below(__rt::reborrow(&mut #below));)
                }
                _ => quote!(let #mutability #name #(: #ty)*;),
            };
            let alias = self.alias(id);
            declarations = quote!(#declaration #alias #declarations);
        }
        let (items, rest) = (&tree.blocks[block].items, &piece.tokens);
        if !declarations.is_empty() || !items.is_empty() {
            (piece.tokens, piece.is_enclosed) = (quote!(#items #declarations #rest), false);
        }
    }

    /// Whether a read of this variable that we have missed would find a carried one.
    fn hides_a_value(&self, id: usize, point: usize) -> bool {
        let (walker, scope) = (&self.method.walker, self.method.tree.points[point].scope);
        let name = &walker.variables[id].text;
        self.method.carried(point).iter().any(|&it| walker.variables[it].text == *name)
            && walker.find(name, scope) == Some(id)
    }

    fn field(&self, id: usize) -> Ident {
        let variable = &self.method.walker.variables[id];
        local(&if self.method.is_hidden[id] {
            format!("outer_{}_{id}", variable.text)
        } else {
            format!("kept_{}", variable.text)
        })
    }

    /// A macro sees the variables where it is defined, so it reaches one that another hides.
    fn alias(&self, id: usize) -> Option<TokenStream> {
        let name = &self.method.walker.variables[id].name;
        self.method.is_hidden[id]
            .then(|| self.field(id))
            .map(|alias| quote!(macro_rules! #alias { () => { #name } }))
    }

    /// The variables that are carried from a point.
    fn values(&self, point: usize, piece: &mut Piece) -> TokenStream {
        let ids = self.method.carried(point);
        piece.facts.mentions.extend(ids);
        let values = ids.iter().map(|&id| {
            let (name, alias) = (&self.method.walker.variables[id].name, self.field(id));
            if self.method.is_hidden[id] { quote!(#alias!()) } else { quote!(#name) }
        });
        quote!(#(#values),*)
    }

    /// Ends the piece with a jump, if the code from this point is shared.
    fn jumps_to(&mut self, point: usize, piece: &mut Piece) -> bool {
        match self.mode {
            Mode::Trial if self.method.carried[point].is_some() => self.arrivals[point] += 1,
            Mode::Copy if self.arrivals[point] > 1 => {}
            _ => return false,
        }
        self.shared.extend((!self.shared.contains(&point)).then_some(point));
        let (jump, jumps, name, values) =
            (jump_label(), &self.jumps, point_name(point), self.values(point, piece));
        piece.add(quote!(break #jump #jumps::#name(#values);));
        piece.has_ended = true;
        true
    }

    /// The same for the point after a node, unless its block ends there.
    fn goes_on_elsewhere(&mut self, point: usize, piece: &mut Piece) -> bool {
        let (tree, at) = (&self.method.tree, &self.method.tree.points[point]);
        at.index < tree.blocks[at.block].nodes.len() && self.jumps_to(point, piece)
    }

    fn block(&mut self, block: usize) -> Piece {
        let mut piece =
            Piece { tokens: self.method.tree.blocks[block].items.clone(), ..Piece::default() };
        self.nodes(block, 0, None, &mut piece);
        piece
    }

    /// Adds the nodes from `first` on. The point at which an arm starts is not jumped to.
    fn nodes(&mut self, block: usize, first: usize, start: Option<usize>, piece: &mut Piece) {
        for node in &self.method.tree.blocks[block].nodes[first..] {
            match node {
                Node::Declared(id) => {
                    self.alias(*id).into_iter().for_each(|alias| piece.add(alias))
                }
                Node::Plain(code, ending) => {
                    piece.add(code.tokens.clone());
                    piece.facts.add(&code.facts);
                    piece.has_ended = *ending != Ending::GoesOn;
                    if *ending == Ending::Diverges {
                        self.confirm_the_end(piece);
                    }
                }
                Node::Call(site) => self.call(*site, piece),
                Node::Compound(shape, blocks, after) => {
                    if matches!(shape, Shape::Loop { head, .. } if Some(*head) != start && self.jumps_to(*head, piece))
                    {
                        return;
                    }
                    self.compound(shape, blocks, piece);
                    if !piece.has_ended {
                        self.goes_on_elsewhere(*after, piece);
                    }
                }
            }
            if piece.has_ended && self.mode != Mode::Whole {
                return;
            }
        }
    }

    /// A copy leaves out what follows. If control can get here after all, this does not compile.
    fn confirm_the_end(&self, piece: &mut Piece) {
        let name = local("code_that_seemed_unreachable");
        if self.mode != Mode::Whole {
            piece.add(quote!(let #name: __rt::Infallible; match #name {};));
        }
    }

    fn call(&self, index: usize, piece: &mut Piece) {
        let (site, variables) = (&self.method.tree.sites[index], &self.method.walker.variables);
        let (call, state, result) = (
            self.marked.call_type(site.callee),
            &variables[site.state].name,
            &variables[site.result].name,
        );
        let (frame, values) = (&self.frames[index], self.values(site.point, piece));
        let next = self.signature.returning(quote!(#call::start(#state, #frame(#values))));
        piece.has_ended = true;
        piece.add(match self.mode {
            Mode::Whole => {
                quote!(if __rt::WAITS { return #next; } let #result = #call::result(__rt::None);)
            }
            _ => quote!(return #next;),
        });
    }

    /// The body of a loop.
    fn round(&mut self, block: usize, again: usize) -> Piece {
        let mut round = self.block(block);
        round.catch(again, false);
        round
    }

    fn compound(&mut self, shape: &Shape, blocks: &[usize], piece: &mut Piece) {
        let mut inner = match shape {
            Shape::Loop { again, .. } => vec![self.round(blocks[0], *again)],
            _ => blocks.iter().map(|&block| self.block(block)).to_vec(),
        };
        let (first, bodies) =
            (inner.first().map(|it| it.tokens.clone()), inner.iter().map(|it| &it.tokens));
        let mut has_ended = inner.iter().all(|it| it.has_ended);
        let (head, tokens) = match shape {
            Shape::If(head @ Code { tokens, .. }) => {
                let second = bodies.skip(1).filter(|it| !it.is_empty());
                (Some(head), quote!(if #tokens { #first } #(else { #second })*))
            }
            Shape::Match(head @ Code { tokens, .. }, patterns) => {
                (Some(head), quote!(match #tokens { #(#patterns => { #bodies })* }))
            }
            Shape::LetElse(head @ Code { tokens, .. }) => {
                has_ended = false;
                (Some(head), quote!(#tokens else { #first };))
            }
            Shape::Block { attrs, after } => {
                let label = Vec::from_iter(inner[0].take_label(*after, true));
                has_ended &= label.is_empty();
                (None, quote!(#attrs #(#label:)* { #first }))
            }
            Shape::Loop { after, .. } => {
                let label = Vec::from_iter(inner[0].take_label(*after, true));
                has_ended = label.is_empty();
                (None, quote!(#(#label:)* loop { #first }))
            }
        };
        head.into_iter().for_each(|head| piece.facts.add(&head.facts));
        inner.iter().for_each(|it| piece.facts.add(&it.facts));
        piece.add(tokens);
        piece.has_ended = has_ended;
        if has_ended && matches!(shape, Shape::Loop { .. }) {
            self.confirm_the_end(piece);
        }
    }
}

impl Piece {
    fn add(&mut self, tokens: TokenStream) {
        self.tokens.extend(tokens);
        self.is_enclosed = false;
    }

    /// Ends the scope of its variables.
    fn enclose(&mut self) {
        if !mem::replace(&mut self.is_enclosed, true) {
            let inside = &self.tokens;
            self.tokens = quote!({ #inside });
        }
    }

    /// The name of the label, if it jumps there. The caller must then declare that.
    fn take_label(&mut self, label: usize, is_after: bool) -> Option<syn::Lifetime> {
        let count = self.facts.exits.len();
        self.facts.exits.retain(|&it| it != label);
        (self.facts.exits.len() < count).then(|| label_name(label, is_after))
    }

    /// Makes its jumps to the label come to its end.
    fn catch(&mut self, label: usize, is_after: bool) {
        if let Some(label) = self.take_label(label, is_after) {
            self.enclose();
            let block = &self.tokens;
            (self.tokens, self.has_ended, self.is_enclosed) =
                (quote!(#label: #block), false, false);
        }
    }
}

fn jump_label() -> syn::Lifetime {
    syn::Lifetime::new("'jump", Span::mixed_site())
}

fn point_name(point: usize) -> Ident {
    format_ident!("Point{point}")
}
