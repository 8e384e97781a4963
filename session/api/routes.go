package api

import (
	"net/netip"
	"net/url"
	"strings"

	"canvass/session/api/uimessage"
	"canvass/survey/audit/pair"
)

// Route is a method and a path, as net/http's ServeMux takes them.
type Route string

// SurveysPath is the path that every route but RouteHealth is under.
const SurveysPath = "/v1/surveys"

const ofSurvey = SurveysPath + "/{survey}"

// The routes. Those of a run are made by RunKind's methods.
const (
	RouteHealth       Route = "GET /health"
	RouteSurveys      Route = "GET " + SurveysPath
	RouteCreateSurvey Route = "POST " + SurveysPath
	RouteSurvey       Route = "GET " + ofSurvey
	RouteUpdateSurvey Route = "PATCH " + ofSurvey

	RouteTip       Route = "GET " + ofSurvey + "/content"
	RouteSave      Route = "PUT " + ofSurvey + "/content"
	RoutePull      Route = "POST " + ofSurvey + "/content/pull"
	RouteRevisions Route = "GET " + ofSurvey + "/content/revisions"
	RouteRevision  Route = "GET " + ofSurvey + "/content/revisions/{revision}"

	RouteFiles        Route = "GET " + ofSurvey + "/files"
	RouteAddFile      Route = "POST " + ofSurvey + "/files"
	RouteFile         Route = "GET " + ofSurvey + "/files/{file}"
	RouteMoveFile     Route = "PATCH " + ofSurvey + "/files/{file}"
	RouteRemoveFile   Route = "DELETE " + ofSurvey + "/files/{file}"
	RouteFileContent  Route = "GET " + ofSurvey + "/files/{file}/content"
	RouteFileVersions Route = "GET " + ofSurvey + "/files/{file}/versions"
	RouteRestoreFile  Route = "POST " + ofSurvey + "/files/{file}/versions/{version}/restore"

	RouteQuestionnaire          Route = "GET " + ofSurvey + "/questionnaire"
	RouteSetQuestionnaire       Route = "PUT " + ofSurvey + "/questionnaire"
	RouteQuestionnaireRevisions Route = "GET " + ofSurvey + "/questionnaire/revisions"
	RouteQuestionnaireContent   Route = "GET " + ofSurvey + "/questionnaire/revisions/{revision}/content"

	RouteCorrections    Route = "GET " + ofSurvey + "/pairing"
	RouteSetCorrections Route = "PUT " + ofSurvey + "/pairing"
	RouteStartAudit     Route = "POST " + ofSurvey + "/audits"
	RouteAudits         Route = "GET " + ofSurvey + "/audits"
	RouteAudit          Route = "GET " + ofSurvey + "/audits/{audit}"
	RouteFindings       Route = "GET " + ofSurvey + "/audits/{audit}/findings"
	RouteUpdateFinding  Route = "PATCH " + ofSurvey + "/audits/{audit}/findings/{finding}"

	RouteModel              Route = "GET " + ofSurvey + "/model"
	RouteConversations      Route = "GET " + ofSurvey + "/conversations"
	RouteCreateConversation Route = "POST " + ofSurvey + "/conversations"
	RouteMessages           Route = "GET " + ofSurvey + "/conversations/{conversation}/messages"
	RoutePutMessages        Route = "PUT " + ofSurvey + "/conversations/{conversation}/messages"
	RouteChat               Route = "POST " + ofSurvey + "/chat"

	RoutePreview      Route = "GET " + ofSurvey + "/preview"
	RouteStartPreview Route = "POST " + ofSurvey + "/preview"
)

// Route returns the route that gives a run's state.
func (k RunKind) Route() Route { return Route("GET " + k.path()) }

// StreamRoute returns the route that streams a run's chunks.
func (k RunKind) StreamRoute() Route { return Route("GET " + k.path() + "/stream") }

// CancelRoute returns the route that stops a run.
func (k RunKind) CancelRoute() Route { return Route("POST " + k.path() + "/cancel") }

func (k RunKind) path() string { return ofSurvey + "/" + string(k) + "/runs/{run}" }

// Split returns the route's method and its path with wildcards.
func (r Route) Split() (method, path string) {
	method, path, _ = strings.Cut(string(r), " ")
	return method, path
}

// Path returns the route's path with values, escaped, in place of its wildcards.
func (r Route) Path(values ...string) string {
	_, path := r.Split()
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if strings.HasPrefix(segment, "{") && len(values) > 0 {
			segments[i], values = url.PathEscape(values[0]), values[1:]
		}
	}
	return strings.Join(segments, "/")
}

// The sizes of a Page.
const (
	DefaultPageSize = 100
	MaxPageSize     = 500
)

// Page is part of a list.
type Page[T any] struct {
	Data       []T      `json:"data"`
	NextCursor Nullable `json:"next_cursor"`
}

// The bodies that stand for plain arguments of the interfaces.
type (
	// ErrorBody is the answer to a request that failed.
	ErrorBody struct {
		Error Error `json:"error"`
	}
	// Health is the answer of RouteHealth.
	Health struct {
		OK bool `json:"ok"`
	}
	// MoveRequest is the body of RouteMoveFile.
	MoveRequest struct {
		Hosting Hosting `json:"hosting"`
	}
	// QuestionnaireRequest is the body of RouteSetQuestionnaire.
	QuestionnaireRequest struct {
		FileID string `json:"file_id"`
	}
	// MessagesRequest is the body of RoutePutMessages.
	MessagesRequest struct {
		Messages []uimessage.Message `json:"messages"`
	}
	// Pairing is the body of RouteCorrections and RouteSetCorrections.
	Pairing struct {
		Corrections pair.Corrections `json:"corrections"`
	}
	// PreviewRequest is the body of RouteStartPreview.
	PreviewRequest struct {
		Force bool `json:"force,omitempty"`
	}
)

// IsLoopback reports whether a URL's host name means this machine, which is the
// only one that credentials may reach over plain HTTP.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return err == nil && addr.IsLoopback() || strings.EqualFold(host, "localhost")
}
