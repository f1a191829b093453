//! Draws a machine's graph. `layout-rs` places the boxes and the curves, and the markup is ours.

use std::collections::BTreeMap;
use std::fmt::Write;

use layout::core::base::Orientation::LeftToRight;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use crate::chart::{Chart, ChartEdge, ChartState};
use crate::numbers::StateNo;
use crate::report::html::escape::text;

/// In pixels. The names are in a font of fixed width.
const LETTER: f64 = 8.0;
const BOX_HEIGHT: f64 = 28.0;
const MARGIN: f64 = 12.0;

/// `class_of` says how to colour a state.
pub(super) fn svg(
    chart: &Chart,
    machine: usize,
    class_of: impl Fn(StateNo) -> &'static str,
) -> String {
    let mut graph = VisualGraph::new(LeftToRight);
    let states = chart.states.iter().enumerate().filter(|(_, state)| state.machine == machine);
    let add = |(number, state): (StateNo, &ChartState)| {
        let size =
            Point::new(2.0 * MARGIN + LETTER * state.name.chars().count() as f64, BOX_HEIGHT);
        let link = format!(
            "href=\"#state-{number}\" class=\"{}\" data-state=\"{number}\"",
            class_of(number)
        );
        let shape = ShapeKind::new_box(state.name);
        (
            number,
            graph.add_node(Element::create_with_properties(
                shape,
                StyleAttr::simple(),
                LeftToRight,
                size,
                link,
            )),
        )
    };
    let nodes: BTreeMap<_, _> = states.map(add).collect();
    for edge in chart.edges.iter().filter(|edge| nodes.contains_key(&edge.from)) {
        graph.add_edge(
            Arrow::simple_with_properties("", opening_tags(chart, edge)),
            nodes[&edge.from],
            nodes[&edge.to],
        );
    }
    let mut canvas = Canvas { markup: String::new(), corners: None };
    graph.do_it(false, false, false, &mut canvas);

    let (low, high) = canvas.corners.unwrap_or((Point::zero(), Point::zero()));
    let (left, top) = (low.x - MARGIN, low.y - MARGIN);
    let (width, height) = (high.x + MARGIN - left, high.y + MARGIN - top);
    format!(
        "<svg viewBox=\"{left:.0} {top:.0} {width:.0} {height:.0}\" width=\"{width:.0}\" height=\"{height:.0}\">{}</svg>",
        canvas.markup
    )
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

struct Canvas {
    markup: String,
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
            self.markup,
            "<a {link}><rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{:.0}\" height=\"{:.0}\" rx=\"6\"/>",
            size.x, size.y
        );
    }

    fn draw_text(&mut self, Point { x, y }: Point, name: &str, _: &StyleAttr) {
        _ = write!(self.markup, "<text x=\"{x:.0}\" y=\"{y:.0}\">{}</text></a>", text(name));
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
            self.markup,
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
