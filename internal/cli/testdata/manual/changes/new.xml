<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.com/hats?a=1&amp;b=2</loc></url>
<url><loc>https://example.com/shoes</loc><lastmod>2024-03-06</lastmod></url>
<url><loc>https://example.com/a%C3%B1o</loc></url>
<url><loc>https://EXAMPLE.com</loc><lastmod>2024-03-05T11:00:00+01:00</lastmod></url>
</urlset>
