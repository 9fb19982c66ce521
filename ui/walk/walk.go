// Package walk writes out one update of back-propagation, stage by stage: each
// formula, and the same formula with the numbers put in. It computes nothing;
// every value is read from the update that training made.
package walk

import (
	"bplab/data/phrase"
	"bplab/model"
	"bplab/nn"
)

// A Stage is one step of the walk.
type Stage int

// The stages, in order.
const (
	Sample Stage = iota
	Hidden
	Output
	Error
	OutputGradient
	HiddenGradient
	OutputUpdate
	HiddenUpdate
	ErrorAfter
)

var stages = []struct {
	symbol string
	title  phrase.Phrase
}{
	Sample:         {"x t", phrase.New("The sample and its target")},
	Hidden:         {"α b", phrase.New("Forward through the hidden layer")},
	Output:         {"β o", phrase.New("Forward through the output layer")},
	Error:          {"E", phrase.New("The error of this sample")},
	OutputGradient: {"g", phrase.New("Back: the outputs' gradients")},
	HiddenGradient: {"e", phrase.New("Back: the hidden units' gradients")},
	OutputUpdate:   {"Δw Δθ", phrase.New("Update the output layer")},
	HiddenUpdate:   {"Δv Δγ", phrase.New("Update the hidden layer")},
	ErrorAfter:     {"E'", phrase.New("The error afterwards")},
}

// Symbol returns the letters that the stage works out.
func (s Stage) Symbol() string { return stages[s].symbol }

// Title says what the stage does.
func (s Stage) Title() phrase.Phrase { return stages[s].title }

// InHiddenLayer reports whether the stage works on the hidden units.
func (s Stage) InHiddenLayer() bool { return s == Hidden || s == HiddenGradient || s == HiddenUpdate }

// Stages lists the stages of a network with or without a hidden layer.
func Stages(hidden bool) (list []Stage) {
	for s := Sample; s <= ErrorAfter; s++ {
		if hidden || !s.InHiddenLayer() {
			list = append(list, s)
		}
	}
	return list
}

// A Walk writes an update's numbers to so many significant digits.
type Walk struct {
	*model.Update
	Digits int
}

// HasHidden reports whether the network has a hidden layer.
func (w Walk) HasHidden() bool { return len(w.Before.Layers) > 1 }

// Layer returns the index of the layer that a stage works on.
func (w Walk) Layer(s Stage) int {
	if s.InHiddenLayer() {
		return 0
	}
	return len(w.Before.Layers) - 1
}

// notation is the textbook's letters for one layer.
type notation struct{ input, weight, threshold, sum, output, gradient, rate, from, to string }

func (w Walk) notation(layer int) notation {
	switch {
	case !w.HasHidden():
		return notation{"x", "w", "θ", "β", "o", "g", "η", "i", "j"}
	case layer == 0:
		return notation{"x", "v", "γ", "α", "b", "e", "η₂", "i", "h"}
	}
	return notation{"b", "w", "θ", "β", "o", "g", "η₁", "h", "j"}
}

var (
	functions = []string{nn.Sigmoid: "f(z) = 1/(1+e^-z)", nn.Tanh: "f(z) = tanh z", nn.ReLU: "f(z) = max(0, z)"}
	slopes    = []string{nn.Sigmoid: "b_h (1 − b_h)", nn.Tanh: "(1 − b_h²)", nn.ReLU: "[b_h > 0]"}
)

// Letters returns what the textbook calls a layer's weights, thresholds, outputs and gradients.
func (w Walk) Letters(layer int) (weight, threshold, output, gradient string) {
	n := w.notation(layer)
	return n.weight, n.threshold, n.output, n.gradient
}

// Formulas returns a stage's formulas in letters.
func (w Walk) Formulas(s Stage) []string {
	layer := w.Layer(s)
	n, f := w.notation(layer), w.Before.Layers[layer].Activation()
	from, to := "_"+n.from, "_"+n.to
	weight, threshold := n.weight+from+n.to, n.threshold+to
	switch s {
	case Hidden, Output:
		return []string{
			n.sum + to + " = Σ" + from + " " + weight + " " + n.input + from,
			n.output + to + " = f(" + n.sum + to + " − " + threshold + ")", functions[f],
		}
	case Error:
		return []string{"E = ½ Σ_j (o_j − t_j)²"}
	case OutputGradient:
		return []string{"g_j = o_j (1 − o_j)(t_j − o_j)"}
	case HiddenGradient:
		return []string{"e_h = " + slopes[f] + " Σ_j w_hj g_j"}
	case OutputUpdate, HiddenUpdate:
		descent := n.gradient + to + " " + n.input + from
		if w.Totals != nil {
			return []string{"S(" + weight + ") = Σ " + descent, "S(" + threshold + ") = Σ −" + n.gradient + to, "Δ = " + n.rate + " S/m"}
		}
		return []string{"Δ" + weight + " = " + n.rate + " " + descent, "Δ" + threshold + " = −" + n.rate + " " + n.gradient + to}
	case ErrorAfter:
		return []string{"E' = ½ Σ_j (o'_j − t_j)²"}
	default:
		return nil
	}
}

// Remark returns what a stage's formulas leave unsaid, if anything.
func (w Walk) Remark(s Stage) phrase.Phrase {
	waiting := w.Totals != nil && !w.Applied
	switch {
	case s == HiddenGradient && w.Before.Layers[0].Activation() == nn.ReLU:
		return phrase.New("[b > 0] is 1 or 0. The weights w are those from before this update.")
	case s == HiddenGradient:
		return phrase.New("The weights w are those from before this update.")
	case s >= OutputUpdate && waiting:
		return phrase.New("Accumulated BP: the sums S grow, and no weight moves until the last sample.")
	case s >= OutputUpdate && w.Applied:
		return phrase.New("Accumulated BP: all m samples are in, so the epoch's one update is made.")
	case s == ErrorAfter:
		return phrase.New("The same sample, forward again through the new weights.")
	}
	return phrase.Phrase{}
}
