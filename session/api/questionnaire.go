package api

import (
	"context"
	"time"
)

// Questionnaires holds the revisions of the client's document.
type Questionnaires interface {
	// Questionnaire returns the newest revision, or NotFound if there is none.
	Questionnaire(ctx context.Context) (Questionnaire, error)
	// SetQuestionnaire adds a revision made from a ready file, unless the
	// newest one has that file and those bytes already.
	SetQuestionnaire(ctx context.Context, fileID string) (Questionnaire, error)
	// UploadQuestionnaire adds a document as EnsureFile does, and sets it.
	UploadQuestionnaire(ctx context.Context, name string, data []byte) (Questionnaire, error)
	// QuestionnaireRevisions lists them, newest first.
	QuestionnaireRevisions(ctx context.Context) ([]Questionnaire, error)
	// QuestionnaireContent returns the bytes that a revision was made from.
	QuestionnaireContent(ctx context.Context, revision int) ([]byte, error)
}

// Questionnaire describes one revision of the questionnaire. It never changes.
type Questionnaire struct {
	Revision  int       `json:"revision"` // from 1
	FileID    string    `json:"file_id"`
	FileName  string    `json:"file_name"`
	SHA256    string    `json:"sha256"`
	CreatedAt time.Time `json:"created_at"`
}
