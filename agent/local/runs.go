package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"sync"
	"time"

	"github.com/google/uuid"

	"canvass/session/api"
)

const (
	runDir = "runs"
	// keptRuns is how many ended runs can still be asked about.
	keptRuns = 200
	// lingerTime is how long an ended run that is not stored stays in memory.
	lingerTime = time.Minute
)

// emitFunc adds a chunk to a run's stream. Fields must encode as a JSON object.
// Several goroutines may call it.
type emitFunc func(chunkType string, fields any)

// job is a run to start.
type job struct {
	kind api.RunKind
	id   string // from newID
	// transient runs are not stored, so a restart forgets them.
	transient bool
	// bulky runs are stored without their chunks and result, which would fill
	// the disk; those can be asked for until lingerTime after the end.
	bulky bool
	// work returns the run's result, which is kept also when it is stopped or fails.
	work func(ctx context.Context, emit emitFunc) (result any, err error)
	// ended, if set, is told how the run ended before any client is.
	ended func(api.RunEnd)
}

// runs holds the runs that are in memory: those under way, and those not stored.
type runs struct {
	mu   sync.Mutex
	live map[string]*run
}

type run struct {
	cancel context.CancelFunc
	done   chan struct{}

	mu      sync.Mutex
	record  runRecord
	grown   chan struct{} // closed, and replaced, when a chunk is added
	broken  error         // a chunk that could not be encoded
	endedAt time.Time
}

// runRecord is a run as it is stored.
type runRecord struct {
	api.Run
	Kind   api.RunKind       `json:"kind"`
	Chunks []json.RawMessage `json:"chunks"`
}

// newID returns a UUID that sorts by time.
func newID() string { return uuid.Must(uuid.NewV7()).String() }

func runName(id string) string { return runDir + "/" + id + ".json" }

// startRun begins work in the background. The work's context ends when the run
// is cancelled or the backend is closed.
func (b *Backend) startRun(j job) (api.Run, error) {
	ctx, cancel := context.WithCancel(b.life)
	started := api.Run{WorkflowID: j.id, Status: api.Running}
	r := &run{cancel: cancel, done: make(chan struct{}), grown: make(chan struct{}), record: runRecord{Run: started, Kind: j.kind}}
	if !j.transient {
		// A run works without its record, which only lets a restart call it failed.
		_ = b.store.Docs().WriteJSON(runName(j.id), r.record)
	}
	b.runs.mu.Lock()
	defer b.runs.mu.Unlock()
	if b.life.Err() != nil {
		cancel()
		return api.Run{}, errClosed()
	}
	if b.runs.live == nil {
		b.runs.live = map[string]*run{}
	}
	maps.DeleteFunc(b.runs.live, func(_ string, r *run) bool { return r.expired() })
	b.runs.live[j.id] = r
	b.workers.Go(func() {
		defer cancel()
		b.execute(ctx, j, r)
	})
	return started, nil
}

func errClosed() *api.Error {
	return api.Errorf(api.Internal, "the backend stopped before the run ended; run it again")
}

func (r *run) expired() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !r.endedAt.IsZero() && time.Since(r.endedAt) > lingerTime
}

func (b *Backend) execute(ctx context.Context, j job, r *run) {
	result, err := guarded(ctx, j, r.emit)
	var encoded json.RawMessage
	if result != nil {
		var encodeErr error
		encoded, encodeErr = json.Marshal(result)
		err = errors.Join(err, encodeErr)
	}
	r.mu.Lock()
	err = errors.Join(err, r.broken)
	r.mu.Unlock()
	end := api.RunEnd{Status: api.Completed}
	switch {
	case b.life.Err() != nil:
		end = api.RunEnd{Status: api.Failed, Error: errClosed()}
	case ctx.Err() != nil:
		end.Status = api.Cancelled
	case err != nil:
		end = api.RunEnd{Status: api.Failed, Error: api.AsError(err)}
	}
	if j.ended != nil {
		j.ended(end)
	}
	record := r.finish(end, encoded)
	close(r.done)
	if j.bulky {
		record.Chunks, record.Result = nil, nil
	}
	if !j.transient && b.store.Docs().WriteJSON(runName(j.id), record) == nil {
		b.runs.mu.Lock()
		if !j.bulky {
			delete(b.runs.live, j.id)
		}
		b.runs.mu.Unlock()
		b.pruneRuns()
	}
}

