package vec

// TileSamples is the most samples in a tile: few enough to stay in the fastest cache.
const TileSamples = 64

// Tile holds a layer's inputs or outputs for several samples, a column for each.
// Vector registers then run across samples, and are full however small the layer.
type Tile Matrix

// NewTile returns room for TileSamples samples of the given width.
func NewTile(width int) *Tile { return (*Tile)(NewMatrix(width, TileSamples)) }

// Pack copies from 1 to TileSamples samples of one width into a new tile.
func Pack(samples [][]float64) *Tile {
	t := (*Tile)(NewMatrix(len(samples[0]), len(samples)))
	for k, sample := range samples {
		mustFit(len(sample) == t.rows)
		for i, x := range sample {
			t.cells[i*t.stride+k] = x
		}
	}
	return t
}

// Samples is the number of samples that the tile holds.
func (t *Tile) Samples() int { return t.columns }

// Unpack copies the samples to the start of dst, one after another.
func (t *Tile) Unpack(dst []float64) {
	width := t.rows
	for i := range width {
		for k, x := range t.cells[i*t.stride:][:t.columns] {
			dst[k*width+i] = x
		}
	}
}
