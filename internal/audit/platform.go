package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/judge/platform"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// platforms are the software behind a target. Any of them may be unknown.
type platforms struct {
	// target is the one that the report names: the writer of the sitemaps, or else the site's.
	target platform.Match
	// site is the platform whose settings are not about one sitemap, such as robots.txt.
	site *platform.Platform
	// writers has the writer of each sitemap, by its name in the report.
	writers map[string]*platform.Platform
}

// recognisePlatforms takes the signs of the inventory's files, in the same order.
func recognisePlatforms(inv *inventory.Inventory, signs []fileSigns, home *fetched.Home, choice platform.Choice) platforms {
	found := platforms{writers: map[string]*platform.Platform{}}
	if choice.Off {
		return found
	}
	site := platform.Match{Platform: choice.Named, Evidence: words.New("platform.evidence.named")}
	if choice.Named == nil {
		site = platform.Recognise(siteSigns(inv, home))
	}
	var writer platform.Match
	for i, file := range inv.Files {
		p := cmp.Or(choice.Named, signs[i].Platform)
		if p == nil && !signs[i].namesWriter {
			p = found.impliedWriter(file.File, site.Platform)
		}
		if p != nil {
			found.writers[file.Name()] = p
		}
		if own := signs[i].Match; own.Platform != nil && (writer.Platform == nil || own.Extends(writer.Platform)) {
			writer = own
		}
	}
	found.target = site
	found.site = site.Platform
	if writer.Platform != nil {
		found.target = writer
		if site.Platform == nil || writer.Extends(site.Platform) {
			found.site = writer.Platform
		}
	}
	return found
}

// impliedWriter is the platform of the file's index or site, if that platform
// gives its files names like this one.
func (p platforms) impliedWriter(file *fetched.File, site *platform.Platform) *platform.Platform {
	if file.Parent != nil {
		if ofIndex := p.writers[file.Parent.Name()]; ofIndex.Writes(pathOf(file)) {
			return ofIndex
		}
	}
	if site.Writes(pathOf(file)) {
		return site
	}
	return nil
}

// addTo names the platforms in the report of one target, and gives each finding its platform's help.
// The collectors are those of the report's files.
func (p platforms) addTo(r *report.Report, collectors []*findings.Collector, home *fetched.Home, lang words.Lang) {
	if p.target.Platform == nil {
		return
	}
	target := &r.Targets[0]
	target.Platform = &report.Platform{ID: p.target.ID, Name: p.target.Name, Evidence: p.target.Evidence.In(lang)}
	hidesSite := slices.ContainsFunc(r.Files[:min(1, len(r.Files))], func(file report.File) bool {
		return slices.ContainsFunc(file.Findings, func(f report.Finding) bool { return f.Rule == catalogue.SiteNoindex.ID })
	})
	for i := range r.Files {
		if writer := p.writers[r.Files[i].Source]; writer != nil {
			r.Files[i].Platform = writer.ID
		}
	}
	canPublishRepair := false
	for i := range r.Files {
		file := &r.Files[i]
		writer := p.target.Platform
		if file.Format != report.Robots {
			writer = p.writers[file.Source]
		}
		for j := range file.Findings {
			f := &file.Findings[j]
			fault := faultOf(f, collectors[i], hidesSite)
			if fault.OnlyTopic == nil && fault.Rule.TopicOf(fault.Cause) == catalogue.TopicEnable && !mayBeTurnedOff(file, r.Files, home) {
				fault.OnlyTopic = new(catalogue.NoTopic)
			}
			f.PlatformHelp = platform.WithPrecaution(platform.Help(fault, p.site, writer, lang), fault, lang)
			canPublishRepair = canPublishRepair || f.Fixable && f.Severity != report.Note && !writer.IsUneditable()
		}
	}
	if !canPublishRepair {
		target.FixCommand = ""
	}
}

// faultOf describes a finding for the choice of a platform's advice. If a check replaced the usual advice
// because it would do harm, the platform's advice must have the same topic as the replacement.
func faultOf(f *report.Finding, found *findings.Collector, hidesSite bool) platform.Fault {
	fault := platform.Fault{Rule: catalogue.Of(f.Rule), Cause: catalogue.Cause(f.Cause), Severity: f.Severity}
	if advice := found.AdviceOn(f.Rule, fault.Cause); advice != nil {
		fault.OnlyTopic = &advice.Topic
	}
	// Where the whole site is noindex, leaving its pages out of the sitemap would make things worse.
	if hidesSite && fault.Rule == catalogue.PageNoindex {
		fault.OnlyTopic = new(catalogue.TopicVisibility)
	}
	return fault
}

// mayBeTurnedOff reports whether a sitemap may be missing because the platform writes none. That is
// ruled out if the platform wrote another of the files, or if the address is outside the site's own directory.
func mayBeTurnedOff(missing *report.File, files []report.File, home *fetched.Home) bool {
	address, problem := weburl.Parse(missing.URL)
	if missing.Format != report.Robots && problem == weburl.None && home != nil && !strings.HasPrefix(home.URL.CleanPath(), address.Dir()) {
		return false
	}
	return !slices.ContainsFunc(files, func(file report.File) bool {
		return file.Entries > 0 && (file.Platform != "" || file.Source == missing.Parent)
	})
}
