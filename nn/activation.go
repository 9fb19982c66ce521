package nn

import "bplab/nn/internal/vec"

// Activation is the function f of a hidden layer. Outputs are always sigmoid.
type Activation int

// The activations, each with its slope f′ in terms of its value b.
const (
	Sigmoid = Activation(vec.Sigmoid) // f(z) = 1/(1 + e^−z), f′ = b (1 − b)
	Tanh    = Activation(vec.Tanh)    // f(z) = tanh z, f′ = 1 − b²
	ReLU    = Activation(vec.ReLU)    // f(z) = max(z, 0), f′ = 1 where b > 0 and else 0
)
