package store

import (
	"context"
	"slices"

	"canvass/session/api"
)

// QuestionnairesName is the document that holds the revisions, oldest first. Each one's bytes are a blob.
const QuestionnairesName = "questionnaires.json"

// Questionnaires lists the questionnaire's revisions, newest first.
func (s *Store) Questionnaires() ([]api.Questionnaire, error) {
	revisions, err := Load[[]api.Questionnaire](s.docs, QuestionnairesName)
	slices.Reverse(revisions)
	return revisions, err
}

// Questionnaire returns the newest revision, or NotFound.
func (s *Store) Questionnaire() (api.Questionnaire, error) {
	revisions, err := s.Questionnaires()
	if err != nil {
		return api.Questionnaire{}, err
	}
	if len(revisions) == 0 {
		return api.Questionnaire{}, api.Errorf(api.NotFound, "the survey has no questionnaire")
	}
	return revisions[0], nil
}

// SetQuestionnaire adds a revision that keeps data, the bytes of the file,
// unless the newest one has that file and those bytes.
func (s *Store) SetQuestionnaire(ctx context.Context, file api.File, data []byte) (api.Questionnaire, error) {
	q := api.Questionnaire{Revision: 1, FileID: file.ID, FileName: file.Name, SHA256: api.Digest(data), CreatedAt: Now()}
	err := Update(ctx, s.docs, QuestionnairesName, func(revisions *[]api.Questionnaire) error {
		if err := s.keep(q.SHA256, data); err != nil {
			return err
		}
		if n := len(*revisions); n > 0 {
			last := (*revisions)[n-1]
			if last.FileID == q.FileID && last.SHA256 == q.SHA256 {
				q = last
				return nil
			}
			q.Revision = last.Revision + 1
		}
		*revisions = append(*revisions, q)
		return nil
	})
	return q, err
}

// QuestionnaireContent returns a revision and the bytes that it was made from.
func (s *Store) QuestionnaireContent(revision int) (api.Questionnaire, []byte, error) {
	revisions, err := s.Questionnaires()
	if err != nil {
		return api.Questionnaire{}, nil, err
	}
	for _, q := range revisions {
		if q.Revision == revision {
			data, err := s.blob(q.SHA256)
			return q, data, err
		}
	}
	return api.Questionnaire{}, nil, api.Errorf(api.NotFound, "the questionnaire has no revision %d", revision)
}
