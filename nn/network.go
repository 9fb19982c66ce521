package nn

import (
	"fmt"
	"math"
	"slices"

	"bplab/nn/internal/vec"
)

// Network is a list of layers: the hidden one, if any, and then the output layer.
// One goroutine may use it at a time, or many may Clone it and read its weights.
type Network struct {
	Layers []*Layer

	workspace workspace
}

// New returns a network of sizes {d, q, l}, or {d, l} for no hidden layer, with
// all weights and thresholds zero. It panics on other sizes.
func New(sizes []int, hidden Activation) *Network {
	if len(sizes) < 2 || len(sizes) > 3 || slices.Min(sizes) < 1 || hidden < Sigmoid || hidden > ReLU {
		panic(fmt.Sprintf("nn: no network has sizes %v and activation %d", sizes, hidden))
	}
	n, input := &Network{}, vec.NewVector(sizes[0])
	if len(sizes) == 3 {
		n.Layers = append(n.Layers, newLayer(input, sizes[1], hidden))
		input = n.Layers[0].outputs
	}
	n.Layers = append(n.Layers, newLayer(input, sizes[len(sizes)-1], Sigmoid))
	return n
}

// hidden is nil in a network with no hidden layer.
func (n *Network) hidden() *Layer {
	if len(n.Layers) < 2 {
		return nil
	}
	return n.Layers[0]
}

func (n *Network) output() *Layer { return n.Layers[len(n.Layers)-1] }

// setInput copies x, so the caller is free to reuse it.
func (n *Network) setInput(x []float64) {
	input := n.Layers[0].Input()
	if len(x) != len(input) {
		panic("nn: the sample has the wrong number of inputs")
	}
	copy(input, x)
}

// Sizes is {d, q, l} or {d, l}.
func (n *Network) Sizes() []int {
	sizes := []int{n.Layers[0].Inputs()}
	for _, l := range n.Layers {
		sizes = append(sizes, l.Units())
	}
	return sizes
}

// Clone returns an independent copy of the weights and of the last sample's values.
func (n *Network) Clone() *Network {
	clone := New(n.Sizes(), n.Layers[0].Activation())
	clone.CopyFrom(n)
	clone.setInput(n.Layers[0].Input())
	for k, l := range n.Layers {
		copy(clone.Layers[k].Sums(), l.Sums())
		copy(clone.Layers[k].Outputs(), l.Outputs())
		copy(clone.Layers[k].Gradients(), l.Gradients())
	}
	return clone
}

// CopyFrom takes the weights and thresholds of a network of the same shape.
func (n *Network) CopyFrom(other *Network) {
	for k, l := range n.Layers {
		l.weights.CopyFrom(other.Layers[k].weights)
		l.thresholds.CopyFrom(other.Layers[k].thresholds)
	}
}

// Distance is the Euclidean distance to a network of the same shape, over all
// weights and thresholds.
func (n *Network) Distance(other *Network) float64 {
	sum := 0.0
	for k, l := range n.Layers {
		for i := range l.Inputs() + 1 {
			theirs := other.Layers[k].parameters(i)
			for j, ours := range l.parameters(i) {
				gap := ours - theirs[j]
				sum += float64(gap * gap)
			}
		}
	}
	return math.Sqrt(sum)
}

// Finite reports whether every weight and threshold is finite.
func (n *Network) Finite() bool {
	for _, l := range n.Layers {
		for i := range l.Inputs() + 1 {
			for _, value := range l.parameters(i) {
				if math.IsNaN(value - value) { // as it is for ±Inf too
					return false
				}
			}
		}
	}
	return true
}
