package api

import (
	"errors"
	"fmt"
	"net/http"
)

// Code says why a request failed.
type Code string

// The codes. A server may send others.
const (
	InvalidRequest     Code = "invalid_request"
	Unauthorized       Code = "unauthorized"
	Forbidden          Code = "forbidden"
	NotFound           Code = "not_found"
	RevisionConflict   Code = "revision_conflict"
	ConversationBusy   Code = "conversation_busy"
	NameTaken          Code = "name_taken"
	FileNotReady       Code = "file_not_ready"
	FileInUse          Code = "file_in_use"
	NoContent          Code = "no_content"
	NoQuestionnaire    Code = "no_questionnaire"
	PreviewNotReady    Code = "preview_not_ready"
	NotLinked          Code = "not_linked"
	PayloadTooLarge    Code = "payload_too_large"
	RateLimited        Code = "rate_limited"
	Internal           Code = "internal"
	ModelNotConfigured Code = "model_not_configured"
	UpstreamPushFailed Code = "upstream_push_failed"

	// Offline is never sent. The HTTP client gives it when no answer came, so
	// the request may or may not have taken effect.
	Offline Code = "offline"
)

// Status returns the HTTP status that goes with the code.
func (c Code) Status() int {
	switch c {
	case InvalidRequest:
		return http.StatusBadRequest
	case Unauthorized:
		return http.StatusUnauthorized
	case Forbidden:
		return http.StatusForbidden
	case NotFound:
		return http.StatusNotFound
	case RevisionConflict, ConversationBusy, NameTaken, FileNotReady, FileInUse,
		NoContent, NoQuestionnaire, PreviewNotReady, NotLinked:
		return http.StatusConflict
	case PayloadTooLarge:
		return http.StatusRequestEntityTooLarge
	case RateLimited:
		return http.StatusTooManyRequests
	case UpstreamPushFailed:
		return http.StatusBadGateway
	case ModelNotConfigured, Offline:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// Error is a refusal that a caller can act on. Its Message is for the user.
type Error struct {
	Code    Code    `json:"code"`
	Message string  `json:"message"`
	Details Details `json:"details,omitzero"`
}

// Details holds what some codes add to an Error.
type Details struct {
	Field           string `json:"field,omitempty"`            // InvalidRequest
	CurrentRevision int    `json:"current_revision,omitempty"` // RevisionConflict

	// UpstreamPushFailed.
	Platform       Platform        `json:"platform,omitempty"`
	UpstreamStatus int             `json:"upstream_status,omitempty"`
	Errors         []PlatformError `json:"errors,omitempty"`
}

// PlatformError is one of a platform's reasons for refusing a program.
type PlatformError struct {
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`   // 1-based
	Column  int    `json:"column,omitempty"` // 1-based
	Label   string `json:"label,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an Error with a formatted message.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalidf returns an InvalidRequest that names the field at fault.
func Invalidf(field, format string, args ...any) *Error {
	e := Errorf(InvalidRequest, format, args...)
	e.Details.Field = field
	return e
}

// AsError returns err as it goes on the wire: with the code and details of the
// Error in its chain, else as Internal. It returns nil for nil.
func AsError(err error) *Error {
	if err == nil {
		return nil
	}
	wire := &Error{Code: Internal, Message: err.Error()}
	if e, ok := errors.AsType[*Error](err); ok {
		wire.Code, wire.Details = e.Code, e.Details
	}
	return wire
}

// HasCode reports whether err is or wraps an Error with the code.
func HasCode(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}
