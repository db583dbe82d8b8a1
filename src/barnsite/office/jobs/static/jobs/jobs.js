// A bar that went on moving after the office was closed would promise work that nobody is doing.
"use strict";

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches(".job-progress")) target.classList.toggle("silent", !detail.successful);
});
