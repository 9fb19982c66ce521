//go:build !purego

package vec

import "golang.org/x/sys/cpu"

// GODEBUG=cpu.avx512f=off or cpu.avx2=off turns these off, as it does in the standard library.
var (
	useAVX2   = cpu.X86.HasAVX2
	useAVX512 = useAVX2 && cpu.X86.HasAVX512F
)

// constants is read by the assembly, by position.
var constants = [...]float64{
	1, sigmoidScale, tanhScale, maxExponent, -maxExponent, rounder,
	evenRoot1, evenRoot2, oddRoot1, oddRoot2, oddFactor,
}

// fillsAVX512 reports whether n values are padded to whole AVX-512 registers.
func fillsAVX512(n int) bool { return useAVX512 && n > narrow }

func feed(sums, out *Vector, w *Matrix, in, thresholds *Vector, f Activation) {
	switch {
	case fillsAVX512(w.columns):
		feedAVX512(&sums.values[0], &out.values[0], &w.cells[0], &in.values[0], &thresholds.values[0],
			w.rows, w.columns, w.stride, int(f), &constants[0])
	case useAVX2:
		feedAVX2(&sums.values[0], &out.values[0], &w.cells[0], &in.values[0], &thresholds.values[0],
			w.rows, w.columns, w.stride, int(f), &constants[0])
	default:
		feedPlain(sums, out, w, in, thresholds, f)
	}
}

func feedTile(out *Tile, w *Matrix, in *Tile, thresholds *Vector, f Activation) {
	switch {
	case fillsAVX512(in.columns):
		feedTileAVX512(&out.cells[0], &w.cells[0], &in.cells[0], &thresholds.values[0],
			w.rows, w.columns, w.stride, in.columns, in.stride, out.stride, int(f), &constants[0])
	case useAVX2:
		feedTileAVX2(&out.cells[0], &w.cells[0], &in.cells[0], &thresholds.values[0],
			w.rows, w.columns, w.stride, in.columns, in.stride, out.stride, int(f), &constants[0])
	default:
		feedTilePlain(out, w, in, thresholds, f)
	}
}

func backSum(e *Vector, f Activation, b *Vector, w *Matrix, g *Vector) {
	switch {
	case fillsAVX512(w.rows):
		backSumAVX512(&e.values[0], &b.values[0], &w.cells[0], &g.values[0],
			w.rows, w.columns, w.stride, int(f), &constants[0])
	case useAVX2:
		backSumAVX2(&e.values[0], &b.values[0], &w.cells[0], &g.values[0],
			w.rows, w.columns, w.stride, int(f), &constants[0])
	default:
		backSumPlain(e, f, b, w, g)
	}
}

func addOuter(w *Matrix, thresholds *Vector, eta float64, g, in *Vector) {
	switch {
	case fillsAVX512(w.columns):
		addOuterAVX512(&w.cells[0], &thresholds.values[0], &g.values[0], &in.values[0], w.rows, w.columns, w.stride, eta)
	case useAVX2:
		addOuterAVX2(&w.cells[0], &thresholds.values[0], &g.values[0], &in.values[0], w.rows, w.columns, w.stride, eta)
	default:
		addOuterPlain(w, thresholds, eta, g, in)
	}
}
