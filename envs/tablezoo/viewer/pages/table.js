// What the replay page and the browser table share.
"use strict";

const byId = (id) => document.getElementById(id);

// Names and events only ever enter the page through here or textContent, so they stay text.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const actionsOf = (group) => group.dataset.actions.split(" ").map(Number);

const targetsOf = (action) => [...document.querySelectorAll(`#table [data-actions~="${action}"]`)];

// Outline each group: along its first shape if that is most of it, and otherwise around its box.
function outline(groups) {
  // Measuring everything before adding anything saves a layout per group.
  const rings = groups.map((group) => {
    const box = group.getBBox();
    const first = group.querySelector(":scope > path");
    const own = first?.getBBox();
    const traced = own && own.width * own.height >= 0.6 * box.width * box.height;
    const shape = traced
      ? { d: first.getAttribute("d") }
      : { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4, rx: 6 };
    const ring = document.createElementNS(group.namespaceURI, traced ? "path" : "rect");
    for (const [name, value] of Object.entries(shape)) ring.setAttribute(name, value);
    const shadow = ring.cloneNode();
    ring.classList.add("ring");
    shadow.classList.add("ring-shadow");
    return [shadow, ring];
  });
  groups.forEach((group, index) => group.append(...rings[index]));
}

function scrollLog() {
  byId("log").scrollTop = byId("log").scrollHeight;
}
