{# Interface version: 2 #}
{# The messages of static/summary.js. %(when)s is a relative time, such as "in 5 hours". #}
Object.assign(Shikaku.messages, {{ {
  "newBest": phrase("New best time (was %(time)s)"),
  "oldBest": phrase("Your best: %(time)s"),
  "tooLate": phrase("Too late for the streak"),
  "countdown": phrase("Next puzzle %(when)s"),
} | tojson }});
