{# Interface version: 2 #}
{# The messages of static/transfer.js and static/progress-page.js. #}
Object.assign(Shikaku.messages, {{ {
  "exported": phrase("Exported. Puzzles in the file: %(num)s."),
  "imported": phrase("Imported. Puzzles with new progress: %(num)s."),
  "unchanged": phrase("Nothing was changed."),
  "unreadable": phrase("That file cannot be read as JSON. It may be incomplete, or of another kind."),
  "wrongFormat": phrase("That file does not come from “Export progress”."),
  "newerVersion": phrase("That file comes from a newer version of this site."),
  "damaged": phrase("That file is damaged, or was edited after its export."),
  "storageFailed": phrase("The browser’s storage is full or blocked."),
} | tojson }});
