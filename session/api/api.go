// Package api is the contract between a client and a backend: the wire types
// of the /v1 API and one small interface for each group of its routes.
//
// A Backend serves one survey. The embedded backend and the HTTP client both
// implement it and fail with the same *Error values, so a client need not know
// which one it has. Every method is safe for concurrent use.
package api

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"unsafe"
)

// Backend owns one survey's tips, files, conversations and runs.
type Backend interface {
	Surveys
	Contents
	Files
	Questionnaires
	Runs
	Audits
	Scenarios
	Pairings
	Chats
	Previews
	Upstream
	Watcher
}

// Watcher tells a client when to look at the survey again.
type Watcher interface {
	// Watch calls changed whenever the tip, the questionnaire or an audit may
	// have been changed by someone else. It returns when ctx ends.
	Watch(ctx context.Context, changed func()) error
}

// The limits on what a backend takes, in bytes.
const (
	MaxContentSize = 32 << 20
	MaxFileSize    = 50 << 20
	MaxJSONSize    = 80 << 20
)

// Digest returns the SHA-256 of data as the sha256 fields carry it.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// DigestText is Digest for a program's text, which is too large to copy for it.
func DigestText(text string) string {
	return Digest(unsafe.Slice(unsafe.StringData(text), len(text))) //nolint:gosec // the bytes are only read
}
