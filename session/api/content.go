package api

import (
	"context"
	"time"
)

// Contents holds the program's revisions.
type Contents interface {
	// Tip returns the last saved revision, or NotFound if there is none.
	Tip(ctx context.Context) (Content, error)
	// Save adds a revision on top of the tip, or fails with RevisionConflict if
	// the request was based on another. Text equal to the tip adds none.
	Save(ctx context.Context, req SaveRequest) (Saved, error)
	// Revisions lists them newest first, without their text.
	Revisions(ctx context.Context) ([]Revision, error)
	Revision(ctx context.Context, n int) (Content, error)
}

// Revision describes one saved state of the program. It never changes.
type Revision struct {
	Number    int       `json:"revision"` // from 1
	SHA256    string    `json:"sha256"`   // of the text as UTF-8
	Message   string    `json:"message"`
	CreatedAt time.Time `json:"created_at"`
}

// Content is a revision with its text, line endings and all.
type Content struct {
	Revision
	Text string `json:"content"`
}

// SaveRequest asks for a new tip.
type SaveRequest struct {
	Text         string `json:"content"`
	BaseRevision int    `json:"base_revision"`
	// BaseSHA256 names the base by its text. When it is set it decides in place
	// of BaseRevision, since a file on disk can change without being numbered.
	BaseSHA256 string `json:"base_sha256,omitempty"`
	Message    string `json:"message,omitempty"`
}

// Saved is the tip after a Save.
type Saved struct {
	Content
	Pushed bool `json:"pushed"` // the survey's platform took it too
	// Notice is something that the user should be told, such as that a linked
	// platform was not updated.
	Notice string `json:"notice,omitempty"`
}
