"use strict";

// It moves only elements that are on the page already, and never turns text into markup.
for (const film of document.querySelectorAll(".film")) {
  const [controls, slider, status, screen, list] =
    [".controls", "input", "output", ".screen", ".steps"].map((it) => film.querySelector(it));
  const steps = [...list.children];
  const last = steps.length - 1;
  let current = last;

  const show = (wanted) => {
    steps[current].removeAttribute("aria-current");
    slider.value = current = Math.max(0, Math.min(wanted, last));
    const step = steps[current];
    step.setAttribute("aria-current", "step");
    const [, input, stack] = [...step.children].map((it) => it.textContent);
    status.textContent = `${current} of ${last}: ${input} → ${stack}`;
    const picture = document.getElementById(`picture-${step.dataset.picture}`);
    screen?.replaceChildren(picture?.content.cloneNode(true) ?? "(no picture of this step)");
    // `scrollIntoView` would move the whole page too.
    const lowest = step.offsetTop + step.offsetHeight - list.clientHeight;
    list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, step.offsetTop));
  };

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  film.addEventListener("click", ({ target }) => {
    if (target.dataset.by) show(current + Number(target.dataset.by));
    else if (target.closest("li")) show(steps.indexOf(target.closest("li")));
  });
  film.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -20, PageDown: 20, Home: -last, End: last }[event.key];
    // A wide screen needs the arrows for scrolling, and the browser has its own shortcuts.
    if (by === undefined || event.target === screen || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(current + by);
  });
  controls.hidden = false;
  show(last);
}

// In a large graph, a state's own edges stand out while it is pointed at.
for (const graph of document.querySelectorAll(".graph")) {
  const point = (event) => {
    const state = event.type.endsWith("out") ? undefined : event.target.closest("a")?.dataset.state;
    for (const edge of graph.querySelectorAll(".edge")) {
      edge.classList.toggle("near", edge.dataset.ends.split(" ").includes(state));
    }
  };
  for (const type of ["mouseover", "mouseout", "focusin", "focusout"]) graph.addEventListener(type, point);
  // It opens where there is something to see.
  const first = graph.querySelector("a.found") ?? graph.querySelector("a.missed") ?? graph.querySelector("a");
  const [box, frame] = [first, graph].map((it) => it.getBoundingClientRect());
  graph.scrollTo(box.x - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
}

const fit = document.getElementById("fit");
fit.parentElement.hidden = false;
fit.addEventListener("change", () => document.body.classList.toggle("fit", fit.checked));

const filter = document.getElementById("filter");
const showStates = () => {
  for (const state of document.querySelectorAll(".gallery article")) {
    state.hidden = !state.querySelector("h3").textContent.toLowerCase().includes(filter.value.toLowerCase());
  }
};
filter.hidden = false;
filter.addEventListener("input", showStates);
document.getElementById("graph").addEventListener("click", () => {
  filter.value = "";
  showStates();
});
