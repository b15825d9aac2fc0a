
// The browser table: showing a position, and going on from it.
const HELP =
  "Point at, tap or Tab to anything on the table to read it here. What is outlined makes a move.";
let timer = null;
let stalled = false;
// Where on the screen the keyboard made its last move, until the focus has found a new place.
let lostFocus = null;

const shownMoves = () => (table.pause ? [] : table.moves);

// Let the others move, or make the only move, after a pause in which to follow the game.
function carryOn() {
  clearTimeout(timer);
  if (!table) return;
  const pace = Number(byId("pace").value);
  const waiting = table.waiting && !table.pause;
  const only = byId("forced").checked && shownMoves().find((move) => move.automatic);
  const next = waiting ? ["advance", { at_once: pace === 0 }] : ["move", { action: only?.action }];
  if ((waiting || only) && !stalled) timer = setTimeout(() => send(...next), pace);
  const resting = table.pause ? "paused" : table.done ? "over" : "mine";
  document.body.dataset.turn = waiting || only ? "theirs" : resting;
  if (!waiting && !only) restoreFocus();
}

function noteFocus() {
  const focused = document.activeElement;
  if (!focused.closest("#table .thing, .move, #undo, #resume")) return;
  // The table keeps the focus while the others move.
  if (lastPointer === "key") lostFocus = { ...centreOf(focused), action: focused.dataset.action };
  board.focus({ preventScroll: true });
}

function restoreFocus() {
  const was = lostFocus;
  lostFocus = null;
  if (!was || document.activeElement !== board) return;
  const next =
    document.querySelector(`#buttons [data-action="${was.action}"]`) ??
    nearestTo(was, all(".live", board)) ??
    document.querySelector("#buttons button") ??
    byId(table.pause ? "resume" : "new");
  next.focus({ preventScroll: true });
}

function showLog(sameDeal) {
  const log = byId("log");
  const entries = table.log.slice(0, table.pause?.log_length);
  // Lines go when a move is taken back, here or in another tab.
  const stale = [...log.children].findIndex((line, n) => line.textContent !== entries[n]?.text);
  const kept = !sameDeal ? 0 : stale < 0 ? log.children.length : stale;
  while (log.children.length > kept) log.lastChild.remove();
  for (let index = kept; index < entries.length; index++) {
    const { text, seat } = entries[index];
    log.append(element("li", text, index && entries[index - 1].seat !== seat ? "turn" : ""));
  }
  [...log.children].forEach((line, index) => line.classList.toggle("new", index >= table.fresh));
  scrollLog();
}

function showDecision() {
  const mine = shownMoves().length > 0;
  const recap = table.pause?.recap ?? table.ending;
  document.title = `${mine ? "Your move: " : ""}${table.title}`;
  byId("whose").textContent = mine ? "Your move" : "Waiting";
  byId("status").textContent = table.status;
  byId("asking").hidden = Boolean(recap);
  showRecap(recap, table.seats, table.seat);
  byId("resume").hidden = !table.pause;
  byId("hint").disabled = !mine;
  byId("undo").disabled = !table.last_choice;
  byId("undo").title = table.last_choice
    ? `Take back “${table.last_choice}” (U)`
    : "A move can be taken back until it reveals something or another seat is to move";
  byId("decision").classList.toggle("mine", mine || Boolean(recap));
  byId("decision").scrollTop = 0;
  showWords(recap?.reason ?? table.status, HELP);
}

function show(next) {
  const sameDeal = table?.deal === next.deal;
  byId("ask-dialog").close();
  closeMenu();
  noteFocus();
  table = next;
  if (!sameDeal) learnRules(table.rules, table.terms);
  document.body.dataset.moment = table.moment;
  byId("title").textContent = table.title;
  const who = (seat) => (seat === table.seat ? "you" : table.offered[table.policies[seat]]);
  const players = table.seats.map((name, seat) => `${name}: ${who(seat)}`);
  byId("players").textContent = byId("players").title = players.join(" · ");
  mount((table.pause ?? table).svg);
  showDecision();
  showMoves();
  showLog(sameDeal);
}

async function hint() {
  if (!table || !shownMoves().length) return;
  const { moment } = table;
  tell("Thinking…");
  const answer = await send("hint", {}, () => moment === table.moment || tell(""));
  if (!answer) return;
  const { adviser, action } = answer.hint;
  const { name } = table.moves.find((move) => move.action === action);
  table.hinted = action;
  tell(`${adviser} suggests: ${name}`);
  mark(action, "hinted");
  const [target] = targetsOf(action).filter((group) => rings.has(group));
  if (!target) return;
  bringIntoSight(target);
  showThing(target);
}

async function takeBack() {
  if (!table) return;
  let name;
  if (await send("back", {}, () => ((name = table.last_choice), true))) tell(`Taken back: ${name}`);
}

async function save() {
  if (!table) return;
  tell("Saving…");
  const answer = await send("save", {});
  if (answer) tell(`Saved. To watch it: ${answer.command}`);
}

// Some browsers refuse storage, and the table must work without it.
function remembered(name, value) {
  try {
    if (value !== undefined) localStorage[name] = value;
    return localStorage[name];
  } catch {
    return undefined;
  }
}

function onKey(event) {
  lastPointer = "key";
  // A held key would make one move after another.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (!isPlainKey(event) || event.repeat || event.target.matches("select")) return;
  ({ escape: closeMenu, h: hint, u: takeBack })[event.key.toLowerCase()]?.();
}

addEventListener("keydown", onKey, true);
// A page that Back brings out of the browser's cache may be behind the game.
addEventListener("pageshow", (event) => event.persisted && send("table"));
byId("hint").onclick = hint;
byId("undo").onclick = takeBack;
byId("save").onclick = save;
byId("settings").onclick = () => byId("settings-dialog").showModal();
byId("resume").onclick = () => send("resume", {}, () => table.pause);

byId("pace").value = remembered("pace") ?? byId("pace").value;
byId("forced").checked = remembered("forced") !== "false";
byId("pace").onchange = byId("forced").onchange = () => {
  remembered("pace", byId("pace").value);
  remembered("forced", byId("forced").checked);
  if (!pending) carryOn();
};
send("table");
setTimeout(listen, HEARTBEAT_MS);
