// Package nn is back-propagation, in the notation of Zhou Zhihua's Machine Learning.
package nn

// Rates are the learning rates η₁ and η₂.
type Rates struct{ Output, Hidden float64 }

func (r Rates) of(n *Network, layer int) float64 {
	if layer == len(n.Layers)-1 {
		return r.Output
	}
	return r.Hidden
}

// Forward returns the outputs o for the inputs x. The network owns o.
func (n *Network) Forward(x []float64) []float64 {
	for _, l := range n.Layers {
		copy(l.input, x)
		for j := range l.sums {
			sum := 0.0
			for i := range l.input {
				sum += float64(l.Weight(i, j) * x[i])
			}
			l.sums[j], l.outputs[j] = sum, l.f.value(sum-l.thresholds[j])
		}
		x = l.outputs
	}
	return x
}

// Error is E_k = ½ Σ_j (o_j − t_j)².
func Error(o, t []float64) float64 {
	sum := 0.0
	for j := range o {
		sum += float64((o[j] - t[j]) * (o[j] - t[j]))
	}
	return sum / 2
}

// Backward finds g and e for the last Forward and the targets t.
func (n *Network) Backward(t []float64) {
	above := n.Layers[len(n.Layers)-1]
	for j, o := range above.outputs {
		above.gradients[j] = Sigmoid.slope(o) * (t[j] - o)
	}
	for k := len(n.Layers) - 2; k >= 0; k-- {
		l := n.Layers[k]
		for h, b := range l.outputs {
			sum := 0.0
			for j, g := range above.gradients {
				sum += float64(above.Weight(h, j) * g)
			}
			l.gradients[h] = l.f.slope(b) * sum
		}
		above = l
	}
}

// Update moves every weight and threshold by the last Backward.
func (n *Network) Update(eta Rates) {
	for k, l := range n.Layers {
		l.addStep(l, eta.of(n, k))
	}
}

func (l *Layer) addStep(from *Layer, eta float64) {
	for j, g := range from.gradients {
		step := float64(eta * g)
		for i, x := range from.input {
			l.weights[i*l.Units()+j] += float64(step * x)
		}
		l.thresholds[j] -= step
	}
}

// Train learns from one sample and returns its E_k from before the update.
func (n *Network) Train(x, t []float64, eta Rates) float64 {
	o := n.Forward(x)
	n.Backward(t)
	n.Update(eta)
	return Error(o, t)
}
