package report

// Conclusion says in a sentence or two whether a target needs action.
type Conclusion struct {
	Level ConclusionLevel `json:"level"`
	Text  string          `json:"text"`
}

// ConclusionLevel is how much a target needs action.
type ConclusionLevel string

// The levels of a conclusion. A target has the first that holds.
const (
	// ConclusionCritical means that an engine loses the whole site, or over half of its URLs.
	ConclusionCritical ConclusionLevel = "critical"
	// ConclusionUnknown means that this tool could not read enough to tell, as when the server refuses it.
	ConclusionUnknown ConclusionLevel = "unknown"
	// ConclusionAttention means that there is some other error or warning.
	ConclusionAttention ConclusionLevel = "attention"
	// ConclusionOK means that there is no error and no warning.
	ConclusionOK ConclusionLevel = "ok"
)
