/**
 * @typedef {[step: number, title: string, caption: string, block: number, move: number | null]} Label
 * @typedef {{name: string, start: number, frames: Label[], cells: string}} Track
 * @typedef {{side: number, kinds: boolean, path: number[], stepName: string, partsAt: number | null,
 *            moves: number[][], tracks: Track[]}} Film
 * @typedef {{finding: string, remark: string, before: string[], after: string[], suspects: [string, string, string][],
 *            parts: string[] | null, values: string}} Located
 * @typedef {{label: Label, cells: Uint8Array, marks: Uint8Array}} Frame
 */

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement} */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} tag @param {string} textContent @param {string} className @returns {HTMLElement} */
const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });

/** Undoes the packing in html.rs. @param {Film} film @param {Track} track @returns {Promise<Frame[]>} */
async function unpack(film, track) {
  const packed = Uint8Array.from(atob(track.cells), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const area = film.side ** 2;
  let previous = new Uint8Array(area);
  return track.frames.map((label, i) => {
    const cells = bytes.subarray(2 * i * area, (2 * i + 1) * area);
    const from = label[4] === null ? null : film.moves[label[4]];
    for (let cell = 0; cell < area; cell++) cells[cell] = previous[from ? from[cell] : cell] - cells[cell];
    previous = cells;
    return { label, cells, marks: bytes.subarray((2 * i + 1) * area, (2 * i + 2) * area) };
  });
}

/** @param {Film} film @param {Frame} frame @param {HTMLCanvasElement} canvas @param {number} most @returns {void} */
function drawBoard(film, { label, cells, marks }, canvas, most) {
  const { side } = film;
  const styles = getComputedStyle(canvas);
  const [ink, empty, amount, accent, ...kinds] = ["ink", "empty", "amount", "accent", "kind1", "kind2", "kind3"].map(
    (name) => styles.getPropertyValue(`--${name}`),
  );
  canvas.width = canvas.height = Math.round(canvas.clientWidth * Math.max(2, devicePixelRatio));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const wall = Math.max(1, Math.min(5, canvas.width / side / 14));
  const unit = (canvas.width - wall) / side;
  const legible = canvas.clientWidth / side >= (film.kinds ? 9 : 17);
  pen.translate(wall / 2, wall / 2);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.font = `600 ${unit * (film.kinds && side > 15 ? 0.65 : 0.36)}px system-ui, sans-serif`;

  cells.forEach((value, cell) => {
    const [x, y] = [((cell % side) + 0.5) * unit, (Math.floor(cell / side) + 0.5) * unit];
    const tile = (/** @type {number} */ half) => {
      pen.beginPath();
      pen.roundRect(x - half, y - half, 2 * half, 2 * half, film.kinds ? half : half / 4);
    };
    const depth = 0.3 + (0.7 * value) / most;
    tile(unit * (film.kinds ? (value ? (side > 15 ? 0.44 : 0.33) : 0.07) : 0.45));
    pen.fillStyle = !value ? empty : film.kinds ? kinds[(value - 1) % 3] : amount;
    pen.globalAlpha = value && !film.kinds ? depth : 1;
    pen.fill();
    pen.globalAlpha = 1;
    if (marks[cell]) {
      tile(unit * 0.4);
      pen.lineWidth = Math.max(2, unit / 16);
      pen.strokeStyle = film.kinds ? ink : accent;
      pen.stroke();
    }
    if (value && legible) {
      pen.fillStyle = film.kinds ? (value % 3 ? "#111" : "#fff") : depth > 0.75 ? "#fff" : ink;
      pen.fillText(String(value), x, y + unit / 40);
    }
  });

  const along = new Map(film.path.map((cell, i) => [cell, i]));
  const block = label[3];
  const parted = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ line) =>
    block ? line % block === 0 : along.size > 0 && Math.abs(Number(along.get(a)) - Number(along.get(b))) > 1;
  pen.beginPath();
  pen.rect(0, 0, side * unit, side * unit);
  cells.forEach((_, cell) => {
    const [r, c] = [Math.floor(cell / side), cell % side];
    if (c > 0 && parted(cell, cell - 1, c)) pen.rect(c * unit, r * unit, 0, unit);
    if (r > 0 && parted(cell, cell - side, r)) pen.rect(c * unit, r * unit, unit, 0);
  });
  Object.assign(pen, { lineWidth: wall, lineJoin: "round", strokeStyle: styles.getPropertyValue("--soft") }).stroke();
}

/** The cells along the path, as runs. @param {Film} film @param {Frame} frame @returns {HTMLElement[]} */
function runsOf(film, { cells, marks }) {
  /** @type {HTMLElement[]} */
  const runs = [];
  for (const cell of film.path.filter((cell) => cells[cell])) {
    const look = `kind${((cells[cell] - 1) % 3) + 1}${marks[cell] ? " marked" : ""}`;
    if (runs.at(-1)?.className !== look) runs.push(element("span", "", look));
    runs[runs.length - 1].textContent += String(cells[cell]);
  }
  return runs;
}

