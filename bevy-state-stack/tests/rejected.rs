//! Each program in `rejected/` gets one message. trybuild would build Bevy a second time for this.

use std::process::Command;

const ERRORS: [(&str, &str); 6] = [
    ("another_context", "the plugin cannot supply a context of the type `Game`"),
    ("not_an_interrupt", "Paused` is not an interrupt"),
    ("not_driven", "Screen` cannot be driven"),
    ("system_for_another_result", "expected `u8`, found `bool`"),
    ("undeclared_edge", "Play` may not push `"),
    ("unhandled_result", "Paused` does not handle the result of `"),
];

/// rustc repeats the error at each generic function that the value passes through.
const NOT_IDS: [&str; 2] = ["state_for_an_id", "variant_for_an_id"];

#[test]
fn mistakes_are_compile_errors() {
    let output = Command::new(env!("CARGO"))
        .args(["rustc", "--test=rejected_programs", "--message-format=short", "--color=never"])
        .args(cfg!(feature = "bevy_reflect").then_some("--all-features"))
        .args(["--", "--cfg=rejected", "--allow=warnings"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    let errors_of = |program: &str| {
        let file = format!("{program}.rs:");
        Vec::from_iter(report.lines().filter(|line| line.contains(&file)))
    };

    for (program, message) in ERRORS {
        let errors = errors_of(program);
        assert!(matches!(errors[..], [error] if error.contains(message)), "{program}:\n{report}");
    }
    for program in NOT_IDS {
        let errors = errors_of(program);
        let are_alike = errors.iter().all(|error| error.contains("is not the id of a state"));
        assert!(are_alike && !errors.is_empty(), "{program}:\n{report}");
    }
}
