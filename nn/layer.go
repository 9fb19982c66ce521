package nn

import "slices"

// Layer is a row of units, each joined to every input of the layer.
type Layer struct {
	f                               Activation
	weights, thresholds             []float64
	input, sums, outputs, gradients []float64
}

func newLayer(inputs, units int, f Activation) *Layer {
	return &Layer{f, make([]float64, inputs*units), make([]float64, units),
		make([]float64, inputs), make([]float64, units), make([]float64, units), make([]float64, units)}
}

func (l *Layer) clone() *Layer {
	return &Layer{l.f, slices.Clone(l.weights), slices.Clone(l.thresholds),
		slices.Clone(l.input), slices.Clone(l.sums), slices.Clone(l.outputs), slices.Clone(l.gradients)}
}

// Inputs is the number of values that the layer reads.
func (l *Layer) Inputs() int { return len(l.input) }

// Units is the number of values that the layer gives.
func (l *Layer) Units() int { return len(l.sums) }

// Activation is the layer's f.
func (l *Layer) Activation() Activation { return l.f }

// Weight is v_ij or w_ij, from input i to unit j.
func (l *Layer) Weight(i, j int) float64 { return l.weights[i*l.Units()+j] }

// SetWeight sets the weight from input i to unit j.
func (l *Layer) SetWeight(i, j int, v float64) { l.weights[i*l.Units()+j] = v }

// Threshold is γ_j or θ_j.
func (l *Layer) Threshold(j int) float64 { return l.thresholds[j] }

// SetThreshold sets the threshold of unit j.
func (l *Layer) SetThreshold(j int, v float64) { l.thresholds[j] = v }

// Input is x or b of the last Forward.
func (l *Layer) Input() []float64 { return l.input }

// Sums is α or β of the last Forward, before the threshold is subtracted.
func (l *Layer) Sums() []float64 { return l.sums }

// Outputs is b or o of the last Forward.
func (l *Layer) Outputs() []float64 { return l.outputs }

// Gradients is e or g of the last Backward.
func (l *Layer) Gradients() []float64 { return l.gradients }
