package data

import (
	"math"
)

// Targets is the coding of classes as outputs.
type Targets struct {
	Classes int
	Single  bool // one output for all classes, not one each
}

// Outputs returns the number of output units.
func (t Targets) Outputs() int {
	if t.Single {
		return 1
	}
	return t.Classes
}

// Of returns the target for a class.
func (t Targets) Of(class int) []float64 {
	if t.Single {
		return []float64{float64(class) / float64(t.Classes-1)}
	}
	target := make([]float64, t.Classes)
	target[class] = 1
	return target
}

// NoClass is the prediction of a network whose outputs are not numbers.
const NoClass = -1

// Predict returns the class that the outputs stand for.
func (t Targets) Predict(outputs []float64) int {
	best := 0
	for j, o := range outputs {
		if math.IsNaN(o) {
			return NoClass
		}
		if o > outputs[best] {
			best = j
		}
	}
	if t.Single {
		return min(int(outputs[0]*float64(t.Classes)), t.Classes-1)
	}
	return best
}
