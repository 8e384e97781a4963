package local_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/audit/pair"
	"canvass/survey/scenario"
)

func TestContractSurveys(t *testing.T) {
	eachBackend(t, func(c contract) {
		empty := c.create(api.NewSurvey{Name: "../../Second wave", Platform: api.ConfirmIt})
		s, err := empty.Survey(c.ctx)
		c.expect(err == nil && s.ContentRevision == 0 && s.Platform == api.ConfirmIt && !s.Linked() && api.IsUUID(s.ID), s, err)
		c.refused(api.NotFound)(empty.Tip(c.ctx))
		c.refused(api.NoContent)(empty.StartAudit(c.ctx, api.AuditRequest{}))
		saved, err := empty.Save(c.ctx, api.SaveRequest{Text: "first"})
		c.expect(err == nil && saved.Number == 1, saved, err)

		s, err = empty.UpdateSurvey(c.ctx, api.SurveyPatch{Name: api.To("Wave 2"), PreviewURL: api.To("https://survey.test/w2")})
		c.expect(err == nil && s.Name == "Wave 2", s, err)
		preview, err := empty.StartPreview(c.ctx, false)
		c.expect(err == nil && preview.Status == api.PreviewReady && preview.URL == s.PreviewURL, preview, err)
		s, err = empty.UpdateSurvey(c.ctx, api.SurveyPatch{PreviewURL: api.To("")})
		c.expect(err == nil && s.Name == "Wave 2" && s.PreviewURL == "", s, err)
		preview, err = empty.Preview(c.ctx)
		c.expect(err == nil && preview.Status == api.PreviewBlocked, preview, err)
		c.refused(api.NotLinked)(empty.Pull(c.ctx))

		all, err := c.catalog.Surveys(c.ctx)
		c.expect(err == nil && len(all) == 2 && !all[0].CreatedAt.Before(all[1].CreatedAt), all, err)
		c.refused(api.InvalidRequest)(c.catalog.CreateSurvey(c.ctx, api.NewSurvey{Name: "x", Platform: "paper"}))
	})
}

func TestContractContent(t *testing.T) {
	eachBackend(t, func(c contract) {
		const text = "\ufeff<a>é\x00</a>\r\n\u2028\r"
		saved, err := c.Save(c.ctx, api.SaveRequest{Text: text, BaseRevision: 1, Message: "second"})
		c.expect(err == nil && saved.Number == 2 && saved.SHA256 == api.DigestText(text) && !saved.Pushed, saved, err)
		tip, err := c.Tip(c.ctx)
		c.expect(err == nil && tip == saved.Content, tip, err)
		again, err := c.Save(c.ctx, api.SaveRequest{Text: text, BaseRevision: 2})
		c.expect(err == nil && again.Content == tip, again, err)

		_, err = c.Save(c.ctx, api.SaveRequest{Text: "stale", BaseRevision: 1})
		c.expect(api.HasCode(err, api.RevisionConflict) && api.AsError(err).Details.CurrentRevision == 2, err)
		revisions, err := c.Revisions(c.ctx)
		c.expect(err == nil && len(revisions) == 2 && revisions[0].Message == "second", revisions, err)
		first, err := c.Revision(c.ctx, 1)
		c.expect(err == nil && first.Text == studyFile(c.t, "faulty.xml"), first.Revision, err)
		c.refused(api.NotFound)(c.Revision(c.ctx, 3))
	})
}

func TestContractOneOfManySavesWins(t *testing.T) {
	eachBackend(t, func(c contract) {
		errs := make([]error, 8)
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() { _, errs[i] = c.Save(c.ctx, api.SaveRequest{Text: strings.Repeat("x", i+1), BaseRevision: 1}) })
		}
		wg.Wait()
		tip, err := c.Tip(c.ctx)
		c.ok(err)
		for i, err := range errs {
			c.expect(i+1 == len(tip.Text) && err == nil || api.HasCode(err, api.RevisionConflict), i, err)
		}
	})
}

