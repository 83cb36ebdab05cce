<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.com/</loc><lastmod>2025-03-05</lastmod></url>
<url><loc>/contact</loc></url>
<url><loc>https://example.com/chairs</loc><lastmod>05/03/2025</lastmod></url>
</urlset>
