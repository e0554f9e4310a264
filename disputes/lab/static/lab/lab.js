// The lab works without this. It adds the board for the chosen step, and answers as pictures.

const form = document.querySelector("[data-question-form]");
let asked = 0;

async function showPosition(line) {
  const address = new URL(form.getAttribute("action"), location);
  address.searchParams.set("part", "position");
  address.searchParams.set("line", line);
  const mine = ++asked;
  const response = await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (mine === asked) document.querySelector("[data-position]").innerHTML = html;
}

if (form?.elements.line) {
  const { line, "move0-actor": actor } = form.elements;
  const movers = JSON.parse(line.dataset.movers);
  let mover = movers[line.value] ?? "";
  line.addEventListener("change", () => {
    // The new move stays with whoever moves at the step, unless the fan chose someone else.
    const untouched = actor.value === mover;
    mover = movers[line.value] ?? "";
    if (untouched) actor.value = mover;
    showPosition(line.value);
  });
}

// Another kind of question keeps what has been chosen so far.
for (const tab of document.querySelectorAll("[data-kind]")) {
  tab.addEventListener("click", () => {
    const address = new URL(form.getAttribute("action"), location);
    for (const [name, value] of new FormData(form)) {
      if (value && name !== "csrfmiddlewaretoken") address.searchParams.append(name, value);
    }
    address.searchParams.set("kind", tab.dataset.kind);
    tab.href = address;
  });
}

// Charts and replays come with the page.
document.addEventListener("answer-ready", () => {
  if (!document.querySelector("[data-answer][data-poll]")) location.reload();
});

const WIDTH = 1200;
const MARGIN = 64;
// Each part's weight, size, colour and the space after it.
const PARTS = {
  heading: [700, 26, "--accent", 14],
  question: [400, 26, "--text", 26],
  sentence: [700, 44, "--text", 14],
  strength: [700, 26, "--gold", 26],
  why: [400, 26, "--text", 26],
  winners: [400, 22, "--text", 26],
  assumptions: [400, 22, "--muted", 26],
  caveat: [700, 22, "--muted", 0],
  link: [400, 22, "--accent", 0],
};

function wrap(pen, paragraph) {
  const lines = [""];
  for (const word of paragraph.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (pen.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.filter(Boolean);
}

async function drawPicture(texts) {
  await document.fonts.ready;
  const style = getComputedStyle(document.documentElement);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const lines = [];
  let y = MARGIN;
  for (const [name, [weight, size, colour, space]] of Object.entries(PARTS)) {
    if (!texts[name]) continue;
    const font = (pen.font = `${weight} ${size}px ${style.getPropertyValue("--font")}`);
    for (const text of texts[name].split("\n").flatMap((paragraph) => wrap(pen, paragraph))) {
      lines.push({ text, font, colour, y: y + size });
      y += size * 1.4;
    }
    y += space;
  }
  Object.assign(canvas, { width: WIDTH, height: y + MARGIN });
  for (const [colour, width] of [["--surface", WIDTH], ["--garnet", 14]]) {
    pen.fillStyle = style.getPropertyValue(colour);
    pen.fillRect(0, 0, width, canvas.height);
  }
  for (const line of lines) {
    Object.assign(pen, { font: line.font, fillStyle: style.getPropertyValue(line.colour) });
    pen.fillText(line.text, MARGIN, line.y, WIDTH - 2 * MARGIN);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const picture = document.querySelector("[data-picture]");
if (picture) {
  const save = picture.querySelector("[data-save-picture]");
  const copy = picture.querySelector("[data-copy-picture]");
  const label = copy.textContent;
  save.hidden = false;
  copy.hidden = !navigator.clipboard?.write;
  save.addEventListener("click", async () => {
    const href = URL.createObjectURL(await drawPicture(picture.dataset));
    Object.assign(document.createElement("a"), { href, download: picture.dataset.picture }).click();
  });
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": drawPicture(picture.dataset) })]);
      copy.textContent = copy.dataset.done;
      setTimeout(() => (copy.textContent = label), 1500);
    } catch {
      save.click();
    }
  });
}