func TestContractFilesAndQuestionnaire(t *testing.T) {
	eachBackend(t, func(c contract) {
		upload := api.Upload{Name: `brief "é".txt`, Data: []byte("one"), Visibility: api.Public}
		file, err := c.AddFile(c.ctx, upload)
		c.expect(err == nil && file.Name == upload.Name && file.Kind == api.TextFile && file.Status == api.FileReady && file.Visibility == api.Public, file, err)
		c.refused(api.NameTaken)(c.AddFile(c.ctx, upload))
		c.refused(api.InvalidRequest)(c.AddFile(c.ctx, api.Upload{Name: "../out.txt"}))
		c.refused(api.Forbidden)(c.AddFile(c.ctx, api.Upload{Name: "survey.xml", Overwrite: true}))
		c.refused(api.NotLinked)(c.MoveFile(c.ctx, file.ID, api.OnPlatform))
		c.refused(api.NotFound)(c.create(api.NewSurvey{Name: "Other", Platform: api.Decipher}).File(c.ctx, file.ID))

		c.refused(api.NotFound)(c.Questionnaire(c.ctx))
		for range 2 {
			q, err := c.SetQuestionnaire(c.ctx, file.ID)
			c.expect(err == nil && q.Revision == 1 && q.FileName == file.Name, q, err)
		}
		c.refused(api.FileInUse)(nil, c.RemoveFile(c.ctx, file.ID))

		upload.Data, upload.Overwrite = []byte("two"), true
		second, err := c.AddFile(c.ctx, upload)
		c.expect(err == nil && second.ID == file.ID && second.SHA256 == api.Digest(upload.Data), second, err)
		q, err := c.SetQuestionnaire(c.ctx, file.ID)
		c.expect(err == nil && q.Revision == 2, q, err)
		old, err := c.QuestionnaireContent(c.ctx, 1)
		c.expect(string(old) == "one", old, err)

		_, err = c.RestoreFile(c.ctx, file.ID, 1)
		c.ok(err)
		data, err := c.FileContent(c.ctx, file.ID)
		versions, _ := c.FileVersions(c.ctx, file.ID)
		c.expect(string(data) == "one" && len(versions) == 3 && versions[0].Version == 3, data, versions, err)

		q, err = c.UploadQuestionnaire(c.ctx, file.Name, []byte(studyFile(c.t, "questionnaire.md")))
		c.expect(err == nil && q.FileName == `brief "é" (2).txt`, q, err)
		c.ok(c.RemoveFile(c.ctx, file.ID))
		files, _ := c.Files(c.ctx)
		revisions, _ := c.QuestionnaireRevisions(c.ctx)
		c.expect(len(files) == 1 && len(revisions) == 3 && revisions[0] == q, files, revisions)
	})
}

func TestContractAudit(t *testing.T) {
	eachBackend(t, func(c contract) {
		c.refused(api.NoQuestionnaire)(c.StartAudit(c.ctx, api.AuditRequest{}))
		c.setQuestionnaire()
		started, err := c.StartAudit(c.ctx, api.AuditRequest{})
		c.ok(err)

		// The first finding is dismissed as it arrives, whether or not the run has ended.
		var streamed []string
		note := "as agreed"
		run, err := api.Await(c.ctx, c, api.AuditRun, started.WorkflowID, func(chunk api.Chunk) error {
			var found api.IssueChunk
			c.ok(chunk.Decode(&found))
			c.expect(chunk.Seq == len(streamed) && chunk.Type == api.AuditIssue, chunk)
			if streamed = append(streamed, found.Issue.ID); len(streamed) > 1 {
				return nil
			}
			change := api.FindingChange{ID: found.Issue.ID, FindingUpdate: api.FindingUpdate{Status: api.Dismissed, Note: &note, Actor: "me"}}
			_, err := c.UpdateFindings(c.ctx, started.AuditID, []api.FindingChange{change})
			return err
		})
		c.expect(err == nil && run.Status == api.Completed && len(streamed) > 2, run, err, streamed)

		var replayed []api.Chunk
		c.ok(c.StreamRun(c.ctx, api.AuditRun, run.WorkflowID, 2, func(chunk api.Chunk) error { replayed = append(replayed, chunk); return nil }))
		c.expect(len(replayed) == len(streamed)-1 && replayed[0].Seq == 2 && replayed[len(replayed)-1].Type == api.RunFinished, replayed)
		run, err = c.CancelRun(c.ctx, api.AuditRun, run.WorkflowID)
		c.expect(err == nil && run.Status == api.Completed, run, err)
		c.refused(api.NotFound)(c.Run(c.ctx, api.TestRun, run.WorkflowID))
		c.refused(api.NotFound)(c.UpdateFindings(c.ctx, started.AuditID, []api.FindingChange{{ID: "none"}}))
		c.refused(api.InvalidRequest)(c.UpdateFindings(c.ctx, started.AuditID, []api.FindingChange{{ID: streamed[0], FindingUpdate: api.FindingUpdate{Status: "done"}}}))

		audit, findings, err := api.RunAudit(c.ctx, c, api.AuditRequest{})
		i := slices.IndexFunc(findings, func(f api.Finding) bool { return f.Status != api.Open })
		c.expect(err == nil && i >= 0 && findings[i].ID == streamed[0] && findings[i].Note == note && findings[i].DecidedBy == "me", findings, err)
		c.expect(audit.ContentRevision == 1 && audit.QuestionnaireRevision == 1 && audit.Coverage.Questions > 0, audit)

		clean := studyFile(c.t, "clean.xml")
		_, findings, err = api.RunAudit(c.ctx, c, api.AuditRequest{Draft: &clean})
		c.expect(err == nil && len(findings) < len(streamed), findings, err)
		audits, err := c.Audits(c.ctx)
		c.expect(err == nil && len(audits) == 2 && audits[0].ID == audit.ID, audits, err)

		c.ok(c.SetCorrections(c.ctx, pair.Corrections{{Label: "Q1", Program: "Q2"}}))
		corrections, err := c.Corrections(c.ctx)
		c.expect(err == nil && len(corrections) == 1 && corrections[0].Program == "Q2", corrections, err)
	})
}

