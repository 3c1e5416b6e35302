// Interface version: 2
// Parses and formats a sheet's query string, such as ?code=K7QM-2F9X-4TB&per=2&solutions=after.
// A collection and puzzle numbers can replace the code: ?from=7x7-easy&boards=3-17.
"use strict";
{
  const PER_PAGE_VALUES = ["1", "2", "4", "6"];
  const SOLUTION_POSITIONS = ["under", "after", "alone"];

  // Return { code, slug, numbers, layout }, or null if `search` is invalid.
  Shikaku.parseSheetQuery = (search) => {
    const query = new URLSearchParams(search);
    const perPage = query.get("per") ?? "2";
    const solutions = query.has("solutions") ? query.get("solutions") || "under" : null;
    const code = Shikaku.parseCode(query.get("code") ?? "");
    const numbers = query.get("boards")?.split("-").map(Number);

    if (!PER_PAGE_VALUES.includes(perPage)) return null;
    if (solutions && !SOLUTION_POSITIONS.includes(solutions)) return null;
    if (query.has("code") && !code) return null;
    if (numbers && (!query.has("from") || new Set(numbers).size < numbers.length)) return null;

    const layout = {
      perPage: Number(perPage),
      solutions,
      hasRules: query.has("rules"),
      hasNameLine: query.has("name"),
      title: query.get("title") ?? "",
    };
    return { code, slug: query.get("from"), numbers, layout };
  };

  Shikaku.formatSheetQuery = (code, layout) => {
    const parts = [`code=${code}`, `per=${layout.perPage}`];
    if (layout.solutions) parts.push(`solutions=${layout.solutions}`);
    if (layout.hasRules) parts.push("rules");
    if (layout.hasNameLine) parts.push("name");
    if (layout.title) parts.push(new URLSearchParams({ title: layout.title }));
    return `?${parts.join("&")}`;
  };
}
