<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.com/</loc><lastmod>2024-03-05T10:00:00Z</lastmod></url>
<url><loc>https://example.com/año</loc></url>
<url><loc>https://example.com/shoes</loc><lastmod>2024-03-05</lastmod></url>
<url><loc>https://example.com/sale</loc></url>
</urlset>
