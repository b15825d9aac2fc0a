
// The side panel's close look at whatever is pointed at, focused or tapped.
const COPY = { width: 120, height: 130, leastGain: 1.2, mostScale: 3 };
// Long enough that a mouse can cross the table to the panel without changing what it shows.
const DWELL_MS = 90;
const detail = { thing: null, timer: null, moves: () => [] };

// Its own words, and those of any parts of it that have no tip of their own.
function wordsOn(thing) {
  const texts = thing.matches("text") ? [thing] : all("text", thing);
  const own = texts.filter((text) => text.closest(".thing") === thing);
  // The lines of one paragraph are alike in all but their height.
  const kind = (text) => ["x", "font-size", "font-weight"].map((n) => text.getAttribute(n)).join();
  const phrases = [];
  own.forEach((text, index) => {
    const last = own[index - 1];
    const goesOn = last && text.previousElementSibling === last && kind(last) === kind(text);
    phrases.push(goesOn ? `${phrases.pop()} ${text.textContent}` : text.textContent);
  });
  return phrases;
}

function enlarged(thing) {
  const box = thing.getBBox();
  const matrix = placeOf(thing);
  const corners = [0, 1].flatMap((across) =>
    [0, 1].map((down) =>
      matrix.transformPoint({ x: box.x + across * box.width, y: box.y + down * box.height }),
    ),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 2, Math.min(...ys) - 2];
  const [width, height] = [Math.max(...xs) + 2 - left, Math.max(...ys) + 2 - top];
  const scale = Math.min(COPY.width / width, COPY.height / height, COPY.mostScale);
  if (!thing.querySelector("path") || scale < COPY.leastGain * measures().scale) return [];
  const copy = thing.cloneNode(true);
  for (const node of [copy, ...all("*", copy)]) {
    for (const name of node.getAttributeNames()) {
      if (/^(class|tabindex|role|aria-|data-)/.test(name)) node.removeAttribute(name);
    }
  }
  copy.setAttribute("transform", matrix);
  const frame = picture().cloneNode();
  frame.removeAttribute("style");
  const size = { width: width * scale, height: height * scale, "aria-hidden": true };
  const attributes = { viewBox: [left, top, width, height].join(" "), ...size };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  frame.append(copy);
  return [frame];
}

// A tip is "Name: what it is", and may have further lines.
function tipLines(tip) {
  return tip.split("\n").map((line, index) => {
    const [, name, rest] = (!index && line.match(/^([^:(]{1,60})([:(].*|)$/)) || [];
    return name ? holding("p", "", element("b", name), rest) : element("p", line);
  });
}

// A target often only wraps the card that has the tip.
function described(thing) {
  const inner = all(".thing", thing).filter((node) => node.parentNode.closest(".thing") === thing);
  const wraps = !thing.dataset.tip && inner.length && !wordsOn(thing).length;
  return wraps ? described(inner[0]) : thing;
}

function showThing(thing, target = thing.closest(".live")) {
  clearTimeout(detail.timer);
  detail.thing = thing;
  const subject = described(thing);
  const tip = subject.dataset.tip ?? "";
  const said = ` ${tip.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const bare = (words) => ` ${words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const more = wordsOn(subject).filter((words) => !said.includes(bare(words)));
  const lines = tip ? tipLines(tip) : [];
  if (more.length) lines.push(element("p", more.join(" · "), tip ? "faint" : ""));
  const moves = detail.moves(target);
  const words = [tip, ...more, ...moves.flatMap((node) => [...node.children])];
  const used = termsIn(words.map((each) => each.textContent ?? each).join("\n"));
  const about = holding("div", "subject", ...enlarged(subject), ...lines);
  byId("detail").replaceChildren(about, ...moves, ...used.map(termLine));
  byId("detail").scrollTop = 0;
}

// With nothing pointed at: how to use the page, and the terms in these words.
function showWords(words, help = "") {
  clearTimeout(detail.timer);
  detail.thing = null;
  byId("detail").replaceChildren(element("p", help || words), ...termsIn(words).map(termLine));
  byId("detail").firstChild.classList.toggle("faint", Boolean(help));
  byId("detail").scrollTop = 0;
}

function afterDwelling(act) {
  clearTimeout(detail.timer);
  detail.timer = setTimeout(act, DWELL_MS);
}

const targetAt = ({ clientX, clientY }) =>
  document
    .elementsFromPoint(clientX, clientY)
    .map((node) => node.closest("#table .live"))
    .find(Boolean) ?? null;

function showPoint(point) {
  const thing = thingAt(point);
  if (thing) showThing(thing, targetAt(point));
}

board.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch" || event.buttons) return;
  afterDwelling(() => thingAt(event) !== detail.thing && showPoint(event));
});
board.addEventListener("pointerleave", () => clearTimeout(detail.timer));
board.addEventListener("click", showPoint);
board.addEventListener("focusin", ({ target }) => {
  // A press of the mouse also moves the focus, and must not move the table from under it.
  if (!target.matches(".thing") || touches.size) return;
  bringIntoSight(target);
  showThing(target);
});
for (const kind of ["pointerover", "click"]) {
  byId("log").addEventListener(kind, ({ target }) => {
    const words = target.matches("li") ? target.textContent : "";
    if (termsIn(words).length) afterDwelling(() => showWords(words));
  });
}
