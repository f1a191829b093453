//! Draws a machine's graph. `layout-rs` places the boxes and the curves, and the markup is ours.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Write;
use std::ptr;

use layout::core::base::Orientation::LeftToRight;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use state_stack::TransitionKind;

use crate::chart::{Chart, ChartEdge, ChartState};
use crate::numbers::StateNo;
use crate::report::html::escape::text;
use crate::tuning::MAX_ROUTED_EDGES;

/// In pixels. The names are in a font of fixed width.
const LETTER: f64 = 8.0;
const BOX_HEIGHT: f64 = 28.0;
const COLUMN_GAP: f64 = 50.0;
const WIDEST_GAP: usize = 150;
const ROW_GAP: f64 = 16.0;
const MARGIN: f64 = 12.0;

/// `class_of` says how to colour a state.
pub(super) fn svg(
    chart: &Chart,
    machine: usize,
    class_of: impl Fn(StateNo) -> &'static str,
) -> String {
    let mut graph = VisualGraph::new(LeftToRight);
    let states = chart.states.iter().enumerate().filter(|(_, state)| state.machine == machine);
    // Tall columns need more room between them, or their edges run along the boxes.
    let gaps = Point::new(COLUMN_GAP + states.clone().count().min(WIDEST_GAP) as f64, ROW_GAP);
    let add = |(number, state): (StateNo, &ChartState)| {
        let size =
            Point::new(2.0 * MARGIN + LETTER * state.name.chars().count() as f64, BOX_HEIGHT);
        let link = format!(
            "href=\"#state-{number}\" class=\"{}\" data-state=\"{number}\"",
            class_of(number)
        );
        let shape = ShapeKind::new_box(state.name);
        let mut element =
            Element::create_with_properties(shape, StyleAttr::simple(), LeftToRight, size, link);
        element.pos = Position::new(Point::zero(), size, Point::zero(), gaps);
        (number, graph.add_node(element))
    };
    let nodes: BTreeMap<_, _> = states.map(add).collect();
    let edges: Vec<_> = chart.edges.iter().filter(|edge| nodes.contains_key(&edge.from)).collect();
    let is_small = edges.len() <= MAX_ROUTED_EDGES;
    let routed = if is_small {
        one_for_each_pair(&edges)
    } else {
        spanning_tree(chart, nodes.keys().copied())
    };
    for edge in &routed {
        let arrow = Arrow::simple_with_properties("", opening_tags(chart, edge));
        graph.add_edge(arrow, nodes[&edge.from], nodes[&edge.to]);
    }
    let mut canvas = Canvas::default();
    graph.do_it(false, !is_small, false, &mut canvas);
    for edge in edges.into_iter().filter(|edge| !routed.iter().any(|it| ptr::eq(*it, *edge))) {
        let [from, to] = [edge.from, edge.to].map(|state| graph.pos(nodes[&state]));
        let curve = bow(&from, &to, edge.kind == TransitionKind::Push);
        canvas.draw_arrow(
            &curve,
            false,
            (false, true),
            &StyleAttr::simple(),
            Some(opening_tags(chart, edge)),
            "",
        );
    }

    let (low, high) = canvas.corners.unwrap_or((Point::zero(), Point::zero()));
    let (left, top) = (low.x - MARGIN, low.y - MARGIN);
    let (width, height) = (high.x + MARGIN - left, high.y + MARGIN - top);
    format!(
        "<svg viewBox=\"{left:.0} {top:.0} {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\">{}{}</svg>",
        canvas.edges, canvas.states
    )
}

/// The layout would put a second edge between two states on top of the first.
fn one_for_each_pair<'c>(edges: &[&'c ChartEdge]) -> Vec<&'c ChartEdge> {
    let mut pairs = BTreeSet::new();
    let is_first = |it: &&ChartEdge| {
        it.from != it.to && pairs.insert((it.from.min(it.to), it.from.max(it.to)))
    };
    edges.iter().copied().filter(is_first).collect()
}

