package nn

// Batch is a set of rows to measure with the weights frozen. It is read-only.
type Batch struct{ inputs, targets [][]float64 }

// NewBatch keeps the rows, which must not change. targets may be nil.
func NewBatch(inputs, targets [][]float64) *Batch { return &Batch{inputs, targets} }

// Measure returns the sum of E_k over the rows, and fills outputs unless it is nil.
func (n *Network) Measure(b *Batch, outputs []float64) float64 {
	sum := 0.0
	for r, x := range b.inputs {
		o := n.Forward(x)
		if outputs != nil {
			copy(outputs[r*len(o):], o)
		}
		if b.targets != nil {
			sum += Error(o, b.targets[r])
		}
	}
	return sum
}
