<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for page in pages %}
<url><loc>{{ site.base_url }}{{ "" if page == "index.html" else page | urlencode }}</loc>{% if last_modified[page] %}<lastmod>{{ last_modified[page] }}</lastmod>{% endif %}</url>
{% endfor %}
</urlset>
