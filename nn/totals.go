package nn

// Totals sums the updates of many samples, for accumulated BP.
type Totals struct {
	sums  *Network
	count int
}

// NewTotals returns empty totals for networks shaped like n.
func NewTotals(n *Network) *Totals { return &Totals{sums: New(n.Sizes(), Sigmoid)} }

// Add adds the update of n's last Backward, without η.
func (s *Totals) Add(n *Network) {
	for k, l := range s.sums.Layers {
		l.addStep(n.Layers[k], 1)
	}
	s.count++
}

// Weight is the sum for one weight.
func (s *Totals) Weight(layer, i, j int) float64 { return s.sums.Layers[layer].Weight(i, j) }

// Threshold is the sum for one threshold.
func (s *Totals) Threshold(layer, j int) float64 { return s.sums.Layers[layer].Threshold(j) }

// Count is the number of samples added.
func (s *Totals) Count() int { return s.count }

// Clone returns an independent copy.
func (s *Totals) Clone() *Totals { return &Totals{s.sums.Clone(), s.count} }

// Apply updates n by η·sum/count and empties the totals.
func (s *Totals) Apply(n *Network, eta Rates) {
	if s.count == 0 {
		return
	}
	for k, l := range n.Layers {
		rate, sums := eta.of(n, k)/float64(s.count), s.sums.Layers[k]
		for i, sum := range sums.weights {
			l.weights[i] += float64(rate * sum)
		}
		for j, sum := range sums.thresholds {
			l.thresholds[j] += float64(rate * sum)
		}
		clear(sums.weights)
		clear(sums.thresholds)
	}
	s.count = 0
}
