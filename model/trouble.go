package model

import (
	"math"
	"slices"

	"bplab/nn"
)

// Trouble is why a lane is not getting to the goal.
type Trouble int

// The kinds of trouble.
const (
	NoTrouble Trouble = iota
	NotFinite         // the weights have overflowed
	Saturated         // no progress, and the units sit where their function is flat
	Jumping           // no progress, and the error often rises
	Stalled           // no progress
)

func (r *Race) diagnose(lane *Lane) Trouble {
	errors := lane.Curves[Error][:r.Epoch+1]
	if !Finite(errors[r.Epoch]) || !lane.net.Finite() {
		return NotFinite
	}
	// A short plateau is usual early on, so the wait is a share of the whole run.
	window := max(10, min(r.Epochs/4, 500), r.Epoch/4)
	if r.Epoch <= window || errors[r.Epoch] <= r.Goal || lane.Reached(r.Goal, r.Epoch) != Never {
		return NoTrouble
	}
	earlier, recent := errors[1:r.Epoch-window+1], errors[r.Epoch-window:]
	if slices.Min(recent) < 0.98*slices.Min(earlier) {
		return NoTrouble
	}
	rises := 0
	for i := 1; i < len(recent); i++ {
		if recent[i] > 1.05*recent[i-1] {
			rises++
		}
	}
	switch {
	case r.saturated(lane.net.Clone()):
		return Saturated
	case rises > window/5:
		return Jumping
	}
	return Stalled
}

// saturated reports whether, on samples spread through the training rows, nearly
// every unit of some layer passes back almost no gradient.
func (r *Race) saturated(net *nn.Network) bool {
	const probes = 32
	flat := make([]int, len(net.Layers))
	for probe := range probes {
		net.Forward(r.Train.Inputs[probe*r.Train.Len()/probes])
		for l, layer := range net.Layers {
			for _, y := range layer.Outputs() {
				if onFlatPart(layer.Activation(), y) {
					flat[l]++
				}
			}
		}
	}
	for l, layer := range net.Layers {
		if 10*flat[l] > 9*probes*layer.Units() {
			return true
		}
	}
	return false
}

func onFlatPart(f nn.Activation, y float64) bool {
	switch f {
	case nn.ReLU:
		return y == 0
	case nn.Tanh:
		return math.Abs(y) > 0.99
	default:
		return y < 0.01 || y > 0.99
	}
}
