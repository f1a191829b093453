"""Uses the page that `game.py` leads to. Usage: check.py PAGE [FOLDER FOR SCREENSHOTS]"""

import sys

from browser import Browser

# The lowest contrast, as WCAG defines it, of any text on the page against what lies behind it.
LOWEST_CONTRAST = """{
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((it) => it / 255)
    .map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4))
    .reduce((sum, it, index) => sum + it * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = (it) => { const own = getComputedStyle(it).backgroundColor; return own.startsWith("rgba") ? behind(it.parentElement) : own; };
  const texts = [...document.body.querySelectorAll(":not(script, title)")].filter((it) => it.firstChild?.nodeType === 3 && it.firstChild.data.trim());
  Math.min(...texts.map((it) => {
    const ratio = light(getComputedStyle(it)[it.tagName === "text" ? "fill" : "color"]) / light(behind(it));
    return Math.max(ratio, 1 / ratio);
  }));
}"""
OVERLAPPING_STATES = """{
  const boxes = [...document.querySelectorAll(".graph rect")].map((it) => it.getBoundingClientRect());
  boxes.filter((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;
}"""


def check(actual, expected):
    assert actual == expected, f"expected {expected!r}, got {actual!r}"


def use(browser, width, look):
    count = lambda selector: browser.ask(f"document.querySelectorAll({selector!r}).length")
    text = lambda selector: browser.ask(f"document.querySelector({selector!r}).textContent")
    step = lambda: int(text("#finding-1 [aria-current] i"))

    look("top")
    check(browser.ask("document.documentElement.scrollWidth") <= width, True)
    check(browser.ask(LOWEST_CONTRAST) >= 4.5, True)
    check([count(it) for it in ["#finding-1 .steps li", ".graph a", ".gallery article"]], [2001, 200, 200])

    while browser.ask("document.activeElement.type") != "range":
        browser.press("Tab")
    for key, expected in [("ArrowLeft", 1999), ("PageUp", 1979), ("End", 2000), ("ArrowRight", 2000), ("Home", 0), ("ArrowRight", 1)]:
        browser.press(key)
        check(step(), expected)
    browser.press("Tab")
    browser.press("Enter")
    check(step(), 2)
    browser.click("#finding-1 .steps li:nth-child(1001)")
    check((step(), "turn 1000\n</pre></template><img" in text("#finding-1 .screen")), (1000, True))
    look("film")

    check(browser.ask(OVERLAPPING_STATES), 0)
    browser.ask("document.getElementById('graph').scrollIntoView()")
    look("graph")
    browser.click("#filter")
    browser.send("Input.insertText", text="room19")
    check(count(".gallery article:not([hidden])"), 11)
    browser.click("a[data-state='49']")
    check(text(".gallery article:target:not([hidden]) h3"), "Room49 never reached")
    look("gallery")

    check((browser.ask("document.title"), count("img")), ("Screen is not clean", 0))
    events = [it["method"] for it in browser.events if "method" in it]
    check([events.count(it) for it in ["Network.requestWillBeSent", "Runtime.exceptionThrown", "Log.entryAdded"]], [1, 0, 0])


def main(page, folder=None):
    with Browser() as browser:
        for width, height in [(1280, 800), (390, 760)]:
            for theme in ["light", "dark"]:
                browser.open(page, width, height, theme)
                use(browser, width, lambda name: folder and browser.screenshot(f"{folder}/{width}-{theme}-{name}.png"))
                print(f"ok   {width} pixels wide, {theme}")


main(*sys.argv[1:])
