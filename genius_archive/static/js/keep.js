// <form data-keep="KEY"> keeps what is typed in it, in this tab, until the server accepts it.
// A script that sends the form itself calls form.reset() once it is accepted.

const SENT = "sent-form";
const UNKEPT = new Set(["password", "file", "hidden", "submit", "button"]);

const slot = (form) => `keep:${form.dataset.keep}`;
const keeps = (form) => form?.matches("[data-keep]");
const read = (form) => JSON.parse(sessionStorage.getItem(slot(form))) ?? {};
const fieldsOf = (form, name) =>
  [...form.elements].filter((field) => field.name === name && !UNKEPT.has(field.type));
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

function valuesOf(field) {
  if (field.options) return [...field.selectedOptions].map((option) => option.value);
  return !isTicked(field) || field.checked ? [field.value] : [];
}

function restore(form) {
  for (const [name, values] of Object.entries(read(form))) {
    fieldsOf(form, name).forEach((field, place) => {
      const before = String(valuesOf(field));
      if (isTicked(field)) field.checked = values.includes(field.value);
      else if (!field.options) field.value = values[place] ?? field.value;
      else for (const option of field.options) option.selected = values.includes(option.value);
      if (String(valuesOf(field)) === before) return;
      // Nothing is sent that the fan cannot see.
      let fold = field;
      while ((fold = fold.parentElement.closest("details"))) fold.open = true;
    });
  }
}

// An accepted form is answered by a redirect. So is an expired sign-in, to the sign-in page.
function settle(redirected) {
  // The page after this one will tell.
  if (document.querySelector("[data-undecided]")) return;
  const sent = sessionStorage.getItem(SENT);
  sessionStorage.removeItem(SENT);
  if (sent && redirected && !document.querySelector("[data-sign-in]")) {
    sessionStorage.removeItem(sent);
  }
}

document.addEventListener("input", ({ target: { form, name } }) => {
  if (!keeps(form) || !name) return;
  const values = fieldsOf(form, name).flatMap(valuesOf);
  sessionStorage.setItem(slot(form), JSON.stringify({ ...read(form), [name]: values }));
});

document.addEventListener("reset", ({ target }) => {
  if (keeps(target)) sessionStorage.removeItem(slot(target));
});

window.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented) return;
  // The next person at this computer must not find it.
  if (target.matches("[action$='/logout/']")) sessionStorage.clear();
  else if (keeps(target)) sessionStorage.setItem(SENT, slot(target));
});

window.addEventListener("pageshow", ({ persisted }) => persisted && settle(false));

settle(performance.getEntriesByType("navigation")[0]?.redirectCount > 0);
document.querySelectorAll("form[data-keep]").forEach(restore);
