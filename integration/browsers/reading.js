// What cannot be read on the table page as it stands. It runs as the body of a function.
const [smallest, moves] = arguments;
const find = (selector) => [...document.querySelectorAll(selector)];
const plain = (words) => words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
const faults = [];
let inPanel = 0;

// The words that an element shows, without any picture. Small ones are a fault.
function wordsIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    if (parentElement.closest("svg") || !parentElement.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(parentElement).fontSize);
    if (size < smallest) faults.push(`${data} has ${size} pixels in the panel`);
    words.push(data);
  }
  return ` ${plain(words.join(" "))} `;
}

const panel = document.getElementById("detail");
const beside = wordsIn(document.getElementById("decision"));
wordsIn(document.querySelector("header"));
wordsIn(document.getElementById("log").lastElementChild);
const root = document.documentElement;
if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("the page scrolls");
for (const section of find("aside > *")) {
  if (section.getBoundingClientRect().bottom > innerHeight) faults.push(`#${section.id} is cut off`);
}

for (const text of find("#table text")) {
  const { a, b } = text.getScreenCTM();
  if (Number(text.getAttribute("font-size")) * Math.hypot(a, b) >= smallest) continue;
  const box = text.getBoundingClientRect();
  const shows = (share) => {
    panel.replaceChildren();
    window.showPoint({ clientX: box.x + share * box.width, clientY: box.y + box.height / 2 });
    const subject = panel.querySelector(".subject");
    return subject && wordsIn(subject).includes(plain(text.textContent));
  };
  if ([0.5, 0.15, 0.85].some(shows)) inPanel++;
  else faults.push(`pointing at the small "${text.textContent}" does not show it`);
}

for (const { action, words } of moves) {
  const target = document.querySelector(`#table .live[data-actions~="${action}"]`);
  if (target) {
    document.activeElement.blur();
    target.focus();
  }
  const shown = target ? wordsIn(panel) : beside;
  if (!shown.includes(plain(words))) faults.push(`"${words}" is not shown`);
}
return { faults, inPanel };
