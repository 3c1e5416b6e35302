// Interface version: 2
// Keeps the query, such as a puzzle's number, in the language switch. On the root's 404 page,
// which hosts serve for every language, it shows the 404 page of the URL's language.
"use strict";

{
  for (const link of document.querySelectorAll(".languages a")) {
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, () => (link.search = location.search));
  }

  const { src, dataset } = document.currentScript;
  const root = new URL("..", src);
  const [code] = location.pathname.slice(root.pathname.length).split("/");
  const showErrorPage = async () => {
    const response = await fetch(`${root.pathname}${code}/404.html`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.documentElement.lang = page.documentElement.lang;
    document.title = page.title;
    document.body.replaceWith(page.body);
  };
  if (dataset.codes?.split(" ").includes(code)) showErrorPage();
}
