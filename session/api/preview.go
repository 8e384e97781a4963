package api

import "context"

// Previews gives the link at which a respondent can test the survey.
type Previews interface {
	// Preview reports the state and has no side effect.
	Preview(ctx context.Context) (Preview, error)
	// StartPreview begins to prepare one. With force it does so even if one is ready.
	StartPreview(ctx context.Context, force bool) (Preview, error)
}

// PreviewStatus is how far a preview is.
type PreviewStatus string

// The states of a preview.
const (
	PreviewReady       PreviewStatus = "ready"
	PreviewPreparing   PreviewStatus = "preparing"
	PreviewBlocked     PreviewStatus = "blocked"     // the user can mend the cause
	PreviewUnsupported PreviewStatus = "unsupported" // the platform has none
)

// Preview is the state of the upstream preview.
type Preview struct {
	Status          PreviewStatus `json:"status"`
	URL             Nullable      `json:"url"` // set when ready
	Reason          Nullable      `json:"reason"`
	ContentRevision int           `json:"content_revision"`
	// Live says that the URL leads to a survey in the field, which records real responses.
	Live bool `json:"live,omitempty"`
}
