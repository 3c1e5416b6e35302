{# Interface version: 2 #}
{# The messages of static/packs.js. #}
Object.assign(Shikaku.messages, {{ {
  "puzzle": plural("Shikaku board, %(size)s, with %(num)s clue", "Shikaku board, %(size)s, with %(num)s clues"),
  "answer": phrase("Shikaku board, %(size)s, with the answer"),
} | tojson }});
