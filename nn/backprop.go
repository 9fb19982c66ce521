// Package nn is back-propagation (BP), in the notation of chapter 5 of Zhou
// Zhihua's Machine Learning. The whole algorithm is in backprop.go.
//
//	layer    reads  weights  sums  thresholds  gives  gradients  rate
//	hidden   x_i    v_ih     α_h   γ_h         b_h    e_h        η₂
//	output   b_h    w_hj     β_j   θ_j         o_j    g_j        η₁
//
// There are d inputs i, q hidden units h and l outputs j. Thresholds are
// subtracted. With no hidden layer, x stands in for b.
//
// The same calls give the same bits on every machine. That is why products are
// wrapped in float64(): without it, some processors fuse a product with the
// next addition and round once instead of twice.
package nn

import "bplab/nn/internal/vec"

// Rates are the learning rates: η₁ for the output layer and η₂ for the hidden one.
type Rates struct{ Output, Hidden float64 }

// Train learns from one sample, with inputs x and targets t. It returns the
// sample's error E_k from before the update.
func (n *Network) Train(x, t []float64, eta Rates) float64 {
	o := n.Forward(x)
	n.Backward(t)
	n.Update(eta)
	return Error(o, t)
}

// Forward returns the outputs o for the inputs x. The next Forward overwrites o.
func (n *Network) Forward(x []float64) []float64 {
	n.setInput(x)
	hidden, output := n.hidden(), n.output()

	if hidden != nil {
		// α_h = Σ_i v_ih x_i,  b_h = f(α_h − γ_h)
		alpha, b, v, x, gamma := hidden.sums, hidden.outputs, hidden.weights, hidden.input, hidden.thresholds
		vec.Feed(alpha, b, v, x, gamma, hidden.f)
	}

	// β_j = Σ_h w_hj b_h,  o_j = f(β_j − θ_j)
	beta, o, w, b, theta := output.sums, output.outputs, output.weights, output.input, output.thresholds
	vec.Feed(beta, o, w, b, theta, vec.Sigmoid)

	return o.Values()
}

// Error is the error of one sample, E_k = ½ Σ_j (o_j − t_j)².
func Error(o, t []float64) float64 {
	sum := 0.0
	for j := range o {
		miss := o[j] - t[j]
		sum += float64(miss * miss)
	}
	return float64(0.5 * sum)
}

// Backward finds the gradients g and e for the last Forward and its targets t.
// It changes no weight, so e comes from w as it was before this sample's update.
func (n *Network) Backward(t []float64) {
	hidden, output := n.hidden(), n.output()

	// g_j = o_j (1 − o_j)(t_j − o_j)
	g, o := output.Gradients(), output.Outputs()
	for j := range g {
		g[j] = o[j] * (1 - o[j]) * (t[j] - o[j])
	}

	if hidden != nil {
		// e_h = b_h (1 − b_h) Σ_j w_hj g_j, or another f′ in place of b_h (1 − b_h)
		e, b, w, g := hidden.gradients, hidden.outputs, output.weights, output.gradients
		vec.BackSum(e, hidden.f, b, w, g)
	}
}

// Update moves every weight and threshold by the gradients of the last Backward.
func (n *Network) Update(eta Rates) {
	hidden, output := n.hidden(), n.output()

	// Δw_hj = η₁ g_j b_h,  Δθ_j = −η₁ g_j
	w, theta, g, b := output.weights, output.thresholds, output.gradients, output.input
	vec.AddOuter(w, theta, eta.Output, g, b)

	if hidden != nil {
		// Δv_ih = η₂ e_h x_i,  Δγ_h = −η₂ e_h
		v, gamma, e, x := hidden.weights, hidden.thresholds, hidden.gradients, hidden.input
		vec.AddOuter(v, gamma, eta.Hidden, e, x)
	}
}
