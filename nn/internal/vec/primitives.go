package vec

//go:generate go run -C ../asmgen . -out ../vec/kernels_amd64.s -stubs ../vec/kernels_amd64.go -pkg vec

// Feed is the forward pass through one layer. For each unit j,
//
//	sums_j = Σ_i w_ij in_i,  out_j = f(sums_j − thresholds_j).
func Feed(sums, out *Vector, w *Matrix, in, thresholds *Vector, f Activation) {
	mustFit(len(in.values) == w.rows && len(thresholds.values) == w.columns &&
		len(sums.values) == w.columns && len(out.values) == w.columns)
	feed(sums, out, w, in, thresholds, f)
}

// BackSum passes the gradients g back through the weights w to the units that
// gave b. For each such unit h,
//
//	e_h = f′(b_h) Σ_j w_hj g_j.
func BackSum(e *Vector, f Activation, b *Vector, w *Matrix, g *Vector) {
	mustFit(len(e.values) == w.rows && len(b.values) == w.rows && len(g.values) == w.columns)
	backSum(e, f, b, w, g)
}

// AddOuter is the update of one layer. For each input i and unit j,
//
//	w_ij += η g_j in_i,  thresholds_j −= η g_j.
func AddOuter(w *Matrix, thresholds *Vector, eta float64, g, in *Vector) {
	mustFit(len(in.values) == w.rows && len(g.values) == w.columns && len(thresholds.values) == w.columns)
	addOuter(w, thresholds, eta, g, in)
}

// FeedTile is Feed for all the samples of a tile at once, and gives the same bits.
func FeedTile(out *Tile, w *Matrix, in *Tile, thresholds *Vector, f Activation) {
	mustFit(in.rows == w.rows && out.rows == w.columns && len(thresholds.values) == w.columns &&
		in.columns <= out.stride && in != out)
	out.columns = in.columns
	feedTile(out, w, in, thresholds, f)
}
