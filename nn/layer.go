package nn

import "bplab/nn/internal/vec"

// Layer is a row of units, each joined to every input of the layer. It keeps the
// values of the last sample; the slices that show them are views, not copies.
type Layer struct {
	f          vec.Activation
	weights    *vec.Matrix // inputs × units
	thresholds *vec.Vector

	input                    *vec.Vector // the outputs of the layer below, if there is one
	sums, outputs, gradients *vec.Vector
}

func newLayer(input *vec.Vector, units int, f Activation) *Layer {
	l := &Layer{
		f:          vec.Activation(f),
		weights:    vec.NewMatrix(len(input.Values()), units),
		thresholds: vec.NewVector(units),
	}
	return l.twin(input)
}

// twin returns a layer that shares l's weights and thresholds, but reads another
// input and keeps its own values.
func (l *Layer) twin(input *vec.Vector) *Layer {
	units := len(l.thresholds.Values())
	return &Layer{
		f: l.f, weights: l.weights, thresholds: l.thresholds,
		input: input, sums: vec.NewVector(units), outputs: vec.NewVector(units), gradients: vec.NewVector(units),
	}
}

// Inputs is the number of values that the layer reads.
func (l *Layer) Inputs() int { return len(l.Input()) }

// Units is the number of values that the layer gives.
func (l *Layer) Units() int { return len(l.Outputs()) }

// Activation is the layer's f.
func (l *Layer) Activation() Activation { return Activation(l.f) }

// Weight is v_ij or w_ij, from input i to unit j.
func (l *Layer) Weight(i, j int) float64 { return l.weights.Row(i)[j] }

// SetWeight sets the weight from input i to unit j.
func (l *Layer) SetWeight(i, j int, v float64) { l.weights.Row(i)[j] = v }

// Threshold is γ_j or θ_j.
func (l *Layer) Threshold(j int) float64 { return l.thresholds.Values()[j] }

// SetThreshold sets the threshold of unit j.
func (l *Layer) SetThreshold(j int, v float64) { l.thresholds.Values()[j] = v }

// Input is x or b of the last Forward.
func (l *Layer) Input() []float64 { return l.input.Values() }

// Sums is α or β of the last Forward, before the threshold is subtracted.
func (l *Layer) Sums() []float64 { return l.sums.Values() }

// Outputs is b or o of the last Forward.
func (l *Layer) Outputs() []float64 { return l.outputs.Values() }

// Gradients is e or g of the last Backward.
func (l *Layer) Gradients() []float64 { return l.gradients.Values() }

// parameters is the weights from input i, or the thresholds for i = Inputs().
func (l *Layer) parameters(i int) []float64 {
	if i == l.Inputs() {
		return l.thresholds.Values()
	}
	return l.weights.Row(i)
}
