// Conveniences for cases. Everything here also works without a script.

const FIRST_PAUSE = 1500;
const LONGEST_PAUSE = 10000;

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 1500);
  });
}

// keep.js puts typed words back after a reload. The version that they were typed over must come
// back with them, or they would pass for an edit of whatever another tab has saved since.
document.addEventListener("input", ({ target }) => {
  const version = target.form?.elements[target.dataset.version];
  version?.dispatchEvent(new Event("input", { bubbles: true }));
});

async function freshPage() {
  try {
    const response = await fetch(location.pathname);
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    // The connection may come back.
    return null;
  }
}

// One request brings every outcome that has arrived, and the forum's text with them.
async function followOutcomes() {
  const waiting = () => document.querySelectorAll("[data-state='waiting']");
  for (let pause = FIRST_PAUSE; waiting().length; pause = Math.min(pause * 1.3, LONGEST_PAUSE)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const page = document.hidden ? null : await freshPage();
    if (!page) continue;
    for (const outcome of waiting()) {
      const fresh = page.querySelector(`[data-outcome="${outcome.dataset.outcome}"]`);
      if (fresh?.dataset.state === "waiting") continue;
      outcome.dataset.state = fresh?.dataset.state ?? "gone";
      if (!fresh) continue;
      outcome.replaceChildren(...fresh.cloneNode(true).childNodes);
      document.getElementById("case-text").value = page.getElementById("case-text").value;
    }
  }
}

followOutcomes();
