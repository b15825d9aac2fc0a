// The browser table. The server holds the game, so a reload loses nothing.
"use strict";

let table = null;
let busy = null;
let timer = null;

function tell(text, isError = false) {
  byId("message").textContent = text;
  byId("message").className = isError ? "error" : "";
}

async function request(path, click) {
  const post = click && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ moment: table.moment, ...click }),
  };
  try {
    return await (await fetch(`api/${path}`, post)).json();
  } catch {
    return { error: "The table does not answer. Check that tablezoo play runs, and reload." };
  }
}

// One request at a time. Resolves to the server's answer, or to null if it refused or is gone.
async function send(path, click) {
  while (busy) await busy;
  clearTimeout(timer);
  closeMenu();
  document.body.setAttribute("aria-busy", true);
  busy = request(path, click);
  const answer = await busy;
  busy = null;
  const moved = answer.table && answer.table.moment !== table?.moment;
  if (moved) show(answer.table);
  if (answer.error) tell(answer.error, true);
  // A policy that has failed would only fail again.
  if (moved || (answer.table && path !== "advance")) carryOn();
  document.body.setAttribute("aria-busy", false);
  return answer.error ? null : answer;
}

// Let the others move, or make a forced move, after a pause in which to follow the game.
function carryOn() {
  clearTimeout(timer);
  const pace = Number(byId("pace").value);
  const forced = byId("forced").checked && table.moves.length === 1;
  if (table.waiting) timer = setTimeout(() => send("advance", { at_once: pace === 0 }), pace);
  else if (forced) timer = setTimeout(() => send("move", { action: table.moves[0].action }), pace);
  document.body.dataset.turn = table.done ? "over" : table.waiting || forced ? "theirs" : "mine";
}

// The second half of a double click would land on the next decision.
const isRepeat = (click) => click.detail > 1;

function move(action) {
  if (busy) return;
  tell("");
  send("move", { action });
}

function mark(action, className, on = true) {
  const buttons = document.querySelectorAll(`button[data-action="${action}"]`);
  for (const node of [...targetsOf(action), ...buttons]) node.classList.toggle(className, on);
}

function moveButton({ action, name }) {
  const button = element("button", name);
  button.dataset.action = action;
  button.classList.toggle("hinted", table.hinted === action);
  button.onclick = (event) => isRepeat(event) || move(action);
  button.onpointerenter = () => mark(action, "pointed");
  button.onpointerleave = () => mark(action, "pointed", false);
  return button;
}

function movesOf(group) {
  const actions = actionsOf(group);
  return table.moves.filter(({ action }) => actions.includes(action));
}

function targetAt({ clientX, clientY }) {
  const under = document.elementsFromPoint(clientX, clientY);
  return under.map((node) => node.closest(".live")).find(Boolean);
}

// Say what a click would do, before it is made.
function guide(group) {
  const moves = group ? movesOf(group) : [];
  byId("guide").textContent =
    moves.length > 1
      ? `Click to choose among ${moves.length} moves.`
      : `Click${moves.length ? `: ${moves[0].name}` : " something outlined on the table."}`;
}

function closeMenu() {
  byId("menu").hidden = true;
  for (const node of document.querySelectorAll(".pointed")) node.classList.remove("pointed");
}

function choose(group, x, y) {
  const moves = movesOf(group);
  if (moves.length === 1) return move(moves[0].action);
  const menu = byId("menu");
  menu.replaceChildren(...moves.map(moveButton));
  Object.assign(menu.style, { left: 0, top: 0 });
  menu.hidden = false;
  menu.style.left = `${Math.max(4, Math.min(x + 4, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${Math.max(4, Math.min(y + 4, innerHeight - menu.offsetHeight - 4))}px`;
  menu.firstChild.focus({ preventScroll: true });
}

function showMoves() {
  const live = [...document.querySelectorAll("#table [data-actions]")].filter(
    (group) => movesOf(group).length,
  );
  outline(live);
  for (const group of live) {
    group.classList.add("live");
    group.setAttribute("tabindex", 0);
    group.setAttribute("role", "button");
    group.setAttribute("aria-label", movesOf(group).map(({ name }) => name).join("; "));
  }
  const drawn = new Set(live.flatMap(actionsOf));
  const others = table.moves.filter(({ action }) => !drawn.has(action));
  byId("buttons").replaceChildren(...others.map(moveButton));
  byId("every").replaceChildren(...table.moves.map(moveButton));
  byId("guide").hidden = byId("all").hidden = live.length === 0;
  guide(null);
}

