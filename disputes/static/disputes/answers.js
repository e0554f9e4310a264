// Keeps each waiting answer as the server last drew it, until it is ready.

const waiting = document.querySelectorAll("[data-answer][data-poll]");

// A first answer takes a fraction of a second. Several take turns at the workers, and so take longer.
const LONGEST_PAUSE = 3000;
const FIRST_PAUSE = Math.min(60 * waiting.length, LONGEST_PAUSE);
const GROWTH = 1.25;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function latest(answer) {
  const address = new URL(answer.dataset.poll, location);
  address.searchParams.set("next", location.pathname + location.search);
  try {
    const response = await fetch(address);
    if (!response.ok) return null;
    const holder = document.createElement("template");
    holder.innerHTML = await response.text();
    return holder.content.querySelector("[data-answer]");
  } catch {
    // The connection may come back.
    return null;
  }
}

// Only what has changed, so that a reader keeps their selection, their focus and what they unfolded.
function refine(answer, fresh) {
  for (const piece of answer.querySelectorAll("[data-piece]")) {
    const next = fresh.querySelector(`[data-piece=${piece.dataset.piece}]`);
    const fold = piece.querySelector("details");
    if (fold) next.querySelector("details")?.toggleAttribute("open", fold.open);
    if (piece.isEqualNode(next) || piece.contains(document.activeElement)) continue;
    piece.replaceChildren(...next.childNodes);
  }
}

async function follow(answer) {
  for (let pause = FIRST_PAUSE; answer.dataset.poll; pause = Math.min(pause * GROWTH, LONGEST_PAUSE)) {
    await sleep(pause);
    const fresh = document.hidden ? null : await latest(answer);
    if (fresh?.dataset.poll) {
      refine(answer, fresh);
    } else if (fresh) {
      delete answer.dataset.poll;
      answer.setAttribute("aria-live", "polite");
      answer.replaceChildren(...fresh.childNodes);
    }
  }
  answer.dispatchEvent(new CustomEvent("answer-ready", { bubbles: true }));
}

waiting.forEach(follow);