/// The edge by which each state is first come to. Routing all edges of a large graph takes minutes.
fn spanning_tree(chart: &Chart, states: impl Iterator<Item = StateNo>) -> Vec<&ChartEdge> {
    let (mut seen, mut tree) = (BTreeSet::new(), Vec::new());
    for root in states {
        let mut pending = VecDeque::from_iter(seen.insert(root).then_some(root));
        while let Some(state) = pending.pop_front() {
            for edge in chart.edges_of(state).iter().filter(|edge| seen.insert(edge.to)) {
                tree.push(edge);
                pending.push_back(edge.to);
            }
        }
    }
    tree
}

/// A curve for an edge that is not routed, over the boxes or under them.
fn bow(from: &Position, to: &Position, is_over: bool) -> [(Point, Point); 2] {
    let side = if is_over { -1.0 } else { 1.0 };
    let rim = |it: &Position, shift| it.center().add(Point::new(shift, side * BOX_HEIGHT / 2.0));
    let (start, end) = (rim(from, MARGIN), rim(to, -MARGIN));
    let lift = Point::new(0.0, side * (ROW_GAP + (start.x - end.x).abs().sqrt()));
    [(start, start.add(lift)), (end.add(lift), end)]
}

fn opening_tags(chart: &Chart, edge: &ChartEdge) -> String {
    let (class, status) = match edge {
        ChartEdge { is_taken: true, .. } => ("taken", ""),
        ChartEdge { is_excused: true, .. } => ("excused", ": excused"),
        _ => ("missed", ": never taken"),
    };
    let (ChartEdge { kind, from, to, .. }, name) = (edge, text(&chart.edge_name(edge)));
    format!(
        "<g class=\"edge {class} {kind}\" data-ends=\"{from} {to}\"><title>{name}{status}</title>"
    )
}

#[derive(Default)]
struct Canvas {
    /// Apart, so that no edge lies over a name.
    edges: String,
    states: String,
    /// Of all that has been drawn.
    corners: Option<(Point, Point)>,
}

impl Canvas {
    fn cover(&mut self, point: Point) {
        let (low, high) = self.corners.get_or_insert((point, point));
        *low = Point::new(low.x.min(point.x), low.y.min(point.y));
        *high = Point::new(high.x.max(point.x), high.y.max(point.y));
    }
}

/// A box comes as a rectangle and then its text, and an edge with no label as just an arrow.
impl RenderBackend for Canvas {
    fn draw_rect(
        &mut self,
        at: Point,
        size: Point,
        _: &StyleAttr,
        link: Option<String>,
        _: Option<ClipHandle>,
    ) {
        self.cover(at);
        self.cover(at.add(size));
        let (Point { x, y }, link) = (at, link.unwrap_or_default());
        _ = write!(
            self.states,
            "<a {link}><rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{:.0}\" height=\"{:.0}\" rx=\"6\"/>",
            size.x, size.y
        );
    }

    fn draw_text(&mut self, Point { x, y }: Point, name: &str, _: &StyleAttr) {
        _ = write!(self.states, "<text x=\"{x:.0}\" y=\"{y:.0}\">{}</text></a>", text(name));
    }

    /// The first pair is the start and its handle. Each other is a handle and its point.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        heads: (bool, bool),
        _: &StyleAttr,
        tags: Option<String>,
        _: &str,
    ) {
        let mut curve = String::new();
        for (position, (one, other)) in path.iter().enumerate() {
            self.cover(*one);
            self.cover(*other);
            let [before, between] =
                [["M", "C"], [" ", " "]].get(position).copied().unwrap_or(["S", " "]);
            _ = write!(
                curve,
                "{before}{:.0},{:.0}{between}{:.0},{:.0}",
                one.x, one.y, other.x, other.y
            );
        }
        let head = if heads.0 { "backwards" } else { "forwards" };
        _ = write!(
            self.edges,
            "{}<path class=\"{head}\" d=\"{curve}\"/></g>",
            tags.as_deref().unwrap_or("<g>")
        );
    }

    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
