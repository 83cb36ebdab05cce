// Every page works without this file. It spares the visitor reloads and wasted uploads.
"use strict";

// Keeps #live up to date for as long as the server gives it a data-refresh, in milliseconds.
async function refresh() {
  for (let live; (live = document.querySelector("#live[data-refresh]")); ) {
    await new Promise((resume) => setTimeout(resume, live.dataset.refresh));
    if (document.hidden) continue;
    const page = await fetch(location.href, { headers: { Accept: "text/html" } })
      .then((reply) => (reply.status < 500 ? reply.text() : null))
      .catch(() => null); // the server may be restarting
    if (page === null) continue;
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("live");
    if (!fresh) return location.reload();
    update(live, fresh);
  }
}

function update(live, fresh) {
  if (fresh.dataset.refresh) live.dataset.refresh = fresh.dataset.refresh;
  else delete live.dataset.refresh;
  if (live.innerHTML === fresh.innerHTML) return;
  const identity = (element) => element.id || element.getAttribute("href");
  const focused = live.contains(document.activeElement) && identity(document.activeElement);
  live.replaceChildren(...fresh.childNodes);
  [...live.querySelectorAll("a, button")].find((element) => focused && identity(element) === focused)?.focus({ preventScroll: true });
}

for (const input of document.querySelectorAll("input[data-most]")) {
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files[0]?.size > input.dataset.most ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

for (const button of document.querySelectorAll("button[data-busy]")) {
  const label = button.textContent;
  const show = (busy) => Object.assign(button, { disabled: busy, textContent: busy ? button.dataset.busy : label });
  button.form.addEventListener("submit", () => show(true));
  addEventListener("pageshow", () => show(false)); // on coming back to the form
}

refresh();
