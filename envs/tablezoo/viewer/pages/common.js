// What the replay page and the browser table share: words, terms, rules and results.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Names and events only ever enter the page through here or textContent, so they stay text.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function holding(tag, className, ...children) {
  const node = element(tag, "", className);
  node.append(...children);
  return node;
}

const isPlainKey = (event) =>
  !event.altKey && !event.ctrlKey && !event.metaKey && !document.querySelector("dialog[open]");

let terms = [];

// Terms are found as in engine/runtime/terms.py.
function learnRules(rules, listed) {
  terms = listed.map(([name, meaning, forms]) => {
    const choices = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
    const letter = "[\\p{L}\\p{N}_]";
    const pattern = new RegExp(`(?<!${letter})(?:${choices})(?:e?s|e?d|ing)?(?!${letter})`, "iu");
    return { name, meaning, pattern };
  });
  // Lines are joined, unless one starts an item of a list.
  const paragraphs = rules.trim().split(/\n\s*\n/);
  const joined = paragraphs.map((text) => text.replace(/\n(?!\s*([-*]|\d+\.) )\s*/g, " "));
  byId("rules-text").replaceChildren(
    ...joined.map((text) => element("p", text)),
    ...(terms.length ? [element("h2", "Terms"), ...terms.map(termLine)] : []),
  );
  byId("rules").hidden = !rules;
}

const termLine = ({ name, meaning }) => holding("p", "term", element("b", `${name}: `), meaning);

// In the order in which the text uses them.
function termsIn(text) {
  const found = terms.map((term) => [text.search(term.pattern), term]).filter(([at]) => at >= 0);
  return found.sort((one, other) => one[0] - other[0]).map(([, term]) => term);
}

// An ending or a pause. `you` is a seat, or the number of seats for an onlooker.
function showRecap(recap, names, you) {
  byId("recap").hidden = !recap;
  document.body.classList.toggle("recap", Boolean(recap));
  if (!recap) return byId("recap").replaceChildren();
  const rows = names.map((name, seat) => {
    const parts = recap.parts.filter(([, values]) => values[seat]);
    const row = holding(
      "div",
      seat === you ? "score yours" : "score",
      element("b", seat === you ? `${name} (you)` : name),
      element("b", recap.scores[seat]),
      ...parts.flatMap(([part, values]) => [element("span", part), element("span", values[seat])]),
    );
    return [recap.scores[seat], row];
  });
  byId("recap").replaceChildren(
    element("h3", recap.titles[you]),
    element("p", recap.reason),
    ...rows.sort((one, other) => other[0] - one[0]).map(([, row]) => row),
  );
}

function scrollLog() {
  byId("log").scrollTop = byId("log").scrollHeight;
}
new ResizeObserver(scrollLog).observe(byId("log"));

byId("rules").onclick = () => {
  byId("rules-dialog").showModal();
  byId("rules-dialog").scrollTop = 0;
};
for (const button of all("dialog .close")) button.onclick = () => button.closest("dialog").close();
