package model

import (
	"context"
	"slices"
	"sync/atomic"

	"bplab/nn"
)

// A Measure is something recorded at every epoch.
type Measure int

// The measures. Only Error decides the race.
const (
	Error Measure = iota
	TestError
	RunningError
	TestAccuracy
	TrainAccuracy
	measures
)

// Never is the epoch at which a lane reached a goal that it did not reach.
const Never = -1

// A History holds each measure by epoch, from 0. Test measures are NaN where no
// rows are held out.
type History struct {
	Curves [measures][]float64

	// Snapshots of a race share their curves' arrays. Only the first to extend
	// them may do so in place.
	extended *atomic.Bool
}

// Last returns the last epoch recorded.
func (h *History) Last() int { return len(h.Curves[Error]) - 1 }

// Reached returns the first epoch, up to the one given, whose error is within the goal.
func (h *History) Reached(goal float64, upTo int) int {
	return slices.IndexFunc(h.Curves[Error][:upTo+1], func(e float64) bool { return e <= goal })
}

// Lowest returns the epoch, up to the one given, at which a measure was lowest.
func (h *History) Lowest(m Measure, upTo int) (lowest int) {
	for epoch, value := range h.Curves[m][:upTo+1] {
		if value < h.Curves[m][lowest] {
			lowest = epoch
		}
	}
	return lowest
}

// upTo returns the history without the later epochs.
func (h History) upTo(epoch int) History {
	for m, curve := range h.Curves {
		h.Curves[m] = slices.Clip(curve[:epoch+1])
	}
	h.extended = new(atomic.Bool)
	return h
}

// own makes it safe to record more epochs, with room for all up to the last.
func (h *History) own(last int) {
	if h.extended.Swap(true) {
		*h = h.upTo(h.Last())
	}
	for m, curve := range h.Curves {
		h.Curves[m] = slices.Grow(curve, max(0, last+1-len(curve)))
	}
	h.extended = new(atomic.Bool)
}

// record measures the network with its weights frozen.
func (h *History) record(ctx context.Context, t *Trial, net *nn.Network, running float64) {
	var values [measures]float64
	values[RunningError] = running
	values[Error], values[TrainAccuracy] = t.Train.score(ctx, net)
	values[TestError], values[TestAccuracy] = t.Test.score(ctx, net)
	for m, value := range values {
		h.Curves[m] = append(h.Curves[m], value)
	}
}

func startHistory(ctx context.Context, t *Trial) History {
	var h History
	h.record(ctx, t, t.start.Clone(), 0)
	h.Curves[RunningError][0] = h.Curves[Error][0]
	return h.upTo(0)
}
