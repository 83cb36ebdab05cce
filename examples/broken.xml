<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://shop.example/</loc></url>
  <url><loc>https://shop.example/mesas?color=roble&page=2</loc></url>
  <url><loc>/lamparas</loc></url>
</urlset>
