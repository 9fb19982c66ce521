package model

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"bplab/data"
)

// DefaultSeeds is the size of a comparison.
const DefaultSeeds = 100

// Limits on studies.
const (
	MaxSeeds      = 10_000
	MaxGridValues = 20  // of η, and of hidden units
	bandEpochs    = 200 // at which a study keeps the error, however long the runs

	// Each worker scales its own copy of the table, so large ones get fewer workers.
	studyCells = 200_000_000
)

// A Study is a race run over seeds Seed, Seed+1, … with shuffled as the control.
type Study struct {
	Experiment
	Seeds    int
	Kept     []int      // the epochs at which errors are kept
	Outcomes []Outcomes // the experiment's orders, then the control unless it is one of them
}

// Outcomes are one order's runs, by seed.
type Outcomes struct {
	Order    data.Order
	Reached  []int     // the epoch, or Never
	Accuracy []float64 // at the end, on the test rows or, without any, the training rows
	Band     Band

	errors [][]float64 // by seed, at the kept epochs
}

// A Band is the quartiles of the error over the seeds, at a study's kept epochs.
type Band struct{ Low, Median, High []float64 }

func newStudy(e Experiment, seeds int, kept []int) *Study {
	s := &Study{Experiment: e, Seeds: seeds, Kept: kept}
	orders := e.Orders
	if !slices.Contains(orders, data.Shuffled) {
		orders = append(slices.Clip(orders), data.Shuffled)
	}
	for _, order := range orders {
		s.Outcomes = append(s.Outcomes, Outcomes{
			Order: order, Reached: make([]int, seeds), Accuracy: make([]float64, seeds), errors: make([][]float64, seeds),
		})
	}
	return s
}

// Compare runs the experiment over many seeds, on all cores.
func Compare(ctx context.Context, e Experiment, seeds int, progress Progress) (*Study, error) {
	kept := make([]int, min(e.Epochs, bandEpochs)+1)
	for i := range kept {
		kept[i] = i * e.Epochs / (len(kept) - 1)
	}
	s := newStudy(e, seeds, kept)
	if err := runStudies(ctx, []*Study{s}, progress, func(int) {}); err != nil {
		return nil, err
	}
	for o := range s.Outcomes {
		s.Outcomes[o].makeBand()
	}
	return s, nil
}

// runStudies runs every seed of every study, and calls finished, from any
// goroutine, as each study is complete. Each run writes only to its own place,
// so the results do not depend on the number of cores.
func runStudies(ctx context.Context, studies []*Study, progress Progress, finished func(study int)) error {
	first := studies[0]
	total := int64(len(studies) * first.Seeds)
	complete := make([]atomic.Int64, len(studies))
	var next, done atomic.Int64
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), runtime.NumCPU(), max(1, studyCells/(first.Dataset.Rows()*first.Shape()[0]))) {
		workers.Go(func() error {
			for job := next.Add(1) - 1; job < total; job = next.Add(1) - 1 {
				study, seed := int(job)/first.Seeds, int(job)%first.Seeds
				if err := studies[study].run(ctx, seed); err != nil {
					return err
				}
				if complete[study].Add(1) == int64(first.Seeds) {
					finished(study)
				}
				if progress != nil {
					progress(done.Add(1), total)
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// run races the study's k-th seed, measuring only what the study reports.
func (s *Study) run(ctx context.Context, k int) error {
	e := s.Experiment
	e.Seed += uint64(k)
	t, err := newTrial(ctx, e, nil)
	if err != nil {
		return err
	}
	for o := range s.Outcomes {
		out := &s.Outcomes[o]
		schedule, err := t.schedule(ctx, out.Order)
		if err != nil {
			return err
		}
		tr := newTrainer(t, out.Order, schedule, t.start)
		reached, errors := Never, make([]float64, 0, len(s.Kept))
		for epoch := 0; epoch <= e.Epochs && ctx.Err() == nil; epoch++ {
			if epoch > 0 {
				tr.epoch(ctx, epoch)
			}
			keep := len(errors) < len(s.Kept) && s.Kept[len(errors)] == epoch
			if reached != Never && !keep {
				continue
			}
			meanError := t.Train.meanError(ctx, tr.net, nil)
			if reached == Never && meanError <= e.Goal {
				reached = epoch
			}
			if keep {
				errors = append(errors, meanError)
			}
		}
		out.Reached[k], out.errors[k] = reached, errors
		_, out.Accuracy[k] = t.Judged().score(ctx, tr.net)
	}
	return ctx.Err()
}

func (o *Outcomes) makeBand() {
	across := make([]float64, len(o.errors))
	for i := range o.errors[0] {
		for seed, errors := range o.errors {
			if across[seed] = errors[i]; math.IsNaN(errors[i]) {
				across[seed] = math.Inf(1) // an overflowed run is the worst, not absent
			}
		}
		q := QuartilesOf(across)
		o.Band = Band{append(o.Band.Low, q.Low), append(o.Band.Median, q.Median), append(o.Band.High, q.High)}
	}
	o.errors = nil
}

// Subject returns the order whose claim is tested: interleaved where it runs,
// and otherwise the last one that is not the control.
func (s *Study) Subject() *Outcomes {
	subject := &s.Outcomes[0]
	for i := range s.Outcomes {
		if o := &s.Outcomes[i]; subject.Order != data.Interleaved && o.Order != data.Shuffled {
			subject = o
		}
	}
	return subject
}

// Duels pairs the subject with each other order.
func (s *Study) Duels() (duels []Duel) {
	for i := range s.Outcomes {
		if rival := &s.Outcomes[i]; rival != s.Subject() {
			duels = append(duels, NewDuel(s.Subject(), rival, s.Epochs))
		}
	}
	return duels
}

// HasTestRows reports whether the accuracies are on test rows.
func (s *Study) HasTestRows() bool {
	_, test := data.Split(s.Dataset.Labels, s.HoldOut, s.Seed)
	return len(test) > 0
}
