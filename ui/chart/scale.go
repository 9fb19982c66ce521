// Package chart draws numbers onto a canvas. It holds no state and knows
// nothing of networks.
package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Scale is a vertical axis.
type Scale struct {
	Low, High float64
	Log       bool
	Percent   bool
}

// logFloor keeps an error of zero on the chart, at its bottom.
const logFloor = 1e-12

// Fit returns a scale with round ends that holds every finite value.
func Fit(log bool, series ...[]float64) Scale {
	low, high := math.Inf(1), logFloor
	for _, values := range series {
		l, h := extremes(values)
		low, high = min(low, l), max(high, min(h, 1e12))
	}
	if !log {
		step := roundUp(high / 10)
		return Scale{High: math.Ceil(high/step) * step}
	}
	high = math.Ceil(high/leadingDigit(high)) * leadingDigit(high)
	if low = max(logFloor/10, min(low, high/2)); high < 5*low { // a narrow range gets closer ends
		return Scale{Low: math.Floor(low/leadingDigit(low)) * leadingDigit(low), High: high, Log: true}
	}
	return Scale{Low: roundDown(low), High: high, Log: true}
}

// leadingDigit returns what the first digit of x counts: 0.01 for 0.037.
func leadingDigit(x float64) float64 {
	return round(3 * int(math.Floor(float64(roundIndex(math.Nextafter(x, math.Inf(1)))-1)/3)))
}

// Highest returns the greatest finite value.
func Highest(series ...[]float64) float64 {
	_, high := extremes(slices.Concat(series...))
	return high
}

// extremes skips values that are not finite. Without any, low is above high.
func extremes(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v < low && v >= -math.MaxFloat64 {
			low = v
		}
		if v > high && v <= math.MaxFloat64 {
			high = v
		}
	}
	return low, high
}

// round returns the k-th of the numbers … 0.5, 1, 2, 5, 10 …, where the 0th is 1.
func round(k int) float64 {
	power := int(math.Floor(float64(k) / 3))
	x, _ := strconv.ParseFloat("125"[k-3*power:][:1]+"e"+strconv.Itoa(power), 64)
	return x
}

// roundIndex returns the least k whose round number is x or more.
func roundIndex(x float64) int {
	k := 3*int(math.Floor(math.Log10(x))) - 1
	for round(k) < x {
		k++
	}
	return k
}

func roundUp(x float64) float64   { return round(roundIndex(x)) }
func roundDown(x float64) float64 { return round(roundIndex(math.Nextafter(x, math.Inf(1))) - 1) }

// share places a value from 0 at the bottom to 1 at the top. NaN stays NaN.
func (s Scale) share(v float64) float64 {
	if s.Log {
		return max(0, min(1, math.Log(max(v, s.Low)/s.Low)/math.Log(s.High/s.Low)))
	}
	return max(0, min(1, (v-s.Low)/(s.High-s.Low)))
}

// Ticks returns round values that leave a row free between them, where they can.
func (s Scale) Ticks(rows int) (ticks []float64) {
	room := float64(max(1, (rows-1)/2))
	if !s.Log {
		step := roundUp((s.High - s.Low) / min(room, 10) * 0.999)
		for k := 0.0; s.Low+k*step <= s.High*1.001; k++ {
			ticks = append(ticks, s.Low+k*step)
		}
		return ticks
	}
	low, high := roundIndex(s.Low), roundIndex(s.High*1.001)-1
	every := 1
	if float64(high-low) > 1.6*room {
		every = 3 * int(math.Ceil(float64(high-low)/3/room))
	}
	for k := low; k <= high; k++ {
		if k%every == 0 {
			ticks = append(ticks, round(k))
		}
	}
	return ticks
}

func (s Scale) label(v float64) string {
	if s.Percent {
		return strconv.FormatFloat(100*v, 'f', 0, 64) + "%"
	}
	if v != 0 && v < 0.001 {
		return strings.NewReplacer(".0", "", "-0", "-").Replace(strconv.FormatFloat(v, 'e', 1, 64))
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}