func userSays(text string) uimessage.Message {
	return uimessage.Message{ID: uuid.NewString(), Role: uimessage.User, Parts: []uimessage.Part{{Type: uimessage.TextPart, Text: text}}}
}

func TestContractChat(t *testing.T) {
	eachBackend(t, func(c contract) {
		conversation, err := c.CreateConversation(c.ctx, api.NewConversation{})
		c.ok(err)
		ignore := func(uimessage.Chunk) error { return nil }
		req := api.ChatRequest{ConversationID: conversation.ID, Messages: []uimessage.Message{userSays("hello")}}
		c.refused(api.NotFound)(nil, c.Chat(c.ctx, api.ChatRequest{ConversationID: uuid.NewString(), Messages: req.Messages}, ignore))
		c.refused(api.InvalidRequest)(nil, c.Chat(c.ctx, api.ChatRequest{ConversationID: conversation.ID, Messages: []uimessage.Message{}}, ignore))

		// While one answer streams, a second is refused; when the client leaves, the first is stored.
		hold := make(chan struct{})
		defer close(hold)
		c.model.Add(modeltest.Reply{Text: "so far", Hold: hold})
		ctx, leave := context.WithCancel(c.ctx)
		defer leave()
		_ = c.Chat(ctx, req, func(chunk uimessage.Chunk) error {
			if strings.HasSuffix(chunk.Delta, "r") {
				c.refused(api.ConversationBusy)(nil, c.Chat(c.ctx, req, ignore))
				leave()
			}
			return nil
		})
		for stored := []uimessage.Message(nil); len(stored) != 2 || stored[1].Text() != "so far"; {
			stored, err = c.Messages(c.ctx, conversation.ID)
			c.ok(err)
		}

		many := make([]uimessage.Message, api.MaxPageSize+1)
		for i := range many {
			many[i] = userSays("more")
		}
		other, err := c.CreateConversation(c.ctx, api.NewConversation{Title: "Long"})
		c.ok(err)
		c.ok(c.PutMessages(c.ctx, other.ID, many))
		stored, err := c.Messages(c.ctx, other.ID)
		c.expect(err == nil && len(stored) == len(many) && stored[api.MaxPageSize].ID == many[api.MaxPageSize].ID, len(stored), err)
		conversations, _ := c.Conversations(c.ctx)
		named, err := c.Model(c.ctx)
		c.expect(len(conversations) == 2 && err == nil && named.Name != "", conversations, named, err)
	})
}

