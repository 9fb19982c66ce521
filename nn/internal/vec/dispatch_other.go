//go:build !amd64 || purego

package vec

func feed(sums, out *Vector, w *Matrix, in, thresholds *Vector, f Activation) {
	feedPlain(sums, out, w, in, thresholds, f)
}

func feedTile(out *Tile, w *Matrix, in *Tile, thresholds *Vector, f Activation) {
	feedTilePlain(out, w, in, thresholds, f)
}

func backSum(e *Vector, f Activation, b *Vector, w *Matrix, g *Vector) {
	backSumPlain(e, f, b, w, g)
}

func addOuter(w *Matrix, thresholds *Vector, eta float64, g, in *Vector) {
	addOuterPlain(w, thresholds, eta, g, in)
}
