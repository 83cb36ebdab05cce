package source

import (
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// role is what a column holds.
type role uint8

const (
	locColumn role = iota
	lastModColumn
	changeFreqColumn
	priorityColumn
	imagesColumn
	// These three are as `urls --format csv` writes them.
	alternatesColumn
	videosColumn
	newsColumn
	// These three are in a crawler's export, and say whether a page belongs in a sitemap.
	statusCodeColumn
	indexabilityColumn
	contentTypeColumn
	// These are in a shop's export.
	publishedColumn
	stateColumn
	handleColumn
	variantColumn
	externalColumn // This is where another shop sells the product.
	roleCount
)

// columnNames are in the form that table.Fold gives. If a table has two for one role, the earlier name wins.
var columnNames = [roleCount]string{
	locColumn: "loc url urls pageurl urldelapagina urldepagina urlpagina address direccion direccionurl direccionweb permalink enlacepermanente " +
		"producturl urldelproducto urlproducto fullurl urlcompleta link links enlace enlaces vinculo liga uri location ubicacion " +
		"canonicalurl urlcanonica canonical href path paths ruta rutas page pages pagina paginas landingpage toppages paginasprincipales slug web",
	lastModColumn: "lastmod lastmodified lastmodification lastmodifieddate lastmodifiedat lastmoddate ultimamodificacion ultimamod fechademodificacion " +
		"fechamodificacion fechadeultimamodificacion fechaultimamodificacion datemodified modifieddate modificationdate modifiedat modifiedon modified " +
		"postmodifiedgmt postmodified postmodifieddate modificado modificada modificacion modificadoel lastupdated lastupdate updatedat updatedon " +
		"updated dateupdated updateddate dateupd lastchange lastchanged lastedited ultimaactualizacion fechadeactualizacion fechaactualizacion " +
		"fechadeultimaactualizacion actualizado actualizada actualizacion actualizadoel ultimocambio date fecha",
	changeFreqColumn:   "changefreq changefrequency frequency freq updatefrequency frecuencia frecuenciadecambio frecuenciadecambios frecuenciadeactualizacion",
	priorityColumn:     "priority prioridad prio",
	imagesColumn:       "images image imageloc imageurl imageurls imagelink imagesrc productimageurl img imagenes imagen urldeimagen urldelaimagen urlimagen",
	alternatesColumn:   "alternates",
	videosColumn:       "videos",
	newsColumn:         "news",
	statusCodeColumn:   "statuscode httpstatus httpstatuscode httpcode responsecode codigoderespuesta codigodeestado codigohttp",
	indexabilityColumn: "indexability indexabilidad indexable isindexablepage",
	contentTypeColumn:  "contenttype tipodecontenido content contenido",
	publishedColumn:    "published publicado publishedononlinestore active activo",
	stateColumn:        "status poststatus estado",
	handleColumn:       "handle urlhandle",
	variantColumn:      "variantsku variantprice option1name bodyhtml",
	externalColumn:     "externalurl urlexterna",
}

// heading is what a column's name says.
type heading struct {
	role role
	// rank is the place of the name among those of its role. The lower is the better.
	rank int
}

var headings = sync.OnceValue(func() map[string]heading {
	byName := map[string]heading{}
	for r, names := range columnNames {
		for rank, name := range strings.Fields(names) {
			byName[name] = heading{role(r), rank}
		}
	}
	return byName
})

func headingOf(name string) (heading, bool) {
	const maxLength = 80
	if len(name) > maxLength || strings.HasPrefix(name, "/") {
		return heading{}, false
	}
	if before, _, found := strings.Cut(name, "("); found && table.Fold(name) != "bodyhtml" {
		name = before // The brackets hold a unit or a format, as in "Fecha (dd/mm/aaaa)".
	}
	h, known := headings()[table.Fold(name)]
	return h, known
}
