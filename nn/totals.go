package nn

import "bplab/nn/internal/vec"

// Totals sums the updates of many samples, without η, for accumulated BP.
type Totals struct {
	sums  *Network // its weights and thresholds hold the sums
	count int
}

// NewTotals returns empty totals for networks shaped like n.
func NewTotals(n *Network) *Totals { return &Totals{sums: New(n.Sizes(), Sigmoid)} }

// Add adds g_j b_h, −g_j, e_h x_i and −e_h from n's last Forward and Backward.
func (s *Totals) Add(n *Network) {
	for k, l := range n.Layers {
		sums := s.sums.Layers[k]
		vec.AddOuter(sums.weights, sums.thresholds, 1, l.gradients, l.input)
	}
	s.count++
}

// Weight is the sum for the weight from input i to unit j of a layer.
func (s *Totals) Weight(layer, i, j int) float64 { return s.sums.Layers[layer].Weight(i, j) }

// Threshold is the sum for the threshold of unit j of a layer.
func (s *Totals) Threshold(layer, j int) float64 { return s.sums.Layers[layer].Threshold(j) }

// Count is the number of samples added.
func (s *Totals) Count() int { return s.count }

// Clone returns an independent copy.
func (s *Totals) Clone() *Totals { return &Totals{s.sums.Clone(), s.count} }

// Apply moves each weight and threshold of n by η · sum / count, and empties the
// totals. Empty totals move nothing.
func (s *Totals) Apply(n *Network, eta Rates) {
	if s.count == 0 {
		return
	}
	for k, l := range n.Layers {
		rate := eta.Hidden
		if l == n.output() {
			rate = eta.Output
		}
		rate /= float64(s.count)
		for i := range l.Inputs() + 1 {
			values, sums := l.parameters(i), s.sums.Layers[k].parameters(i)
			for j, sum := range sums {
				values[j] += float64(rate * sum)
			}
			clear(sums)
		}
	}
	s.count = 0
}
