package api

import (
	"context"

	"canvass/survey/audit/pair"
)

// Pairings remembers where the user has overruled the pairing of questions.
// Every later audit of the survey goes by it.
type Pairings interface {
	Corrections(ctx context.Context) (pair.Corrections, error)
	// SetCorrections replaces them all.
	SetCorrections(ctx context.Context, corrections pair.Corrections) error
}
