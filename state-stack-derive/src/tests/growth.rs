//! The code for a method grows in line with its calls.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use super::{expand_all, invocations};

fn count(tokens: TokenStream) -> usize {
    let each =
        |token| if let TokenTree::Group(group) = token { 1 + count(group.stream()) } else { 1 };
    tokens.into_iter().map(each).sum()
}

/// The tokens of the marked impl, whose body has `line` so many times between `before` and `after`.
fn size([before, line, after]: [&str; 3], lines: usize) -> usize {
    let body: String = (0..lines).map(|number| line.replace('#', &number.to_string())).collect();
    let program = format!(
        "#[state_machine(context = u32)]
        enum Screen {{ #[state(initial, script, call(Ask))] Talk, #[state(returns = bool)] Ask(u32) }}
        #[state_machine(Screen)]
        impl Talk {{
            fn run(&mut self, cx: &mut u32) -> Next<Self> {{
                let mut kept: u32 = 0;
                {before} {body} {after}
                Next::quit_with(kept)
            }}
        }}"
    );
    let expansion =
        expand_all(&invocations(&program)).unwrap().items.pop().unwrap().into_token_stream();
    assert!(!expansion.to_string().contains("compile_error"));
    count(expansion)
}

#[test]
fn ten_times_the_calls_take_at_most_twelve_times_the_code() {
    let check = || {
        for shape in [
            ["", "if *cx == # { call!(Ask(#)); }", ""],
            ["", "if *cx == # && call!(Ask(#)) { kept += 1; }", ""],
            ["", "let unkept = *cx; if unkept == # && call!(Ask(#)) { return Next::quit(); }", ""],
            ["loop {", "if call!(Ask(#)) { continue; } else if *cx > 1 { break; }", "}"],
            ["", "while *cx > # { for _ in 0..2 { call!(Ask(kept)); } }", ""],
            ["match *cx {", "# => kept += u32::from(call!(Ask(#))),", "}"],
            ["", "if *cx == # && call!(Ask(#)) { kept += 1; } else ", "{}"],
        ] {
            let [few, many] = [20, 200].map(|lines| size(shape, lines));
            assert!(many <= 12 * few, "{shape:?}: {few} tokens, and then {many}");
        }
    };
    // The last shape is 200 deep, and rustc has a larger stack than a test.
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}
