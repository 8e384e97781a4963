package api

import (
	"context"
	"encoding/json"
	"time"
)

// Surveys reads and changes the survey's own record.
type Surveys interface {
	Survey(ctx context.Context) (Survey, error)
	UpdateSurvey(ctx context.Context, patch SurveyPatch) (Survey, error)
}

// Catalog is a set of surveys: a folder of them, or a server.
type Catalog interface {
	// Surveys lists them, newest first.
	Surveys(ctx context.Context) ([]Survey, error)
	CreateSurvey(ctx context.Context, req NewSurvey) (Survey, error)
	// Backend returns the backend of one survey. The catalog owns it.
	Backend(ctx context.Context, id string) (Backend, error)
}

// Platform names a survey platform.
type Platform string

// The platforms.
const (
	Decipher  Platform = "decipher"
	ConfirmIt Platform = "confirmit"
	Qualtrics Platform = "qualtrics"
	Alchemer  Platform = "alchemer"
)

// Survey describes a survey. A revision is 0 when there is none yet.
type Survey struct {
	ID                    string    `json:"id"`
	Name                  string    `json:"name"`
	Platform              Platform  `json:"platform"`
	IntegrationID         Nullable  `json:"integration_id"`
	UpstreamSurveyID      Nullable  `json:"upstream_survey_id"`
	PreviewURL            Nullable  `json:"preview_url"`
	ContentRevision       int       `json:"content_revision"`
	ContentSHA256         string    `json:"content_sha256,omitempty"`
	QuestionnaireRevision int       `json:"questionnaire_revision"`
	CreatedAt             time.Time `json:"created_at"`
	UpdatedAt             time.Time `json:"updated_at"`
}

// Linked reports whether the survey is tied to a project on its platform.
func (s Survey) Linked() bool { return s.IntegrationID != "" && s.UpstreamSurveyID != "" }

// Pushes reports whether a Save goes to the platform first.
func (s Survey) Pushes() bool { return s.Linked() && s.Platform == Decipher }

// UnmarshalJSON also reads external_survey_id, which some servers send in
// place of upstream_survey_id.
func (s *Survey) UnmarshalJSON(data []byte) error {
	type plain Survey
	wire := struct {
		*plain
		ExternalSurveyID Nullable `json:"external_survey_id"`
	}{plain: (*plain)(s)}
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	if s.UpstreamSurveyID == "" {
		s.UpstreamSurveyID = wire.ExternalSurveyID
	}
	return nil
}

// NewSurvey asks for a survey to be created.
type NewSurvey struct {
	Name     string   `json:"name"`
	Platform Platform `json:"platform"`
	Content  string   `json:"content,omitempty"`
}

// SurveyPatch changes the fields that are set. Setting one to "" clears it.
type SurveyPatch struct {
	Name             Change `json:"name,omitzero"`
	IntegrationID    Change `json:"integration_id,omitzero"`
	UpstreamSurveyID Change `json:"upstream_survey_id,omitzero"`
	PreviewURL       Change `json:"preview_url,omitzero"`
}

// Nullable is a string that is null on the wire when it is empty.
type Nullable string

// MarshalJSON writes null for the empty string.
func (n Nullable) MarshalJSON() ([]byte, error) {
	if n == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(n))
}

// Change is a field of a patch, in which absent and null mean different things.
type Change struct {
	Set   bool
	Value string
}

// To returns the Change that sets a field to value.
func To(value string) Change { return Change{Set: true, Value: value} }

// MarshalJSON writes null for a change that clears its field.
func (c Change) MarshalJSON() ([]byte, error) { return Nullable(c.Value).MarshalJSON() }

// UnmarshalJSON marks the field as set, also for null.
func (c *Change) UnmarshalJSON(data []byte) error {
	*c = Change{Set: true}
	return json.Unmarshal(data, &c.Value)
}
