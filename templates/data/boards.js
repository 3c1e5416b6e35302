{# Interface version: 2 #}
{# A summary of each collection, keyed by its page. Paths are relative to `rootUrl`. #}
Shikaku.rootUrl = new URL("..", document.currentScript.src);
Shikaku.progressPage = {{ site.progress_page | tojson }};
Shikaku.collections = {{ summaries | tojson }};
