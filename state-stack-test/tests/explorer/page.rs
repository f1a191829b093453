//! The report as a page. `.ci/browser` tries it in a browser.

use state_stack_test::Explorer;

use crate::rooms::*;
use crate::{assert_mentions, panic_message};

const HOSTILE: &str = "</pre></template><script>alert('\"&')</script><!--";

#[test]
fn the_users_text_stays_text() {
    let explorer = Explorer::new(
        || (ScreenStack::new(Field), ()),
        [HOSTILE],
        |stack, (), _| {
            assert!(stack.depth() == 1, "{HOSTILE}");
            stack.make(In);
        },
    );
    let explorer =
        explorer.invariant(HOSTILE, |_, ()| false).reach(HOSTILE, |stack, ()| stack.depth() == 2);
    for colour in ["\x1b[31m", "\x1b[999m", "\x1b]8;;<script>alert(1)\x07", "\x1b[<script>"] {
        let explorer = Explorer::new(|| (ScreenStack::new(Field), ()), [0], |_, (), _| panic!());
        let page = explorer
            .picture(|_, ()| format!("{colour}{HOSTILE}"))
            .budget(10)
            .run()
            .html()
            .to_string();
        assert_eq!(
            (page.matches("<script").count(), page.contains("<!--"), page.contains('\x1b')),
            (1, false, false)
        );
        assert_mentions(&page, &["&lt;script&gt;alert("]);
    }
    let page = explorer.budget(100).run().html().to_string();
    assert_eq!((page.matches("<script").count(), page.contains("<!--")), (1, false));
}

#[test]
fn it_has_the_films_the_graph_and_every_state() {
    let explorer = rooms(
        2,
        |room, (): &mut (), key| if room == InHall { panic!("no floor") } else { doors(key) },
    );
    let report =
        explorer.picture(|stack, ()| format!("\x1b[32m{}\x1b[0m deep", stack.depth())).run();
    let page = report.html().to_string();
    let phrases = [
        "is not clean",
        "the game panicked in <code>Hall</code>",
        "<li data-picture=\"1\"><i>1</i><kbd>0</kbd><span>Field &gt; Hall</span></li>",
        "<template id=\"picture-1\"><span style='color:var(--green,#0a0)'>2</span> deep</template>",
        "<title>Hall -push-&gt; Cellar: never taken</title>",
        "<h3>Cellar <small>never reached</small></h3>",
        "1 input: <code>[0]</code>",
    ];
    assert_mentions(&page, &phrases);
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains(" src="));
}

#[test]
fn a_failing_assert_writes_it_under_the_target_folder() {
    let report = rooms(1, |_, (): &mut (), _| Stay).budget(100).run();
    let message = panic_message(|| report.assert_clean());
    let path = std::path::Path::new(message.rsplit_once("open ").unwrap().1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), report.html().to_string());
    assert!(std::env::current_exe().unwrap().starts_with(path.parent().unwrap().parent().unwrap()));
}
