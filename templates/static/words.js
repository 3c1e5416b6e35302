// Interface version: 2
// Formats text in the site's language. The templates in words/ supply the translated messages.
"use strict";

var Shikaku = window.Shikaku ?? {};
Shikaku.messages ??= {};

// Return the message `name` with its placeholders replaced by `values`. `values.num` selects the
// plural form. The counts `num` and `all` get the language's digit grouping.
Shikaku.formatMessage = (name, values = {}) => {
  const { lang } = document.documentElement;
  let message = Shikaku.messages[name];
  if (message.other) message = message[new Intl.PluralRules(lang).select(values.num)] ?? message.other;
  return message.replace(/%\((\w+)\)s/g, (_, key) =>
    key === "num" || key === "all" ? values[key].toLocaleString(lang) : values[key]);
};

// `row` and `column` count from 0, and are displayed from 1.
Shikaku.formatCell = ([row, column], name = "cell") =>
  Shikaku.formatMessage(name, { row: row + 1, column: column + 1 });

Shikaku.formatRoom = ([top, left, height, width]) =>
  Shikaku.formatMessage("box", {
    width,
    height,
    first: Shikaku.formatCell([top, left]),
    last: Shikaku.formatCell([top + height - 1, left + width - 1]),
  });

// Prevent line breaks within each size, such as "2 × 3", or "2×3" in Japanese.
Shikaku.protectSizes = (text) => text.replace(/ ?× ?/g, (match) => (match[1] ? "\xa0×\xa0" : "\u2060×\u2060"));

// Format `seconds` as minutes and seconds, such as 3:07.
Shikaku.formatDuration = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, 0)}`;
