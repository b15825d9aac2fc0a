
// Zoom and pan, by wheel, drag, pinch, buttons and keys. They change the picture's viewBox.
const MOST_ZOOM = 6;
const ZOOM_STEP = 1.4;
const DRAG_PIXELS = 6;
// The centre is in shares of the picture's width and height.
const sight = { zoom: 1, x: 0.5, y: 0.5 };
const touches = new Map();
let dragged = false;

// The picture's size, the room for it on screen, and the pixels to each of its units.
function measures() {
  const [width, height] = ["width", "height"].map((side) => Number(picture().getAttribute(side)));
  const room = board.getBoundingClientRect();
  const scale = sight.zoom * Math.min(room.width / width, room.height / height);
  return { width, height, room, scale };
}

function restoreZoom() {
  if (!picture()) return;
  board.style.setProperty("--shape", `${measures().width} / ${measures().height}`);
  const { width, height, room, scale } = measures();
  if (!scale) return;
  const [across, down] = [room.width / scale, room.height / scale];
  const within = (centre, seen) => Math.max(seen / 2, Math.min(1 - seen / 2, centre));
  sight.x = within(sight.x, Math.min(1, across / width));
  sight.y = within(sight.y, Math.min(1, down / height));
  const box = [sight.x * width - across / 2, sight.y * height - down / 2, across, down];
  picture().setAttribute("viewBox", box.join(" "));
  board.classList.toggle("zoomed", sight.zoom > 1);
  byId("fit").textContent = sight.zoom > 1 ? `Fit (${Math.round(100 * sight.zoom)}%)` : "Fit";
}

function pan(right, down) {
  const { width, height, scale } = measures();
  sight.x -= right / scale / width;
  sight.y -= down / scale / height;
  restoreZoom();
}

// The point stays where it is on screen.
function zoomBy(factor, point = centreOf(board)) {
  if (!picture()) return;
  const [before, centre] = [sight.zoom, centreOf(board)];
  sight.zoom = Math.max(1, Math.min(MOST_ZOOM, before * factor));
  const shift = 1 - sight.zoom / before;
  pan((point.x - centre.x) * shift, (point.y - centre.y) * shift);
}

function bringIntoSight(node) {
  const [box, room] = [node.getBoundingClientRect(), board.getBoundingClientRect()];
  const seen =
    box.left >= room.left && box.right <= room.right && box.top >= room.top && box.bottom <= room.bottom;
  const [here, centre] = [centreOf(node), centreOf(board)];
  if (!seen) pan(centre.x - here.x, centre.y - here.y);
}

function onWheel(event) {
  // Where the page itself scrolls, the wheel is left to that. A touchpad's pinch has ctrlKey.
  if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight + 1) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
  zoomBy(Math.exp(-Math.max(-150, Math.min(150, pixels)) / 400), event);
}

function onDrag(event) {
  const last = touches.get(event.pointerId);
  if (!last) return;
  const now = { x: event.clientX, y: event.clientY };
  const other = [...touches.values()].find((touch) => touch !== last);
  // With nothing to pan, a click that slips is still a click.
  const slip = Math.hypot(now.x - last.x, now.y - last.y) < DRAG_PIXELS || sight.zoom === 1;
  if (!other && !dragged && slip) return;
  dragged = true;
  touches.set(event.pointerId, now);
  if (other) {
    const gap = ({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y));
    zoomBy(gap(now) / gap(last), other);
  } else pan(now.x - last.x, now.y - last.y);
}

board.addEventListener("wheel", onWheel, { passive: false });
board.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) touches.clear();
  if (event.button === 0) touches.set(event.pointerId, { x: event.clientX, y: event.clientY });
  dragged = touches.size > 1;
});
addEventListener("pointermove", onDrag);
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, (event) => touches.delete(event.pointerId));
}
// A drag ends in a click, which must make no move.
board.addEventListener("click", (event) => dragged && event.stopImmediatePropagation(), true);
new ResizeObserver(restoreZoom).observe(board);

byId("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
byId("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
byId("fit").onclick = () => zoomBy(0);
document.addEventListener("keydown", (event) => {
  const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 }[event.key];
  if (factor === undefined || !isPlainKey(event)) return;
  const focused = document.activeElement.closest("#table .thing");
  zoomBy(factor, focused ? centreOf(focused) : undefined);
});
