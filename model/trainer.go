package model

import (
	"context"

	"bplab/data"
	"bplab/nn"
)

// A trainer presents samples to one network. The race, the studies and the
// Memory and Step views all train through it.
type trainer struct {
	trial    *Trial
	schedule *data.Schedule
	net      *nn.Network
	totals   *nn.Totals // nil unless the order is accumulated

	rates nn.Rates
	order []int // this epoch's samples
	done  int   // how many of them have been presented
}

// newTrainer trains a copy of the network.
func newTrainer(t *Trial, order data.Order, schedule *data.Schedule, net *nn.Network) *trainer {
	tr := &trainer{trial: t, schedule: schedule, net: net.Clone(), order: make([]int, t.Train.Len())}
	if order == data.Accumulated {
		tr.totals = nn.NewTotals(tr.net)
	}
	return tr
}

func (t *Trial) schedule(ctx context.Context, order data.Order) (*data.Schedule, error) {
	return data.NewSchedule(ctx, order, t.Train.Inputs, t.Train.Classes, t.Seed)
}

// begin draws the order of an epoch, counted from 1.
func (tr *trainer) begin(epoch int) {
	tr.schedule.Fill(tr.order, epoch)
	tr.rates, tr.done = tr.trial.Rates(epoch), 0
}

// presentUpTo goes on until count samples of the epoch have been presented, or
// the context ends. It returns the sum of their errors, each from before its update.
func (tr *trainer) presentUpTo(ctx context.Context, count int) (errorSum float64) {
	inputs, targets := tr.trial.Train.Inputs, tr.trial.Train.Targets
	for tr.done < count && ctx.Err() == nil {
		next := tr.order[tr.done:min(tr.done+stride, count)]
		for _, k := range next {
			if tr.totals == nil {
				errorSum += tr.net.Train(inputs[k], targets[k], tr.rates)
				continue
			}
			errorSum += nn.Error(tr.net.Forward(inputs[k]), targets[k])
			tr.net.Backward(targets[k])
			tr.totals.Add(tr.net)
		}
		if tr.done += len(next); tr.totals != nil && tr.done == len(tr.order) {
			tr.totals.Apply(tr.net, tr.rates)
		}
	}
	return errorSum
}

// epoch trains a whole epoch and returns its running error.
func (tr *trainer) epoch(ctx context.Context, epoch int) float64 {
	tr.begin(epoch)
	return tr.presentUpTo(ctx, len(tr.order)) / float64(len(tr.order))
}
