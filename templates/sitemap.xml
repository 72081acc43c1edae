<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for address in urls %}
<url><loc>{{ site["url"] }}{{ address }}</loc></url>
{% endfor %}
</urlset>
