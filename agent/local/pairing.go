package local

import (
	"context"

	"canvass/session/store"
	"canvass/survey/audit/pair"
)

const correctionsDoc = "pairing.json"

// Corrections returns the pairings that the user has corrected.
func (b *Backend) Corrections(context.Context) (pair.Corrections, error) {
	return store.Load[pair.Corrections](b.store.Docs(), correctionsDoc)
}

// SetCorrections replaces the pairings that the user has corrected.
func (b *Backend) SetCorrections(ctx context.Context, corrections pair.Corrections) error {
	return store.Update(ctx, b.store.Docs(), correctionsDoc, func(stored *pair.Corrections) error {
		*stored = corrections
		return nil
	})
}
