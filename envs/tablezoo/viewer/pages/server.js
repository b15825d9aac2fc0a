// Talking to the server. It holds the game, so a reload loses nothing.
"use strict";

const GONE = "The table does not answer. Check that tablezoo play still runs; this page keeps trying.";
const HEARTBEAT_MS = 2000;
let table = null;
// The last request in line, and how many there are.
let queue = Promise.resolve();
let pending = 0;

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
    return { error: GONE };
  }
}

function noteContact(isGone) {
  const wasGone = document.body.classList.contains("gone");
  document.body.classList.toggle("gone", isGone);
  if (isGone !== wasGone) tell(isGone ? GONE : "", isGone);
}

async function exchange(path, click) {
  const answer = await request(path, click);
  noteContact(answer.error === GONE);
  const moved = answer.table && answer.table.moment !== table?.moment;
  if (moved) show(answer.table);
  if (answer.error) tell(answer.error, true);
  // A policy that has failed would only fail again.
  stalled = !answer.table || (path === "advance" && Boolean(answer.error) && !moved);
  return answer.error ? null : answer;
}

// Requests wait their turn, so no click is lost. `stillMeant` is asked when that turn comes.
// Resolves to the server's answer, or to null if it refused or is gone.
function send(path, click, stillMeant = () => true) {
  pending++;
  clearTimeout(timer);
  document.body.setAttribute("aria-busy", true);
  const answer = queue.then(() => (stillMeant() ? exchange(path, click) : null));
  queue = answer.catch(reportError).then(() => {
    if (--pending) return;
    carryOn();
    document.body.setAttribute("aria-busy", false);
  });
  return answer;
}

// Notices a server that has stopped or come back, and moves made in another tab.
async function listen() {
  const before = table?.moment;
  const { moment, error } = await request("moment");
  const wasGone = document.body.classList.contains("gone");
  noteContact(error === GONE);
  const behind = moment && (wasGone || moment !== before);
  if (behind && !pending && table?.moment === before) send("table");
  setTimeout(listen, HEARTBEAT_MS);
}
