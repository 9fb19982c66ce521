package model

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"bplab/data"
)

// Quartiles summarise values that may include +Inf.
type Quartiles struct{ Least, Low, Median, High, Most float64 }

// QuartilesOf interpolates between neighbours as NumPy and R do by default.
// gonum's Quantile has another rule, and turns an infinity into NaN.
func QuartilesOf(values []float64) Quartiles {
	sorted := slices.Sorted(slices.Values(values))
	at := func(share float64) float64 {
		whole, part := math.Modf(float64(share * float64(len(sorted)-1)))
		if part == 0 {
			return sorted[int(whole)]
		}
		return float64((1-part)*sorted[int(whole)]) + float64(part*sorted[int(whole)+1])
	}
	return Quartiles{at(0), at(0.25), at(0.5), at(0.75), at(1)}
}

// Epochs returns each seed's epochs to the goal. A run that never got there is
// +Inf: slower than any that did, and never dropped.
func (o *Outcomes) Epochs() []float64 {
	epochs := make([]float64, len(o.Reached))
	for seed, reached := range o.Reached {
		if epochs[seed] = float64(reached); reached == Never {
			epochs[seed] = math.Inf(1)
		}
	}
	return epochs
}

// Missed counts the runs that never reached the goal.
func (o *Outcomes) Missed() (count int) {
	for _, reached := range o.Reached {
		if reached == Never {
			count++
		}
	}
	return count
}

// FewestSeeds is the number below which no result can be told from luck at 5%.
const FewestSeeds = 6

// A Duel compares two orders seed by seed, on epochs to the goal.
type Duel struct {
	Subject, Rival     data.Order
	Wins, Ties, Losses int // the subject's
	Neither            int // ties in which neither reached the goal

	// SpeedUp is the median of the rival's epochs over the subject's, and Low
	// and High bound it with at least 95% confidence. Too few seeds give 0 and +Inf.
	SpeedUp, Low, High float64

	// Bound is that median with every run cut off at its last epoch. Where SpeedUp
	// is +Inf or 0 because one side mostly never arrives, it lies beyond Bound.
	Bound float64

	// Clear is whether the sign test, at 5%, puts the wins or losses beyond luck.
	Clear bool
}

// Seeds returns the number of pairs.
func (d Duel) Seeds() int { return d.Wins + d.Ties + d.Losses }

// NewDuel pairs two orders' runs, of so many epochs, by seed.
func NewDuel(subject, rival *Outcomes, epochs int) Duel {
	d := Duel{Subject: subject.Order, Rival: rival.Order, High: math.Inf(1)}
	ratios, bounds := rival.Epochs(), make([]float64, len(rival.Reached))
	for seed, own := range subject.Epochs() {
		other := ratios[seed]
		ratios[seed], bounds[seed] = other/own, min(other, float64(epochs))/min(own, float64(epochs))
		switch {
		case own < other:
			d.Wins++
		case own > other:
			d.Losses++
		default:
			d.Ties++
			ratios[seed], bounds[seed] = 1, 1
			if math.IsInf(own, 1) {
				d.Neither++
			}
		}
	}
	slices.Sort(ratios)
	d.SpeedUp, d.Bound = QuartilesOf(ratios).Median, QuartilesOf(bounds).Median
	if d.Neither == d.Seeds() { // nothing was measured
		d.SpeedUp, d.Low, d.High = math.NaN(), math.NaN(), math.NaN()
		return d
	}
	if k := luckyHeads(len(ratios)); k >= 0 {
		d.Low, d.High = ratios[k], ratios[len(ratios)-1-k]
	}
	d.Clear = min(d.Wins, d.Losses) <= luckyHeads(d.Wins+d.Losses)
	return d
}

// luckyHeads returns the largest k such that k heads or fewer in n tosses has a
// chance of at most 2.5%, or −1. It gives both the sign test and the interval
// for a median, neither of which assumes a distribution.
func luckyHeads(n int) int {
	coin := distuv.Binomial{N: float64(n), P: 0.5}
	return sort.Search(n/2, func(k int) bool { return coin.CDF(float64(k)) > 0.025 }) - 1
}
