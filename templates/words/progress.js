{# Interface version: 2 #}
{# The messages of static/progress.js, static/summary.js and static/progress-page.js. #}
Object.assign(Shikaku.messages, {{ {
  "solved": phrase("Solved"),
  "late": phrase("Solved late"),
  "begun": phrase("Begun"),
  "tally": plural("You have solved %(num)s of %(all)s.", "You have solved %(num)s of %(all)s."),
  "countSolved": plural("%(num)s solved", "%(num)s solved"),
  "countBegun": plural("%(num)s begun", "%(num)s begun"),
  "exhausted": phrase("There is no other unsolved puzzle in this collection."),
  "range": phrase("%(first)s to %(last)s"),
  "daily": plural("%(num)s day in a row", "%(num)s days in a row"),
  "weekly": plural("%(num)s week in a row", "%(num)s weeks in a row"),
  "streakRule": phrase("A puzzle counts for a streak if you begin it before the next one appears. You then have one more day to finish it."),
  "lateLegend": phrase("A ring marks a puzzle that was solved later."),
  "bestWithHints": phrase("Best time with hints"),
  "progressPage": phrase("Your progress"),
} | tojson }});