function showLog(sameDeal) {
  const log = byId("log");
  if (!sameDeal) log.replaceChildren();
  for (let index = log.children.length; index < table.log.length; index++) {
    const { text, seat } = table.log[index];
    log.append(element("li", text, index && table.log[index - 1].seat !== seat ? "turn" : ""));
  }
  [...log.children].forEach((line, index) => line.classList.toggle("new", index >= table.fresh));
  scrollLog();
}

function show(next) {
  const sameDeal = table?.deal === next.deal;
  table = next;
  const mine = table.moves.length > 0;
  document.title = `${mine ? "Your move: " : ""}${table.title}`;
  document.body.dataset.moment = table.moment;
  byId("title").textContent = table.title;
  const who = (seat) => (seat === table.seat ? "you" : table.offered[table.policies[seat]]);
  const players = table.seats.map((name, seat) => `${name}: ${who(seat)}`);
  byId("players").textContent = players.join(" · ");
  byId("whose").textContent = mine ? "Your move" : table.done ? "Result" : "Waiting";
  byId("status").textContent = table.status;
  byId("hint").disabled = !mine;
  byId("decision").classList.toggle("mine", mine);
  // The server escapes every word in the drawing.
  byId("table").innerHTML = table.svg;
  showMoves();
  showLog(sameDeal);
}

async function hint() {
  if (busy || !table?.moves.length) return;
  const answer = await send("hint", {});
  if (!answer) return;
  const { adviser, action } = answer.hint;
  table.hinted = action;
  tell(`${adviser} suggests: ${table.moves.find((move) => move.action === action).name}`);
  mark(action, "hinted");
}

async function save() {
  tell("Saving…");
  const answer = await send("save", {});
  if (answer) tell(`Saved. To watch it: tablezoo replay ${answer.saved}`);
}

function showRules() {
  // Lines are joined, unless one starts an item of a list.
  const paragraphs = table.rules.trim().split(/\n\s*\n/);
  const joined = paragraphs.map((text) => text.replace(/\n(?!\s*([-*]|\d+\.) )\s*/g, " "));
  byId("rules-text").replaceChildren(...joined.map((text) => element("p", text)));
  byId("rules-dialog").showModal();
  byId("rules-dialog").scrollTop = 0;
}

function showSeating() {
  const rows = table.chairs.map((name, seat) => {
    const mine = Object.assign(element("input"), { type: "radio", name: "seat", value: seat });
    mine.checked = seat === table.seat;
    const label = element("label", "", "fill");
    label.append(mine, ` I play ${name}`);
    const policy = element("select");
    policy.setAttribute("aria-label", `The policy for ${name}`);
    table.offered.forEach((offer, index) => policy.add(new Option(offer, index)));
    policy.value = table.policies[seat];
    const row = element("div", "", "row");
    row.append(label, policy);
    return row;
  });
  const seating = byId("seating");
  seating.replaceChildren(...rows);
  seating.onchange = () => {
    for (const row of rows) row.lastChild.disabled = row.querySelector("input").checked;
  };
  seating.onchange();
  byId("new-dialog").showModal();
}

function deal() {
  const seat = Number(document.querySelector("#seating input:checked").value);
  const policies = [...document.querySelectorAll("#seating select")].map((s) => Number(s.value));
  byId("new-dialog").close();
  tell("");
  send("deal", { seat, policies });
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#menu")) closeMenu();
  if (!event.target.closest("#table") || busy || isRepeat(event)) return;
  const group = targetAt(event);
  if (group) choose(group, event.clientX, event.clientY);
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") closeMenu();
  if (event.key.toLowerCase() === "h") hint();
  if ((event.key === "Enter" || event.key === " ") && event.target.matches(".live")) {
    event.preventDefault();
    const box = event.target.getBoundingClientRect();
    choose(event.target, box.left, box.bottom);
  }
});
byId("table").onpointerover = (event) => guide(targetAt(event));
byId("table").onpointerleave = () => guide(null);
byId("hint").onclick = hint;
byId("save").onclick = save;
byId("rules").onclick = showRules;
byId("new").onclick = showSeating;
byId("deal").onclick = deal;
for (const button of document.querySelectorAll("dialog .close")) {
  button.onclick = () => button.closest("dialog").close();
}

byId("pace").value = localStorage.pace ?? byId("pace").value;
byId("forced").checked = localStorage.forced !== "false";
byId("pace").onchange = byId("forced").onchange = () => {
  localStorage.pace = byId("pace").value;
  localStorage.forced = byId("forced").checked;
  if (table && !busy) carryOn();
};
send("table");
