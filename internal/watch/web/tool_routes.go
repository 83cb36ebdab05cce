package web

// toolRoutes are the pages that do one job on request, and store nothing in the database.
func (s *Server) toolRoutes() []route {
	return []route{
		{"GET /{$}", staff, s.homePage},
		{"POST /checks", staffUpload, s.startCheck},
		{"POST /sites/{id}/check", staff, s.checkSite},
		{"GET /checks/{id}", staff, s.jobPage(checkJob, s.showCheck)},
		{"GET /checks/{id}/report.html", staff, s.downloadCheckHTML},
		{"GET /checks/{id}/findings.xlsx", staff, s.downloadFindings},
		{"GET /checks/{id}/findings.csv", staff, s.downloadFindings},
		// These two take a job of any kind.
		{"POST /checks/{id}/stop", staff, s.stopJob},
		{"POST /checks/{id}/remove", staff, s.removeJob},

		{"POST /checks/{id}/repair", staff, s.startRepair},
		{"GET /checks/{id}/repair", staff, s.repairPage},
		{"GET /checks/{id}/repaired.zip", staff, s.downloadRepaired},
		{"GET /checks/{id}/rejected.xlsx", staff, s.downloadRejects},
		{"GET /checks/{id}/rejected.csv", staff, s.downloadRejects},

		{"GET /redirects", staff, s.redirectsPage},
		{"POST /redirects", staffUpload, s.startRedirects},
		{"GET /redirects/{id}", staff, s.jobPage(redirectsJob, s.showRedirects)},
		{"GET /redirects/{id}/report.html", staff, s.downloadRedirectsHTML},
		{"GET /redirects/{id}/report.xlsx", staff, s.downloadRedirectsWorkbook},
		{"GET /redirects/{id}/suggestions.xlsx", staff, s.downloadSuggestions},

		{"GET /coverage", staff, s.coveragePage},
		{"POST /coverage", staffUpload, s.startCoverage},
		{"GET /coverage/{id}", staff, s.jobPage(coverageJob, s.showCoverage)},
		{"GET /coverage/{id}/report.html", staff, s.downloadCoverageHTML},
		{"GET /coverage/{id}/report.xlsx", staff, s.downloadCoverageWorkbook},
	}
}
