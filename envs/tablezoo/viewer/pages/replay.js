
// The replay page. A view is a seat's number, or one more than the last seat for everything.
const replay = JSON.parse(byId("replay").textContent);
const EVERYTHING = replay.seats.length;
const LAST = replay.actions.length;
const LOG_STEPS = 150;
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

function showChoice(now) {
  // Another seat's choice may be secret: a seat learns of it only from the log.
  const known = step < LAST && (view === EVERYTHING || view === now.player);
  byId("move").textContent = known ? `${replay.policies[now.player]} chooses: ${now.move}` : "";
  const rows = (known ? now.odds : []).map(([action, name, chance]) => {
    const row = element("div", "", action === replay.actions[step] ? "taken" : "");
    row.style.setProperty("--chance", `${100 * chance}%`);
    row.append(element("span", name), element("span", `${(100 * chance).toFixed(1)}%`));
    return row;
  });
  byId("odds").replaceChildren(...rows);
  if (known) outline(targetsOf(replay.actions[step]));
}

function showLog() {
  const lines = [];
  let mover = null;
  for (let past = Math.max(0, step - LOG_STEPS); past <= step; past++) {
    for (const [text, seats] of replay.steps[past].events) {
      if (view !== EVERYTHING && seats && !seats.includes(view)) continue;
      const line = element("li", text, past === step ? "new" : "");
      const seat = replay.steps[past - 1]?.player ?? null;
      line.classList.toggle("turn", seat !== mover);
      line.dataset.step = past;
      mover = seat;
      lines.push(line);
    }
  }
  byId("log").replaceChildren(...lines);
  scrollLog();
}

function show(wanted) {
  step = Math.max(0, Math.min(LAST, wanted));
  const now = replay.steps[step];
  byId("table").innerHTML = `${replay.opening}${markup(now.drawings[view])}</svg>`;
  byId("status").textContent = now.status;
  byId("count").textContent = `${step} / ${LAST}`;
  byId("scrub").value = step;
  byId("seat").value = view;
  showChoice(now);
  showLog();
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  if (step === LAST) return pause();
  byId("play").textContent = "Pause";
  timer = setTimeout(() => {
    show(step + 1);
    playOn();
  }, Number(byId("pace").value));
}

function togglePlay() {
  if (timer !== null) return pause();
  if (step === LAST) show(0);
  playOn();
}

function go(wanted) {
  pause();
  show(wanted);
}

function look(wanted) {
  view = wanted;
  show(step);
}

const KEYS = {
  ArrowRight: () => go(step + 1),
  ArrowLeft: () => go(step - 1),
  PageDown: () => go(step + 10),
  PageUp: () => go(step - 10),
  Home: () => go(0),
  End: () => go(LAST),
  " ": togglePlay,
  s: () => look((view + 1) % (EVERYTHING + 1)),
};
document.addEventListener("keydown", (event) => {
  const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
byId("first").onclick = KEYS.Home;
byId("back").onclick = KEYS.ArrowLeft;
byId("play").onclick = togglePlay;
byId("next").onclick = KEYS.ArrowRight;
byId("last").onclick = KEYS.End;
byId("scrub").max = LAST;
byId("scrub").oninput = (event) => go(Number(event.target.value));
byId("seat").onchange = (event) => look(Number(event.target.value));
byId("log").onclick = (event) => event.target.dataset.step && go(Number(event.target.dataset.step));

byId("seat").add(new Option("everything", EVERYTHING));
replay.seats.forEach((name, seat) => byId("seat").add(new Option(`what ${name} sees`, seat)));
byId("players").textContent = replay.seats
  .map((name, seat) => `${name}: ${replay.policies[seat]}`)
  .join(" · ");
byId("about").textContent = replay.about;
show(0);
