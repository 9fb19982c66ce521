package nn

import "math"

// Network is a list of layers, the output layer last.
type Network struct{ Layers []*Layer }

// New returns a network of sizes {d, q, l} or {d, l} with all weights zero.
func New(sizes []int, hidden Activation) *Network {
	n := &Network{}
	for k := 1; k < len(sizes); k++ {
		if k == len(sizes)-1 {
			hidden = Sigmoid
		}
		n.Layers = append(n.Layers, newLayer(sizes[k-1], sizes[k], hidden))
	}
	return n
}

// Clone copies the weights and the last sample's values.
func (n *Network) Clone() *Network {
	c := &Network{}
	for _, l := range n.Layers {
		c.Layers = append(c.Layers, l.clone())
	}
	return c
}

// Sizes is what New was given.
func (n *Network) Sizes() []int {
	sizes := []int{n.Layers[0].Inputs()}
	for _, l := range n.Layers {
		sizes = append(sizes, l.Units())
	}
	return sizes
}

// CopyFrom takes the weights and thresholds of a network of the same shape.
func (n *Network) CopyFrom(other *Network) {
	for k, l := range n.Layers {
		copy(l.weights, other.Layers[k].weights)
		copy(l.thresholds, other.Layers[k].thresholds)
	}
}

// Distance is Euclidean, over all weights and thresholds.
func (n *Network) Distance(other *Network) float64 {
	half := 0.0
	for k, l := range n.Layers {
		half += Error(l.weights, other.Layers[k].weights) + Error(l.thresholds, other.Layers[k].thresholds)
	}
	return math.Sqrt(2 * half)
}

// Finite reports whether every weight and threshold is finite.
func (n *Network) Finite() bool { return n.Distance(n) == 0 }
