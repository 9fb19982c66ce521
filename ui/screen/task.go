package screen

import (
	"context"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
)

// An outcome is a task's result, to be applied on the UI's goroutine.
type outcome func()

// A task is a place for one piece of background work at a time.
type task struct {
	cancel context.CancelFunc
	share  *atomic.Int64 // done, in thousandths
}

// start replaces the task's work. The work must not touch the App; its outcome
// may, and is dropped if the task was stopped in the meantime.
func (a *App) start(t *task, work func(ctx context.Context, progress func(done, total int64)) outcome) {
	t.stop()
	ctx, cancel := context.WithCancel(context.Background())
	share := new(atomic.Int64)
	*t = task{cancel, share}
	a.pending = append(a.pending, func() tea.Msg {
		apply := work(ctx, func(done, total int64) { share.Store(1000 * done / max(total, done, 1)) })
		return outcome(func() {
			if ctx.Err() == nil {
				t.stop()
				apply()
			}
		})
	})
}

// stop cancels the work, if there is any.
func (t *task) stop() {
	if t.running() {
		t.cancel()
		t.cancel = nil
	}
}

func (t *task) running() bool { return t.cancel != nil }

func (t *task) progress() float64 { return float64(t.share.Load()) / 1000 }

// after runs then once the time has passed, unless the task is stopped.
func (a *App) after(t *task, wait time.Duration, then outcome) {
	a.start(t, func(ctx context.Context, _ func(int64, int64)) outcome {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
		return then
	})
}

// redrawSoon keeps a progress bar moving.
func (a *App) redrawSoon() {
	if !a.redraw.running() {
		a.after(&a.redraw, 2*frameTime, func() {})
	}
}

// A derived value is computed in the background from a key. Until the next one
// arrives, the last is still drawn, so a value holds all that drawing it needs.
type derived[K comparable, V any] struct {
	task
	key   K
	value *V
}

// follow computes the value for a key, unless it is there or under way. Work
// under way is left to finish: in a fast race, nothing else ever would.
func (d *derived[K, V]) follow(a *App, showing bool, key K, compute func(ctx context.Context) V) {
	switch {
	case !showing:
		d.stop()
		*d = derived[K, V]{}
	case !d.running() && a.settled() && (d.value == nil || d.key != key):
		a.start(&d.task, func(ctx context.Context, _ func(int64, int64)) outcome {
			value := compute(ctx)
			return func() { d.key, d.value = key, &value }
		})
	}
}
