// Conveniences for proposals and "Check my match". The pages work without them.

const POLL_MS = 1500;

// Reloads once the verdict is in, unless that would lose something being typed.
async function awaitVerdict(notice) {
  let page = null;
  try {
    const response = await fetch(location.href);
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // The connection may come back.
  }
  if (!page || page.querySelector("[data-waiting]")) {
    setTimeout(awaitVerdict, POLL_MS, notice);
    return;
  }
  const fields = [...document.querySelectorAll("main :is(input, textarea)")];
  if (fields.every((field) => field.value === field.defaultValue)) location.replace(location.href);
  else notice.querySelector(".spinner").remove();
}

const waiting = document.querySelector("[data-waiting]");
if (waiting) setTimeout(awaitVerdict, POLL_MS, waiting);

const readTable = document.querySelector("[data-goes-on]");
if (readTable) {
  readTable.querySelector("button").disabled = true;
  readTable.submit();
}

const file = document.querySelector("input[data-most]");
file?.addEventListener("change", () => {
  const tooLarge = file.files[0]?.size > Number(file.dataset.most);
  file.setCustomValidity(tooLarge ? file.dataset.tooLarge : "");
  file.reportValidity();
});

for (const label of document.querySelectorAll("[data-line]")) {
  const button = Object.assign(document.createElement("button"), { className: "link" });
  button.append(...label.childNodes);
  label.append(button);
  button.addEventListener("click", () => {
    const text = document.querySelector("#text");
    const lines = text.value.split("\n").slice(0, Number(label.dataset.line));
    const end = lines.join("\n").length;
    text.focus();
    text.setSelectionRange(end - lines.at(-1).length, end);
  });
}