// ended waits for a run that has just been started, and returns it with its chunks' types.
func (c contract) ended(kind api.RunKind) func(api.Run, error) (api.Run, map[string]int) {
	return func(run api.Run, err error) (api.Run, map[string]int) {
		c.t.Helper()
		c.ok(err)
		types := map[string]int{}
		run, err = api.Await(c.ctx, c, kind, run.WorkflowID, func(chunk api.Chunk) error { types[chunk.Type]++; return nil })
		c.expect(err == nil && run.Status == api.Completed, run, err)
		return run, types
	}
}

func TestContractScenariosAndRegressions(t *testing.T) {
	eachBackend(t, func(c contract) {
		c.refused(api.NoQuestionnaire)(c.StartDiscovery(c.ctx, api.DiscoveryRequest{}))
		c.setQuestionnaire()
		_, err := c.Save(c.ctx, api.SaveRequest{Text: studyFile(c.t, "clean.xml"), BaseRevision: 1})
		c.ok(err)
		run, types := c.ended(api.DiscoveryRun)(c.StartDiscovery(c.ctx, api.DiscoveryRequest{}))
		var req api.TestRequest
		c.ok(run.DecodeResult(&req))
		c.expect(len(req.Scenarios) > 1 && types[api.ScenarioFound] == len(req.Scenarios), types)

		req.ScenarioIDs = []string{"unknown"}
		c.refused(api.InvalidRequest)(c.StartTest(c.ctx, req))
		req.ScenarioIDs = nil
		run, types = c.ended(api.TestRun)(c.StartTest(c.ctx, req))
		var results api.TestResults
		c.ok(run.DecodeResult(&results))
		c.expect(len(results.Results) == len(req.Scenarios) && results.Results[0].Outcome == scenario.Passed && types[api.ScenarioObserved] > 0, results, types)

		edges, err := c.Regressions(c.ctx)
		c.expect(err == nil && len(edges) > 1, edges, err)
		c.ok(c.DeleteRegression(c.ctx, edges[len(edges)-1].ID))
		c.refused(api.NotFound)(nil, c.DeleteRegression(c.ctx, edges[len(edges)-1].ID))
		_, types = c.ended(api.RegressionRun)(c.StartRegressions(c.ctx, api.RegressionRequest{}))
		c.expect(types[api.RegressionResult] == len(edges)-1, types, len(edges))
	})
}

func TestContractDecisionInAnOlderAuditCarries(t *testing.T) {
	eachBackend(t, func(c contract) {
		_, err := c.Save(c.ctx, api.SaveRequest{Text: `<survey><text label="Q1"/><text label="Q1"/></survey>`, BaseRevision: 1})
		c.ok(err)
		audit := func() (string, api.Finding) {
			a, findings, err := api.RunAudit(c.ctx, c, api.AuditRequest{QuestionnaireOptional: true})
			c.ok(err)
			return a.ID, findings[0]
		}
		older, f := audit()
		for _, status := range []api.FindingStatus{api.Dismissed, api.Open} {
			audit()
			_, err := c.UpdateFindings(c.ctx, older, []api.FindingChange{{ID: f.ID, FindingUpdate: api.FindingUpdate{Status: status}}})
			c.ok(err)
			for range 3 {
				older, f = audit()
				c.expect(f.Status == status, f)
			}
		}
	})
}

func TestContractAQuestionnaireMayHaveAnyName(t *testing.T) {
	eachBackend(t, func(c contract) {
		for name, want := range map[string]string{
			"f\xfcr.md": "f_r.md", "v2\\final\t.md": "v2_final_.md", strings.Repeat("é", 120) + ".md": strings.Repeat("é", 80) + ".md",
		} {
			q, err := c.UploadQuestionnaire(t.Context(), name, []byte("Q1. Is "+want+" a name?\n1. Yes\n2. No\n"))
			c.expect(err == nil && q.FileName == want, q, err)
		}
	})
}

func TestContractOneQuestionnaireFromManyAtOnce(t *testing.T) {
	eachBackend(t, func(c contract) {
		var uploads sync.WaitGroup
		for range 6 {
			uploads.Go(func() {
				if _, err := api.EnsureFile(t.Context(), c, "q.md", []byte("Q1. Tea?")); err != nil {
					t.Error(err)
				}
			})
		}
		uploads.Wait()
		files, err := c.Files(t.Context())
		c.expect(err == nil && len(files) == 1, files, err)
	})
}
