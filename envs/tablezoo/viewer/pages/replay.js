
// The replay page. A view is a seat's number, or one more than the last seat for everything.
const replay = JSON.parse(byId("replay").textContent);
const EVERYTHING = replay.seats.length;
const LAST = replay.actions.length;
const HELP = "Point at or tap anything on the table to read it here.";
const PAUSE_MS = 3000;
// Every step in order, each after the pauses on the way to it.
const frames = replay.steps.flatMap((now, step) => [
  ...now.pauses.map((pause, index) => ({ step, pause, index })),
  { step },
]);
let frame = 0;
let step = 0;
let view = replay.view;
let timer = null;

// Snippets are markup that tablezoo wrote from checked numbers and escaped words.
function markup(index) {
  const snippet = replay.snippets[index];
  if (typeof snippet === "string") return snippet;
  if (typeof snippet[0] === "string") return `${snippet[0]}${markup(snippet[1])}</g>`;
  return snippet.map(markup).join("");
}

function showChoice(now, isPause) {
  // Another seat's choice may be secret: a seat learns of it only from the log.
  const known = step < LAST && !isPause && (view === EVERYTHING || view === now.player);
  const asked = known && now.question && `${replay.seats[now.player]} to decide: ${now.question}`;
  byId("status").textContent = asked || now.status;
  byId("move").textContent = known ? `${replay.policies[now.player]} chooses: ${now.move}` : "";
  byId("explanation").textContent = known ? now.explanation : "";
  byId("odds-heading").hidden = !known || !now.odds.length;
  const rows = (known ? now.odds : []).map(([action, name, chance]) => {
    const row = element("div", "", action === replay.actions[step] ? "taken" : "");
    row.style.setProperty("--chance", `${100 * chance}%`);
    row.append(element("span", name), element("span", `${(100 * chance).toFixed(1)}%`));
    return row;
  });
  byId("odds").replaceChildren(...rows);
  if (known) outline(targetsOf(replay.actions[step]));
}

// Every line of one view's log. They are made once, since a long game has thousands.
const logs = [];
function logOf(view) {
  const lines = [];
  let mover = null;
  replay.steps.forEach(({ events, unique }, past) => {
    events.forEach(([text, seats], index) => {
      if (view === EVERYTHING ? !unique.includes(index) : seats && !seats.includes(view)) return;
      const seat = replay.steps[past - 1]?.player ?? null;
      const line = element("li", text, seat === mover ? "" : "turn");
      line.dataset.step = past;
      mover = seat;
      lines.push({ line, past, index });
    });
  });
  return lines;
}

function showLog(pause) {
  const log = byId("log");
  const isPast = ({ past, index }) => past < step || (past === step && !(index > pause?.after));
  const lines = (logs[view] ??= logOf(view)).filter(isPast);
  if (log.firstChild !== lines[0]?.line) log.replaceChildren();
  while (log.children.length > lines.length) log.lastChild.remove();
  for (const { line } of lines.slice(log.children.length)) log.append(line);
  for (const { line, past } of lines) line.classList.toggle("new", past === step);
  scrollLog();
}

// The address keeps the step and the seat, for a reload, for Back, and for a link.
function notePlace() {
  const { index } = frames[frame];
  const place = { step, seat: view === EVERYTHING ? "all" : view };
  if (index !== undefined) place.pause = index;
  try {
    history.replaceState(null, "", `#${new URLSearchParams(place)}`);
  } catch {
    // A sandboxed frame has no history, and some browsers limit how often it may change.
  }
}

function readPlace() {
  const place = new URLSearchParams(location.hash.slice(1));
  const [wanted, seat] = [Number(place.get("step")), place.get("seat")];
  if (seat === "all") view = EVERYTHING;
  else if (replay.seats.some((_, number) => String(number) === seat)) view = Number(seat);
  const paused = frames.findIndex((f) => f.step === wanted && `${f.index}` === place.get("pause"));
  go(paused >= 0 ? paused : frameOf(Math.trunc(wanted) || 0));
}

const frameOf = (wanted) =>
  frames.findLastIndex(({ step }) => step === Math.max(0, Math.min(LAST, wanted)));

function show(wanted) {
  frame = Math.max(0, Math.min(frames.length - 1, wanted));
  step = frames[frame].step;
  const [now, { pause }] = [replay.steps[step], frames[frame]];
  const recap = pause?.recap ?? (step === LAST ? replay.ending : null);
  if (board.contains(document.activeElement)) board.focus({ preventScroll: true });
  mount(`${replay.opening}${markup((pause ?? now).drawings[view])}</svg>`);
  byId("status").hidden = Boolean(recap);
  showRecap(recap, replay.seats, view);
  byId("count").textContent = `${step} / ${LAST}`;
  byId("scrub").value = step;
  byId("seat").value = view;
  showChoice(now, Boolean(pause));
  const said = ["status", "explanation"].map((id) => byId(id).textContent);
  showWords(recap?.reason ?? said.join("\n"), HELP);
  showLog(pause);
  notePlace();
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  if (frame === frames.length - 1) return pause();
  byId("play").textContent = "Pause";
  const wait = frames[frame].pause ? PAUSE_MS : Number(byId("pace").value);
  timer = setTimeout(() => {
    show(frame + 1);
    playOn();
  }, wait);
}

function togglePlay() {
  if (timer !== null) return pause();
  if (frame === frames.length - 1) show(0);
  playOn();
}

function go(wanted) {
  pause();
  show(wanted);
}

function look(wanted) {
  view = wanted;
  show(frame);
}

const KEYS = {
  ArrowRight: () => go(frame + 1),
  ArrowLeft: () => go(frame - 1),
  PageDown: () => go(frameOf(step + 10)),
  PageUp: () => go(frameOf(step - 10)),
  Home: () => go(0),
  End: () => go(frameOf(LAST)),
  Escape: () => board.contains(document.activeElement) && board.focus(),
  " ": togglePlay,
  s: () => look((view + 1) % (EVERYTHING + 1)),
};
document.addEventListener("keydown", (event) => {
  const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  // Space presses a focused button, and a list of choices has its own use for every key.
  const taken = event.target.matches(event.key === " " ? "button, summary, select" : "select");
  if (!act || taken || !isPlainKey(event)) return;
  event.preventDefault();
  act();
});
byId("first").onclick = KEYS.Home;
byId("back").onclick = KEYS.ArrowLeft;
byId("play").onclick = togglePlay;
byId("next").onclick = KEYS.ArrowRight;
byId("last").onclick = KEYS.End;
byId("scrub").max = LAST;
byId("scrub").oninput = (event) => go(frameOf(Number(event.target.value)));
byId("seat").onchange = (event) => look(Number(event.target.value));
byId("log").onclick = ({ target }) => target.dataset.step && go(frameOf(Number(target.dataset.step)));

byId("seat").add(new Option("everything", EVERYTHING));
replay.seats.forEach((name, seat) => byId("seat").add(new Option(`what ${name} sees`, seat)));
byId("players").textContent = replay.seats
  .map((name, seat) => `${name}: ${replay.policies[seat]}`)
  .join(" · ");
byId("about").textContent = replay.about;
learnRules(replay.rules, replay.terms);
// After Back, a browser may put its own idea of the selectors' values back.
for (const arrival of ["hashchange", "pageshow"]) addEventListener(arrival, readPlace);
readPlace();
