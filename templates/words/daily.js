{# Interface version: 2 #}
{# The messages of static/daily.js. #}
Object.assign(Shikaku.messages, {{ {
  "midnight": phrase("It is a new day. Finish this board today, and it still counts for your streak."),
  "playToday": phrase("Play today’s puzzle"),
} | tojson }});
