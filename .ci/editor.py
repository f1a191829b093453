"""Drives rust-analyzer over LSP. Usage: editor.py SERVER EXAMPLE. No file is changed."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

CONTENT_MODIFIED, SERVER_CANCELLED = -32801, -32802


class Editor:
    def __init__(self, server, root):
        self.server = subprocess.Popen([server], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        self.request("initialize", {
            "rootUri": root.as_uri(),
            "capabilities": {"experimental": {"serverStatusNotification": True}},
            "initializationOptions": {
                "checkOnSave": False,
                "cachePriming": {"enable": False},
                "cargo": {"allTargets": False},
            },
        })
        self.send(method="initialized", params={})
        status = self.wait(lambda it: it.get("params", {}).get("quiescent"))["params"]
        assert status["health"] == "ok", status

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait(self, is_wanted):
        while True:
            header = self.server.stdout.readline()
            assert header, "rust-analyzer has stopped"
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            if is_wanted(message):
                return message

    def request(self, method, params):
        self.count += 1
        self.send(id=self.count, method=method, params=params)
        answer = self.wait(lambda it: it.get("id") == self.count and "method" not in it)
        if answer.get("error", {}).get("code") in (CONTENT_MODIFIED, SERVER_CANCELLED):
            return self.request(method, params)
        assert "error" not in answer, answer
        return answer["result"]

    def ask(self, method, path, text):
        """Asks about `text` as the content of `path`, with the cursor at any `$0`."""
        document, before = {"uri": path.as_uri()}, text.partition("$0")[0].split("\n")
        opened = {**document, "languageId": "rust", "version": 1, "text": text.replace("$0", "")}
        self.send(method="textDocument/didOpen", params={"textDocument": opened})
        position = {"line": len(before) - 1, "character": len(before[-1])}
        answer = self.request(f"textDocument/{method}", {"textDocument": document, "position": position})
        self.send(method="textDocument/didClose", params={"textDocument": document})
        return answer


def options(attribute):
    """The macro's own list, but for the keywords, which no item can be named."""
    vocabulary = Path("state-stack-derive/src/vocabulary.rs").read_text()
    forms = re.search(attribute + r":.*?\[(.*?)\]", vocabulary, re.DOTALL)[1]
    return set(re.findall(r'(?:^|,)\s*"(\w+)', forms)) - {"async", "crate", "type"}


def line_at(place):
    path = Path(unquote(urlparse(place["uri"]).path))
    return path.read_text().split("\n")[place["range"]["start"]["line"]].strip()


def main(server, example):
    root = Path(example).resolve()
    editor, screens, failures = Editor(server, root), root / "src/screens.rs", []
    source = screens.read_text()

    def check(title, actual, expected):
        print("ok  " if actual == expected else "FAIL", title)
        if actual != expected:
            failures.append(f"{title}: expected {expected}, got {actual}")

    def typed(old, new):
        assert old in source, f"the example no longer has `{old}`"
        return source.replace(old, new, 1)

    def problems(path, text):
        items = editor.ask("diagnostic", path, text)["items"]
        return {it["message"] for it in items if it["severity"] <= 2}

    for path in sorted(root.glob("src/*.rs")):
        check(f"no diagnostic in {path.name}", problems(path, path.read_text()), set())
    slip = "`Screen` has no state `Menuu`: did you mean `Menu`?"
    check("one for a mistake", problems(screens, typed("push(Menu)", "push(Menuu)")), {slip})

    states = {"Home", "Menu", "Slider", "Confirm", "LowBattery"}
    for old, new, expected in [
        ("(context = Settings)", "(context = Settings, $0)", options("ON_ENUM")),
        ("(context = Settings)", "(con$0)", options("ON_ENUM")),
        ("(initial, push(Menu))", "($0)", options("ON_VARIANT")),
        ("(initial, push(Menu))", "(ini$0, push(Menu))", options("ON_VARIANT")),
        ("(overlay, interrupt)", "(overlay, interrupt, $0)", options("ON_VARIANT")),
        ("#[transition]", "#[transition(b$0)]", options("ON_TRANSITION")),
        ("push(Menu)", "push($0)", states),
        ("push(Menu)", "push(Me$0)", states),
        ("push(Menu)", "push(Menu, $0)", states),
        ("push(Menu)", "push(Menu > S$0)", states),
        ("pop_to(Home)", "pop_to(H$0)", states),
        ("overlay, interrupt", "overlay, interrupt(over = $0)", states),
    ]:
        items = (editor.ask("completion", screens, typed(old, new)) or {"items": []})["items"]
        check(f"completion in {new}", {it["label"] for it in items}, expected)

    for old, new, expected in [
        ("*settings.get_mut(setting) = level;", "settings.$0", "get_mut"),
        ("*settings.get_mut(setting) = level;", "level.che$0", "checked_add"),
        ("= level;", "= lev$0;", "level"),
        ("*settings.get_mut(setting) = level;", "settings.$0 drop(level);", "get_mut"),
        ("Settings::FACTORY", "Settings::$0", "FACTORY"),
        ("return Next::pop_to::<Home>();", "self.$0", "cursor"),
        ("settings.get(setting) })", "settings.g$0 })", "get"),
    ]:
        items = (editor.ask("completion", screens, typed(old, new)) or {"items": []})["items"]
        names = {it.get("filterText", it["label"]) for it in items}
        check(f"completion by a call, in {new}", names & {expected}, {expected})

    for old, new, expected in [
        ("push(Menu)", "push(Me$0nu)", "Menu {"),
        ("Slider, Confirm)", "Slider, Con$0firm)", "Confirm {"),
        ("call!(Confirm", "call!(Con$0firm", "Confirm {"),
        ("settings.get_mut(setting)", "settings.get_$0mut(setting)", "pub(crate) fn get_mut"),
        ("get_mut(setting)", "get_mut(sett$0ing)", "let setting: Setting"),
        ("= level;", "= le$0vel;", "if let Some(level)"),
        ("impl Input for Slider", "impl Input for Sli$0der", "Slider {"),
        ("context = Settings", "context = Sett$0ings", "pub struct Settings"),
    ]:
        places = editor.ask("definition", screens, typed(old, new)) or []
        # For a generated item, rust-analyzer offers the macro's call too.
        lines = [line for line in map(line_at, places) if not line.startswith("#[state_machine")]
        check(f"definition of {new}", {line[:len(expected)] for line in lines}, {expected})

    editor.request("shutdown", None)
    editor.send(method="exit")
    editor.server.wait()
    sys.exit("\n".join(failures) or None)


main(*sys.argv[1:])
