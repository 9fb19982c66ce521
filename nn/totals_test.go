package nn_test

import (
	"math"
	"testing"

	"bplab/nn"
)

func (p parameter) total(s *nn.Totals) float64 {
	if p.input < 0 {
		return s.Threshold(p.layer, p.unit)
	}
	return s.Weight(p.layer, p.input, p.unit)
}

func TestTotalsApplyTheMeanOfTheSamplesUpdates(t *testing.T) {
	const rows = 7
	random, eta := seeded(8), nn.Rates{Output: 0.7, Hidden: 0.3}
	for range 20 {
		sizes := randomSizes(random, 12)
		n := randomNetwork(random, sizes, nn.Sigmoid)
		inputs, targets := randomRows(random, sizes, rows)

		start, totals, want := n.Clone(), nn.NewTotals(n), map[parameter]float64{}
		for r, x := range inputs {
			n.Forward(x)
			n.Backward(targets[r])
			totals.Add(n)
			alone := start.Clone()
			alone.Train(x, targets[r], nn.Rates{Output: 1, Hidden: 1})
			for _, p := range parameters(n) {
				want[p] += p.get(alone) - p.get(start)
			}
		}
		kept := totals.Clone()
		totals.Apply(n, eta)
		totals.Apply(n, eta) // empty by now, so it must do nothing

		if kept.Count() != rows || totals.Count() != 0 {
			t.Fatalf("counts %d before and %d after Apply", kept.Count(), totals.Count())
		}
		for p, sum := range want {
			if !(math.Abs(p.total(kept)-sum) < 1e-14) || p.total(totals) != 0 {
				t.Fatalf("sizes %v, %+v: total %g, want %g; %g after Apply", sizes, p, p.total(kept), sum, p.total(totals))
			}
			if moved, mean := p.get(n)-p.get(start), p.rate(n, eta)*sum/rows; !(math.Abs(moved-mean) < 1e-14) {
				t.Fatalf("sizes %v, %+v: moved by %g, want %g", sizes, p, moved, mean)
			}
		}
	}
}
