<?xml version="1.0" encoding="utf-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for sitemap in sitemaps %}
<sitemap><loc>{{ site.base_url }}{{ sitemap }}</loc></sitemap>
{% endfor %}
</sitemapindex>
