package nn

import "math"

// Activation is the function f of a hidden layer. Outputs are always sigmoid.
type Activation int

// The activations.
const (
	Sigmoid Activation = iota
	Tanh
	ReLU
)

func (a Activation) value(z float64) float64 {
	switch a {
	case Tanh:
		return math.Tanh(z)
	case ReLU:
		return max(z, 0)
	}
	return 1 / (1 + math.Exp(-z))
}

func (a Activation) slope(b float64) float64 {
	switch a {
	case Tanh:
		return 1 - float64(b*b)
	case ReLU:
		if b > 0 {
			return 1
		}
		return 0
	}
	return b * (1 - b)
}
