<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.com/</loc></url>
<url><loc>https://example.com/about/</loc></url>
<url><loc>https://example.com/old/</loc></url>
<url><loc>https://example.com/thanks/</loc></url>
<url><loc>https://example.com/gone/</loc></url>
</urlset>
