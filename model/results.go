package model

import (
	"context"
	"slices"

	"bplab/data"
)

// A Prediction is a network's answer for one row of a table.
type Prediction struct {
	Row               int
	Actual, Predicted int // classes; either may be data.NoClass
	Outputs           []float64
}

// Right reports whether the prediction is the row's class.
func (p *Prediction) Right() bool { return p.Actual == p.Predicted }

// Results are a lane's answers for some samples.
type Results struct {
	Predictions []Prediction
	Confusion   [][]int // by actual class, then predicted class
	ClassRows   []int
	Right       int
}

// Results classifies samples with a lane's network.
func (r *Race) Results(ctx context.Context, lane int, samples *Samples) Results {
	classes := len(r.Dataset.Classes)
	results := Results{ClassRows: make([]int, classes)}
	for range classes {
		results.Confusion = append(results.Confusion, make([]int, classes))
	}
	samples.meanError(ctx, r.Network(lane), func(k int, outputs []float64) {
		p := Prediction{samples.Rows[k], samples.Classes[k], samples.Predict(outputs), slices.Clone(outputs)}
		results.Predictions = append(results.Predictions, p)
		results.ClassRows[p.Actual]++
		if p.Predicted != data.NoClass {
			results.Confusion[p.Actual][p.Predicted]++
		}
		if p.Right() {
			results.Right++
		}
	})
	return results
}

// Accuracy returns the share of right answers.
func (r *Results) Accuracy() float64 { return float64(r.Right) / float64(len(r.Predictions)) }

// Recall returns the share of a class's rows that were recognised, or NaN if it has none.
func (r *Results) Recall(class int) float64 {
	return float64(r.Confusion[class][class]) / float64(r.ClassRows[class])
}
