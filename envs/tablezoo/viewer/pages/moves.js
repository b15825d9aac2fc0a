
// Making a move: its buttons, its targets on the table, the menu, and asking first.
// So few fit beside the table, and all get a button.
const FEW_MOVES = 2;
const TAP = "Tap it again, or tap its move here.";
const TOO_SOON = "That click came as the table changed, and made no move. Click again to make one.";
let menuOwner = null;
// The target that a finger has tapped once.
let tapped = null;
let lastPointer = "mouse";
// The moments at which the table was last pressed, and last clicked.
let pressedAt = null;
let firstClickAt = null;

function movesOf(group) {
  const actions = group ? actionsOf(group) : [];
  return shownMoves().filter(({ action }) => actions.includes(action));
}

function mark(action, className, on = true) {
  const marked = targetsOf(action).map((group) => rings.get(group));
  for (const node of [...marked, ...all(`button[data-action="${action}"]`)]) {
    node?.classList.toggle(className, on);
  }
}

function unmark(className) {
  for (const node of all(`.${className}`)) node.classList.remove(className);
}

// A click that came before its player could see the table counts only if it can be taken back.
function isHarmless({ action, name }) {
  const now = shownMoves().find((move) => move.action === action && move.name === name);
  if (now && table.last_choice && !now.final && !now.asks) return true;
  tell(`That click came as the table changed, so “${name}” was not made. Click again to make it.`);
  return false;
}

function make(move, isRepeat = false) {
  const { moment } = table;
  const early = pending > 0;
  tell(early ? `“${move.name}” is next…` : "");
  send("move", { action: move.action }, () => {
    if (early) tell("");
    return (moment === table.moment && !isRepeat) || isHarmless(move);
  });
}

function attempt(move, isRepeat) {
  closeMenu();
  if (!move.asks || isRepeat) return make(move, isRepeat);
  byId("ask-name").textContent = move.name;
  byId("ask-text").textContent = move.explanation;
  byId("ask-yes").onclick = (event) => {
    // The second half of a double click may land on this button.
    if (event.detail > 1) return;
    byId("ask-dialog").close();
    make(move);
  };
  byId("ask-dialog").showModal();
}

function moveButton(move) {
  const { action, name, explanation, warns } = move;
  const words = [element("b", name), element("span", explanation)];
  const button = holding("button", warns ? "move warns" : "move", ...words);
  button.dataset.action = action;
  button.classList.toggle("hinted", table.hinted === action);
  button.onclick = (event) => attempt(move, event.detail > 1);
  button.onpointerenter = button.onfocus = () => {
    mark(action, "pointed");
    if (button.closest("#detail")) return;
    const help = `The terms in “${name}”:`;
    const said = `${name}\n${explanation}`;
    if (termsIn(said).length) afterDwelling(() => showWords(said, help));
  };
  button.onpointerleave = button.onblur = () => mark(action, "pointed", false);
  return button;
}

function closeMenu() {
  const menu = byId("menu");
  if (menu.contains(document.activeElement)) menuOwner.focus({ preventScroll: true });
  menu.hidden = true;
  menu.replaceChildren();
  unmark("pointed");
}

function choose(group, x, y, isRepeat = false) {
  const moves = movesOf(group);
  if (moves.length === 1) return attempt(moves[0], isRepeat);
  const menu = byId("menu");
  menuOwner = group;
  menu.replaceChildren(...moves.map(moveButton));
  Object.assign(menu.style, { left: 0, top: 0 });
  menu.hidden = false;
  menu.style.left = `${Math.max(4, Math.min(x + 8, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${Math.max(4, Math.min(y + 8, innerHeight - menu.offsetHeight - 4))}px`;
  menu.firstChild.focus({ preventScroll: true });
}

function showMoves() {
  const moves = shownMoves();
  const live = all("[data-actions]", board).filter((group) => movesOf(group).length);
  outline(live);
  for (const group of live) {
    group.classList.add("live", "thing");
    group.setAttribute("tabindex", 0);
    group.setAttribute("role", "button");
    const said = movesOf(group).map(({ name, explanation }) => `${name}: ${explanation}`);
    group.setAttribute("aria-label", said.join(" Or "));
  }
  const drawn = new Set(live.flatMap(actionsOf));
  const isLoose = ({ action, common }) => common || !drawn.has(action);
  const loose = moves.length > FEW_MOVES ? moves.filter(isLoose) : moves;
  byId("buttons").replaceChildren(...loose.map(moveButton));
  byId("every").replaceChildren(...moves.map(moveButton));
  byId("all").hidden = moves.length === loose.length;
  byId("every-count").textContent = moves.length;
  tapped = null;
}

function highlight(group) {
  unmark("chosen");
  rings.get(group)?.classList.add("chosen");
}

function onTableClick(event) {
  const group = targetAt(event);
  closeMenu();
  highlight(group);
  // A finger cannot point, so its first tap shows what a second would do.
  const looking = lastPointer === "touch" && group !== tapped;
  tapped = group;
  if (!group && event.detail > 1 && table?.moment !== firstClickAt) {
    return tell(TOO_SOON);
  }
  firstClickAt = table?.moment;
  if (!group) return;
  if (looking) return byId("detail").querySelector(".subject").after(element("p", TAP, "faint"));
  choose(group, event.clientX, event.clientY, event.detail > 1 && lastPointer !== "touch");
}

function onListKey(event) {
  const buttons = all("button", event.currentTarget);
  const at = buttons.indexOf(document.activeElement);
  const steps = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
  const ends = { Home: 0, End: -1 };
  if (event.key === "Tab" && event.currentTarget.id === "menu") return closeMenu();
  const next = ends[event.key] ?? (at + steps[event.key]) % buttons.length;
  if (at < 0 || Number.isNaN(next) || !isPlainKey(event)) return;
  event.preventDefault();
  buttons.at(next).focus();
}

detail.moves = (group) => movesOf(group).map(moveButton);
addEventListener("pointerdown", (event) => {
  lastPointer = event.pointerType;
  pressedAt = table?.moment;
  if (!event.target.closest("#menu")) closeMenu();
});
board.addEventListener("pointerup", () => {
  // What was pressed is gone, so the browser may send no click at all.
  if (dragged || pressedAt === table?.moment) return;
  dragged = true;
  tell(TOO_SOON);
});
board.addEventListener("click", onTableClick);
board.addEventListener("pointerover", (event) => highlight(targetAt(event)));
board.addEventListener("focusin", (event) => highlight(event.target.closest(".live")));
board.addEventListener("keydown", (event) => {
  const group = event.target.closest(".live");
  if (!group || !isPlainKey(event) || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  const box = group.getBoundingClientRect();
  if (!event.repeat) choose(group, box.left, box.bottom);
});
for (const id of ["menu", "buttons", "every", "detail"]) byId(id).onkeydown = onListKey;
