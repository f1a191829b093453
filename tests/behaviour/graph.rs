//! The graph as data and as a picture.

use state_stack::state_machine;

#[state_machine]
#[allow(non_camel_case_types, clippy::type_complexity)]
enum Awkward {
    #[state(initial, push(graph), replace(戦闘))]
    end,
    #[state(overlay, returns = Option<Vec<u8>>, cancel = None, within(end), pop_to(end))]
    graph,
    #[state(push(r#loop))]
    戦闘,
    #[state(returns = &'static [(u8, fn() -> u8)])]
    r#loop,
    #[state(interrupt, reset(end), shared)]
    start,
}

impl AwkwardOnReturn<graph> for end {}
impl AwkwardOnReturn<r#loop> for 戦闘 {}

#[test]
fn the_graph_lists_states_options_and_edges() {
    const GRAPH: state_stack::Graph<AwkwardId> = Awkward::GRAPH;
    assert_eq!(GRAPH.name(), "Awkward");
    assert!(GRAPH.states().map(|state| state.name()).eq(["end", "graph", "戦闘", "loop", "start"]));
    let edges: Vec<_> = GRAPH.edges().map(|edge| edge.to_string()).collect();
    assert_eq!(
        edges.join(", "),
        "end -push-> graph, end -replace-> 戦闘, graph -pop_to-> end, 戦闘 -push-> loop, start -reset-> end"
    );

    let flags = |id| {
        let it = GRAPH.state(id).unwrap();
        [it.is_initial(), it.is_overlay(), it.has_cancel(), it.is_interrupt(), it.is_shared()]
    };
    assert_eq!(flags(AwkwardId::end), [true, false, false, false, false]);
    assert_eq!(flags(AwkwardId::graph), [false, true, true, false, false]);
    assert_eq!(flags(AwkwardId::start), [false, false, false, true, true]);

    let dialog = GRAPH.state(AwkwardId::graph).unwrap();
    assert_eq!(dialog.returns(), Some("Option<Vec<u8>>"));
    assert!(dialog.within().eq([AwkwardId::end]));
}

#[test]
fn mermaid_keeps_names_as_text() {
    assert_eq!(Awkward::GRAPH.mermaid().to_string(), include_str!("awkward.mmd"));
}

#[test]
fn dot_keeps_names_as_text() {
    assert_eq!(Awkward::GRAPH.dot().to_string(), include_str!("awkward.dot"));
}

#[test]
fn mermaid_gets_one_loop_for_a_state_and_is_told_of_its_limit_on_edges() {
    #[state_machine(driven)]
    enum Looping {
        #[state(initial, at_most = 4, push(Page), replace(Page))]
        Page,
    }

    let picture = Looping::GRAPH.mermaid().to_string();
    assert!(
        picture.ends_with("    start --> s0\n    s0 -->|\"push<br>replace\"| s0\n"),
        "{picture}"
    );

    macro_rules! dense {
        ($($state:ident)*; $all:tt) => {
            #[state_machine(driven)]
            enum Dense { $(#[state(initial, replace $all)] $state,)* }
        };
    }
    dense!(A B C D E F G H I J K L M N O P Q R S T U V W; (A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W));
    assert!(Dense::GRAPH.mermaid().to_string().contains("set maxEdges to 552 "));
}
