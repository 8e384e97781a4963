package server

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"canvass/session/api"
	"canvass/survey/audit/pair"
)

func endpoints() []endpoint {
	return slices.Concat(surveyEndpoints(), contentEndpoints(), fileEndpoints(), questionnaireEndpoints(),
		auditEndpoints(), scenarioEndpoints(), chatEndpoints(), runEndpoints())
}

func surveyEndpoints() []endpoint {
	return []endpoint{
		get(api.RouteHealth, "Say that the server is up; needs no key",
			func(*call) (api.Health, error) { return api.Health{OK: true}, nil }),
		list(api.RouteSurveys, "List the surveys, newest first", func(s api.Survey) string { return s.ID },
			func(c *call) ([]api.Survey, error) { return c.catalog.Surveys(c.ctx) }),
		send(api.RouteCreateSurvey, http.StatusCreated, "Create a survey",
			func(c *call, req api.NewSurvey) (api.Survey, error) { return c.catalog.CreateSurvey(c.ctx, req) }, "name", "platform"),
		get(api.RouteSurvey, "Describe a survey",
			func(c *call) (api.Survey, error) { return c.Survey(c.ctx) }),
		send(api.RouteUpdateSurvey, http.StatusOK, "Rename, link or unlink a survey",
			func(c *call, patch api.SurveyPatch) (api.Survey, error) { return c.UpdateSurvey(c.ctx, patch) }),
		get(api.RoutePreview, "Report the state of the platform's preview",
			func(c *call) (api.Preview, error) { return c.Preview(c.ctx) }),
		send(api.RouteStartPreview, http.StatusOK, "Begin to prepare the platform's preview",
			func(c *call, req api.PreviewRequest) (api.Preview, error) { return c.StartPreview(c.ctx, req.Force) }),
	}
}

func contentEndpoints() []endpoint {
	return []endpoint{
		{route: api.RouteTip, summary: "Read the tip", status: http.StatusOK, out: jsonBody[api.Content](), serve: serveTip},
		send(api.RouteSave, http.StatusOK, "Save a new tip, pushing it first if the survey is linked",
			func(c *call, req api.SaveRequest) (api.Saved, error) { return c.Save(c.ctx, req) }, "content", "base_revision"),
		plain(api.RoutePull, http.StatusOK, "Make the platform's program the tip",
			func(c *call) (api.Content, error) { return sendable(c.Pull(c.ctx)) }),
		list(api.RouteRevisions, "List the revisions, newest first", func(r api.Revision) string { return strconv.Itoa(r.Number) },
			func(c *call) ([]api.Revision, error) { return c.Revisions(c.ctx) }),
		get(api.RouteRevision, "Read a revision",
			func(c *call) (api.Content, error) { return sendable(c.Revision(c.ctx, c.number("revision"))) }),
	}
}

// serveTip sends no text to a client that names the tip's ETag in If-None-Match.
func serveTip(c *call) error {
	tip, err := sendable(c.Tip(c.ctx))
	if err != nil {
		return err
	}
	tag := fmt.Sprintf(`"%d-%s"`, tip.Number, tip.SHA256)
	c.answer.Header().Set("ETag", tag)
	if strings.Contains(c.request.Header.Get("If-None-Match"), tag) {
		c.answer.WriteHeader(http.StatusNotModified)
		return nil
	}
	return c.reply(http.StatusOK, tip)
}

// sendable refuses text that JSON would alter, and a Save would then damage.
func sendable(c api.Content, err error) (api.Content, error) {
	if err == nil && !utf8.ValidString(c.Text) {
		err = api.Errorf(api.Internal, "revision %d has bytes that are text in no known encoding; mend the file on the server", c.Number)
	}
	return c, err
}

func questionnaireEndpoints() []endpoint {
	return []endpoint{
		get(api.RouteQuestionnaire, "Describe the questionnaire's newest revision",
			func(c *call) (api.Questionnaire, error) { return c.Questionnaire(c.ctx) }),
		send(api.RouteSetQuestionnaire, http.StatusOK, "Make a ready file the questionnaire",
			func(c *call, req api.QuestionnaireRequest) (api.Questionnaire, error) {
				return c.SetQuestionnaire(c.ctx, req.FileID)
			}, "file_id"),
		list(api.RouteQuestionnaireRevisions, "List the questionnaire's revisions, newest first",
			func(q api.Questionnaire) string { return strconv.Itoa(q.Revision) },
			func(c *call) ([]api.Questionnaire, error) { return c.QuestionnaireRevisions(c.ctx) }),
		download(api.RouteQuestionnaireContent, "Read the bytes that a revision was made from",
			func(c *call) (string, []byte, error) {
				data, err := c.QuestionnaireContent(c.ctx, c.number("revision"))
				return bytesType, data, err
			}),
	}
}

func auditEndpoints() []endpoint {
	return []endpoint{
		send(api.RouteStartAudit, http.StatusAccepted, "Start an audit",
			func(c *call, req api.AuditRequest) (api.StartedAudit, error) {
				started, err := c.StartAudit(c.ctx, req)
				started.Run = c.located(api.AuditRun, started.Run)
				return started, err
			}),
		get(api.RouteCorrections, "Read the corrections to the pairing of questions", func(c *call) (api.Pairing, error) {
			corrections, err := c.Corrections(c.ctx)
			return api.Pairing{Corrections: append(pair.Corrections{}, corrections...)}, err
		}),
		send(api.RouteSetCorrections, http.StatusNoContent, "Replace the corrections",
			func(c *call, p api.Pairing) (none, error) { return none{}, c.SetCorrections(c.ctx, p.Corrections) }),
		list(api.RouteAudits, "List the audits, newest first", func(a api.Audit) string { return a.ID },
			func(c *call) ([]api.Audit, error) { return c.Audits(c.ctx) }),
		get(api.RouteAudit, "Describe an audit, with what it left unchecked",
			func(c *call) (api.Audit, error) { return c.Audit(c.ctx, c.path("audit")) }),
		list(api.RouteFindings, "List an audit's findings", func(f api.Finding) string { return f.ID },
			func(c *call) ([]api.Finding, error) { return c.Findings(c.ctx, c.path("audit")) }),
		send(api.RouteUpdateFinding, http.StatusOK, "Set a finding's status or note",
			func(c *call, update api.FindingUpdate) (api.Finding, error) {
				updated, err := c.UpdateFindings(c.ctx, c.path("audit"), []api.FindingChange{{ID: c.path("finding"), FindingUpdate: update}})
				if err != nil {
					return api.Finding{}, err
				}
				return updated[0], nil
			}),
	}
}