// guarded turns a panic into a failed run: a fault in one check must not take a
// server, or an editor with its buffer, down with it.
func guarded(ctx context.Context, j job, emit emitFunc) (result any, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("canvass itself failed, which is a bug: %v", p)
		}
	}()
	return j.work(ctx, emit)
}

func (r *run) emit(chunkType string, fields any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.record.Status.Ended() {
		r.add(chunkType, fields)
	}
}

func (r *run) add(chunkType string, fields any) {
	chunk, err := api.NewChunk(len(r.record.Chunks), chunkType, fields)
	if err != nil {
		r.broken = err
		return
	}
	r.record.Chunks = append(r.record.Chunks, chunk.Line)
	if r.grown != nil {
		close(r.grown)
		r.grown = make(chan struct{})
	}
}

func (r *run) finish(end api.RunEnd, result json.RawMessage) runRecord {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.record.Status, r.record.Error, r.record.Result, r.endedAt = end.Status, end.Error, result, time.Now()
	r.add(api.RunFinished, end)
	return r.record
}

func (r *run) snapshot() (runRecord, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.record, r.grown
}

func (b *Backend) pruneRuns() {
	ids, _ := b.store.Docs().List(runDir, ".json")
	for _, id := range ids[:max(len(ids)-keptRuns, 0)] {
		_ = b.store.Docs().Remove(runName(id)) // the next run tries again
	}
}

// findRun returns a run from memory or from the store. A stored run that has
// not ended was cut off, and is failed.
func (b *Backend) findRun(kind api.RunKind, id string) (*run, error) {
	b.runs.mu.Lock()
	r := b.runs.live[id]
	b.runs.mu.Unlock()
	if r == nil && uuid.Validate(id) == nil {
		r = &run{}
		if err := b.store.Docs().ReadJSON(runName(id), &r.record); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if !r.record.Status.Ended() {
			r.finish(api.RunEnd{Status: api.Failed, Error: errClosed()}, nil)
		}
	}
	if r == nil || r.record.Kind != kind {
		return nil, api.Errorf(api.NotFound, "there is no run %q among the %s", id, kind)
	}
	return r, nil
}

// Run returns the state of a run.
func (b *Backend) Run(_ context.Context, kind api.RunKind, id string) (api.Run, error) {
	r, err := b.findRun(kind, id)
	if err != nil {
		return api.Run{}, err
	}
	record, _ := r.snapshot()
	return record.Run, nil
}

// CancelRun stops a run, and waits until it has ended.
func (b *Backend) CancelRun(ctx context.Context, kind api.RunKind, id string) (api.Run, error) {
	r, err := b.findRun(kind, id)
	if err != nil {
		return api.Run{}, err
	}
	if r.cancel != nil {
		r.cancel()
		select {
		case <-r.done:
		case <-ctx.Done():
			return api.Run{}, ctx.Err()
		}
	}
	record, _ := r.snapshot()
	return record.Run, nil
}

// StreamRun replays a run's chunks and then follows it. The last chunk is sent
// even if start is past it, as it is after a restart that lost the others.
func (b *Backend) StreamRun(ctx context.Context, kind api.RunKind, id string, start int, emit func(api.Chunk) error) error {
	r, err := b.findRun(kind, id)
	if err != nil {
		return err
	}
	for next := max(start, 0); ; {
		record, grown := r.snapshot()
		if record.Status.Ended() && next >= len(record.Chunks) {
			last, err := api.NewChunk(next, api.RunFinished, api.RunEnd{Status: record.Status, Error: record.Error})
			return errors.Join(err, emit(last))
		}
		for ; next < len(record.Chunks); next++ {
			chunk, err := api.ParseChunk(record.Chunks[next])
			if err == nil {
				err = emit(chunk)
			}
			if err != nil {
				return err
			}
		}
		if record.Status.Ended() {
			return nil
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
