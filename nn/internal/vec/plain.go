package vec

func feedPlain(sums, out *Vector, w *Matrix, in, thresholds *Vector, f Activation) {
	sumRows(sums.values, w, in.values, 1)
	z, theta := out.values[:len(sums.values)], thresholds.values[:len(sums.values)]
	for j, sum := range sums.values {
		z[j] = sum - theta[j]
	}
	f.apply(z)
}

func feedTilePlain(out *Tile, w *Matrix, in *Tile, thresholds *Vector, f Activation) {
	for j, theta := range thresholds.values {
		z := out.cells[j*out.stride:][:out.columns]
		sumRows(z, (*Matrix)(in), w.cells[j:], w.stride)
		for k := range z {
			z[k] -= theta
		}
		f.apply(z)
	}
}

// sumRows sets sums_j = Σ_i m_ij factors[i·step]. It keeps four sums going so
// that no addition waits on the last, and so writes into the padding of sums.
func sumRows(sums []float64, m *Matrix, factors []float64, step int) {
	cells, stride, end := m.cells, m.stride, m.rows*step
	for j := 0; j < len(sums); j += 4 {
		var s0, s1, s2, s3 float64
		for i, at := 0, j; i < end; i, at = i+step, at+stride {
			x, row := factors[i], cells[at:at+4:at+4]
			s0 += float64(row[0] * x)
			s1 += float64(row[1] * x)
			s2 += float64(row[2] * x)
			s3 += float64(row[3] * x)
		}
		four := sums[j : j+4 : j+4]
		four[0], four[1], four[2], four[3] = s0, s1, s2, s3
	}
}

func backSumPlain(e *Vector, f Activation, b *Vector, w *Matrix, g *Vector) {
	cells, stride, above := w.cells, w.stride, g.values
	below := e.values[:len(b.values)]
	for h, output := range b.values {
		row, sum := cells[h*stride:][:len(above)], 0.0
		for j, gradient := range above {
			sum += float64(row[j] * gradient)
		}
		below[h] = f.slope(output) * sum
	}
}

func addOuterPlain(w *Matrix, thresholds *Vector, eta float64, g, in *Vector) {
	cells, stride, inputs := w.cells, w.stride, in.values
	for j := 0; j < w.columns; j += 4 {
		four, theta := g.values[j:j+4:j+4], thresholds.values[j:j+4:j+4]
		s0, s1, s2, s3 := float64(eta*four[0]), float64(eta*four[1]), float64(eta*four[2]), float64(eta*four[3])
		at := j
		for _, x := range inputs {
			row := cells[at : at+4 : at+4]
			row[0] += float64(s0 * x)
			row[1] += float64(s1 * x)
			row[2] += float64(s2 * x)
			row[3] += float64(s3 * x)
			at += stride
		}
		theta[0] -= s0
		theta[1] -= s1
		theta[2] -= s2
		theta[3] -= s3
	}
}
