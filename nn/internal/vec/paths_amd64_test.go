//go:build !purego

package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAssemblyAgreesWithPlainGo(t *testing.T) {
	hasAVX2, hasAVX512 := useAVX2, useAVX512
	t.Cleanup(func() { useAVX2, useAVX512 = hasAVX2, hasAVX512 })

	for _, path := range []struct {
		name              string
		available, avx512 bool
	}{{"AVX2", hasAVX2, false}, {"AVX-512", hasAVX512, true}} {
		t.Run(path.name, func(t *testing.T) {
			if !path.available {
				t.Skip("this processor lacks it")
			}
			for seed := range uint64(840) {
				useAVX2, useAVX512 = false, false
				want := runPrimitives(t, seed)
				useAVX2, useAVX512 = true, path.avx512
				for name, got := range runPrimitives(t, seed) {
					if !slices.EqualFunc(got, want[name], same) {
						t.Fatalf("seed %d: %s = %v, want %v", seed, name, got, want[name])
					}
				}
			}
		})
	}
}

// runPrimitives returns every result of one random case. Successive seeds go
// through every width up to two full blocks and a part, with each activation.
func runPrimitives(t *testing.T, seed uint64) map[string][]float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	source := source{t, random, []float64{0, 0.002, 0.2}[random.IntN(3)]}
	f := Activation(seed / 140 % 3)
	inputs, units, samples := 1+random.IntN(20), 1+int(seed%140), 1+random.IntN(TileSamples)
	if seed >= 3*140 {
		inputs, units = units, inputs
	}
	w, thresholds := source.matrix(inputs, units), source.vector(units)
	in, g := source.vector(inputs), source.vector(units)
	sums, out, e := source.vector(units), source.vector(units), source.vector(inputs)
	tileIn, tileOut := (*Tile)(source.matrix(inputs, samples)), (*Tile)(source.matrix(units, TileSamples))

	Feed(sums, out, w, in, thresholds, f)
	FeedTile(tileOut, w, tileIn, thresholds, f)
	BackSum(e, f, in, w, g)
	AddOuter(w, thresholds, source.value(), g, in)

	results := map[string][]float64{
		"sums": sums.Values(), "out": out.Values(), "e": e.Values(), "thresholds": thresholds.Values(),
		"tile": make([]float64, samples*units),
	}
	tileOut.Unpack(results["tile"])
	for i := range inputs {
		results["w"] = append(results["w"], w.Row(i)...)
	}
	return results
}

// source makes operands whose padding is NaN, which would show in any result
// that used it, and checks at the end that nothing wrote past the padding.
type source struct {
	t            *testing.T
	random       *rand.Rand
	extremeShare float64
}

var extremes = []float64{0, 5e-324, 1e-300, 1e-160, 88.7, 177.4, 177.5, 745, 1e16, 1e300, math.MaxFloat64, math.Inf(1), math.NaN()}

func (s source) value() float64 {
	v := s.random.NormFloat64()
	if s.random.Float64() < s.extremeShare {
		return math.Copysign(extremes[s.random.IntN(len(extremes))], v)
	}
	return v
}

func (s source) storage(n int) []float64 {
	cells := slices.Repeat([]float64{math.NaN()}, n+wide)
	guard := cells[n:]
	for i := range guard {
		guard[i] = 1
	}
	s.t.Cleanup(func() {
		if slices.ContainsFunc(guard, func(v float64) bool { return v != 1 }) {
			s.t.Errorf("a write went past the end of %d values", n)
		}
	})
	return cells[:n:n]
}

func (s source) fill(values []float64) {
	for i := range values {
		values[i] = s.value()
	}
}

func (s source) vector(n int) *Vector {
	v := NewVector(n)
	v.values = s.storage(cap(v.values))[:n]
	s.fill(v.values)
	return v
}

func (s source) matrix(rows, columns int) *Matrix {
	m := NewMatrix(rows, columns)
	m.cells = s.storage(len(m.cells))
	for i := range rows {
		s.fill(m.Row(i))
	}
	return m
}
