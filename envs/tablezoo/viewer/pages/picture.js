
// The drawing: the things in it that can be pointed at, and the outlines round its targets.
const SVG = "http://www.w3.org/2000/svg";
const board = byId("table");
const picture = () => board.querySelector("svg");
const actionsOf = (group) => group.dataset.actions.split(" ").map(Number);
const targetsOf = (action) => all(`[data-actions~="${action}"]`, board);
let rings = new Map();

function shape(tag, attributes = {}) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// The markup is ours, with every word in it escaped.
function mount(markup) {
  board.innerHTML = markup;
  rings = new Map();
  // The side panel takes the place of the browser's own tooltips.
  for (const title of all("title", board)) {
    title.parentNode.dataset.tip = title.textContent;
    title.parentNode.classList.add("thing");
    title.remove();
  }
  // Words without a tip can be pointed at too, so that none is too small to read.
  const whole = picture().querySelector(":scope > g");
  for (const text of all("text", board).filter((text) => !text.closest(".thing"))) {
    (text.parentNode === whole ? text : text.parentNode).classList.add("thing");
  }
  restoreZoom();
}

// From a node's own coordinates to the picture's.
function placeOf(node) {
  let matrix = new DOMMatrix();
  for (; node !== picture(); node = node.parentNode) {
    const own = node.transform.baseVal;
    for (let index = own.numberOfItems - 1; index >= 0; index--) {
      const { a, b, c, d, e, f } = own.getItem(index).matrix;
      matrix = new DOMMatrix([a, b, c, d, e, f]).multiply(matrix);
    }
  }
  return matrix;
}

// A text's box is as high as the font's line. Its letters need less.
function lettersOf(text) {
  const { x, width } = text.getBBox();
  const size = Number(text.getAttribute("font-size"));
  const y = Number(text.getAttribute("y"));
  return { x: x - 0.1 * size, y: y - 0.9 * size, width: width + 0.2 * size, height: 1.2 * size };
}

// Along the group's first shape if that is most of it, and otherwise around its box.
function ringFor(group) {
  const box = group.getBBox();
  const first = group.querySelector(":scope > path");
  const own = first?.getBBox();
  const transform = placeOf(group);
  if (own && own.width * own.height >= 0.6 * box.width * box.height) {
    return shape("path", { d: first.getAttribute("d"), transform });
  }
  const [x, y, width, height] = [box.x - 2, box.y - 2, box.width + 4, box.height + 4];
  return shape("rect", { x, y, width, height, rx: 6, transform });
}

// Outlines lie over the whole picture, and a mask leaves a gap wherever one would cross a text.
function outline(groups) {
  if (!groups.length) return;
  const everywhere = { x: -50, y: -50, width: 5000, height: 5000 };
  const mask = shape("mask", { id: "gaps", maskUnits: "userSpaceOnUse", ...everywhere });
  mask.append(
    shape("rect", { ...everywhere, fill: "#fff" }),
    ...all("text", board).map((text) =>
      shape("rect", { ...lettersOf(text), transform: placeOf(text), fill: "#000" }),
    ),
  );
  const sizeOf = ({ width, height }) => [width, height];
  const sizes = new Map(groups.map((group) => [group, sizeOf(group.getBoundingClientRect())]));
  const layer = shape("g", { id: "rings", mask: "url(#gaps)" });
  for (const group of groups) {
    const ring = ringFor(group);
    const shadow = ring.cloneNode();
    // A thick outline would hide a small piece.
    const small = Math.min(...sizes.get(group)) < 36;
    for (const line of [ring, shadow]) line.style.setProperty("--weight", small ? 0.6 : 1);
    ring.classList.add("ring");
    shadow.classList.add("ring-shadow");
    rings.set(group, ring);
    layer.prepend(shadow);
    layer.append(ring);
  }
  picture().append(mask, layer);
}

// The topmost thing at a point, or one inside it that its own edge or tint covers.
function thingAt({ clientX, clientY }) {
  let found = null;
  for (const node of document.elementsFromPoint(clientX, clientY)) {
    const thing = node.closest("#table .thing");
    if (thing && (!found || found.contains(thing))) found = thing;
  }
  return found;
}

const centreOf = (node) => {
  const box = node.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
};

function nearestTo(point, nodes) {
  const far = ({ x, y }) => Math.hypot(x - point.x, y - point.y);
  const distances = nodes.map((node) => far(centreOf(node)));
  return nodes[distances.indexOf(Math.min(...distances))];
}

// Things in reading order, for the arrow keys. Going by position alone would leave some out.
function thingsInOrder() {
  const placed = all(".thing", board).map((thing) => [centreOf(thing), thing]);
  const row = ({ y }) => Math.round(y / 24);
  placed.sort(([one], [other]) => row(one) - row(other) || one.x - other.x);
  return placed.map(([, thing]) => thing);
}

// Left and right go through everything in turn. Up and down go to the nearest thing that way.
function thingBeside(from, key) {
  const things = thingsInOrder();
  if (!things.includes(from)) return things[0];
  const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    return things.at((things.indexOf(from) + step) % things.length);
  }
  const here = centreOf(from);
  const beyond = things.filter((thing) => (centreOf(thing).y - here.y) * step > 12);
  return nearestTo(here, beyond) ?? from;
}

function focusThing(thing) {
  if (!thing.hasAttribute("tabindex")) thing.setAttribute("tabindex", -1);
  thing.focus({ preventScroll: true });
}

board.addEventListener("keydown", (event) => {
  if (!isPlainKey(event) || !event.key.startsWith("Arrow")) return;
  // A replay steps with these keys, until Down has gone into its table.
  if (event.target === board && !board.dataset.arrows && event.key !== "ArrowDown") return;
  event.preventDefault();
  event.stopPropagation();
  const next = thingBeside(event.target, event.key);
  if (next) focusThing(next);
});
