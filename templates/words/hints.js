{# Interface version: 2 #}
{# The messages of static/hints.js. Those of the steps are in i18n/step_text.py. #}
{# Translators: in a hint's caption, these two replace %(cell)s and %(room)s, which have coordinates. #}
Object.assign(Shikaku.messages, {{ dict(step_messages,
  ringedCell=phrase("the ringed cell"),
  size=phrase("%(width)s × %(height)s"),
  why1=names.technique(1),
  why2=names.technique(2),
  why3=names.technique(3),
  why4=names.technique(4),
  why5=names.technique(5),
  whyBlocks=phrase("%(need)s The %(room)s makes that impossible, so it cannot stay."),
  whyWrong=phrase("The %(room)s does not match the answer, so it cannot stay."),
  whyStuck=phrase("The hints know no short reason here. Next they reveal a room."),
) | tojson }});
