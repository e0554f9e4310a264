// Shows only the fields that the choices so far call for. Without it all of them show.

function whenChosen(select, update) {
  select.addEventListener("change", () => update(select.value));
  update(select.value);
}

for (const form of document.querySelectorAll("[data-move-form]")) {
  whenChosen(form.querySelector("[data-verb]"), (verb) => {
    for (const input of form.querySelectorAll("[data-verbs]")) {
      input.closest(".field").hidden = !verb || !input.dataset.verbs.split(" ").includes(verb);
    }
  });
}

for (const form of document.querySelectorAll("[data-ruling-form]")) {
  const newMove = form.querySelector("[data-new-move]");
  whenChosen(form.querySelector("[data-remedy]"), (remedy) => {
    newMove.open = remedy === "replace";
    newMove.hidden = !newMove.open;
  });
}

// The server refuses a choice that it would not use, so what is out of sight is not sent.
document.addEventListener("formdata", ({ target, formData }) => {
  for (const field of target.querySelectorAll("[hidden] [name]")) formData.delete(field.name);
});
