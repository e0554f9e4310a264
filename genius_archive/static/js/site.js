// Conveniences for the page frame. Everything here also works without a script.

const openMenus = () => document.querySelectorAll("details.menu[open]");

document.addEventListener("click", (event) => {
  for (const menu of openMenus()) menu.open = menu.contains(event.target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  }
});

// A replay changes the address without reloading, so the way back is read at the last moment.
document.addEventListener("submit", (event) => {
  const back = event.target.querySelector("input[data-return-here]");
  if (back) back.value = location.pathname + location.search;
});

// The server knows no reader's zone, so {% local_time %} writes UTC.
const DAY = { year: "numeric", month: "long", day: "numeric" };
const CLOCK = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };

for (const time of document.querySelectorAll("time[data-local]")) {
  const parts = time.dataset.local === "date" ? DAY : { ...DAY, ...CLOCK };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, parts);
}
