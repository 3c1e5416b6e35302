{# Interface version: 2 #}
{# One day's player. The home page loads it if the visitor's date differs from the build's. #}
{% set html %}{% include "parts/today.html" %}{% endset %}
Shikaku.showDay({{ html | tojson }}, {{ today.name | tojson }});