/** @param {Film} film @returns {Promise<void>} */
async function startPlayer(film) {
  const tracks = await Promise.all(film.tracks.map((track) => unpack(film, track)));
  const last = Math.max(...tracks.map((frames, i) => film.tracks[i].start + frames.length)) - 1;
  const most = Math.max(1, ...tracks[0][0].cells);
  const slider = /** @type {HTMLInputElement} */ (find("#slider"));
  const template = /** @type {HTMLTemplateElement} */ (find("#track"));
  const figures = tracks.map(() => /** @type {HTMLElement} */ (find("figure", template.content).cloneNode(true)));
  let at = 0;
  let timer = 0;

  /** @param {number} index @returns {void} */
  function show(index) {
    at = Math.max(0, Math.min(last, index));
    slider.value = String(at);
    find("#position").textContent = `${at + 1} / ${last + 1}`;
    film.tracks.forEach(({ name, start }, i) => {
      const frame = at < start ? tracks[0][at] : tracks[i][Math.min(at - start, tracks[i].length - 1)];
      const [step, title, caption] = frame.label;
      const stage = title === "end" ? title : `${film.stepName} ${step}: ${title}`;
      const state = at >= start + tracks[i].length ? " · last board shown" : at === film.partsAt ? " · ▲ they part here" : "";
      const canvas = /** @type {HTMLCanvasElement} */ (find("canvas", figures[i]));
      figures[i].classList.toggle("parted", i > 0 && at >= start);
      find(".name", figures[i]).textContent = name + (i > 0 || at !== film.partsAt ? state : "");
      find(".stage", figures[i]).textContent = stage;
      find(".caption", figures[i]).textContent = caption;
      find(".strip", figures[i]).replaceChildren(...runsOf(film, frame));
      canvas.ariaLabel = `${stage}, ${caption}`;
      drawBoard(film, frame, canvas, most);
    });
  }

  /** @param {boolean} playing @returns {void} */
  function play(playing) {
    clearInterval(timer);
    if (playing && at === last) show(0);
    const advance = () => (at < last ? show(at + 1) : play(false));
    timer = playing ? setInterval(advance, last > 60 ? 120 : 900) : 0;
    find("#play").textContent = playing ? "Pause" : "Play";
  }

  /** @param {() => number} target @returns {() => void} */
  const jump = (target) => () => {
    play(false);
    show(target());
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    first: jump(() => 0),
    back: jump(() => at - 1),
    next: jump(() => at + 1),
    last: jump(() => last),
    parting: jump(() => film.partsAt ?? 0),
    play: () => play(!timer),
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last", " ": "play" };
  for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = action;
  slider.oninput = jump(() => Number(slider.value));
  addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
  addEventListener("resize", () => show(at));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(at));

  slider.max = String(last);
  find("#flag").hidden = find("#parting").hidden = film.partsAt === null;
  find("#flag").style.setProperty("--at", String((film.partsAt ?? 0) / Math.max(1, last)));
  find("#tracks").style.setProperty("--board", `${Math.min(44, 13 + film.side * 1.2)}rem`);
  find("#tracks").append(...figures);
  find("#player").hidden = false;
  show(film.partsAt ?? 0);
}

/** @param {Located} found @returns {void} */
function showLocation({ finding, remark, before, after, suspects, parts, values }) {
  find("#location").hidden = false;
  find("#finding").textContent = finding;
  find("#remark").textContent = remark;
  find("#diff").hidden = before.length === 0;
  find("#diff").append(...before.map((line) => element("del", line)), ...after.map((line) => element("ins", line)));
  for (const [place, code, reason] of suspects) {
    const item = element("li", "");
    item.append(element("strong", place), element("code", code), element("span", reason));
    find("#suspects").append(item);
  }
  if (parts) {
    find("#input").replaceChildren(...parts.map((part, i) => element("span", part, i % 2 ? "free" : "matters")));
    Object.assign(find("#values"), { hidden: false, textContent: values });
  }
}

/** @type {{title: string, facts: [string, string][], input: string, film: Film | null, location: Located | null}} */
const data = JSON.parse(find("#data").textContent ?? "");
document.title = find("#title").textContent = data.title;
find("#facts").append(...data.facts.flatMap(([label, text]) => [element("dt", label), element("dd", text)]));
find("#input").textContent = data.input;
find("#copy").onclick = async () => {
  // Where the clipboard is closed to a local file, the selection is the next best thing.
  const copied = await navigator.clipboard?.writeText(data.input).then(() => true, () => false);
  if (!copied) getSelection()?.selectAllChildren(find("#input"));
  find("#copy").textContent = copied ? "Copied" : "Selected: press Ctrl+C";
};
if (data.location) showLocation(data.location);
if (data.film) void startPlayer(data.film);
