package nn

import (
	"slices"

	"bplab/nn/internal/vec"
)

// Rows of up to maxPackedInputs are copied into tiles. Wider ones are not worth
// the memory: one row at a time already keeps the processor busy.
const maxPackedInputs = 64

// Batch is a list of rows to measure with the weights frozen. It is read-only,
// so goroutines may share it.
type Batch struct {
	inputs, targets [][]float64
	tiles           []*vec.Tile // the inputs again, or nil if they are wide
}

// NewBatch keeps the rows, which must not change afterwards. targets may be nil.
func NewBatch(inputs, targets [][]float64) *Batch {
	b := &Batch{inputs: inputs, targets: targets}
	if len(inputs) > 0 && len(inputs[0]) <= maxPackedInputs {
		for rows := range slices.Chunk(inputs, vec.TileSamples) {
			b.tiles = append(b.tiles, vec.Pack(rows))
		}
	}
	return b
}

// Measure returns the sum of E_k over the rows, or 0 if they have no targets.
// Unless outputs is nil, it gets each row's o in turn. Both are bit for bit what
// Forward and Error give, but the values of the last sample are left as they are.
func (n *Network) Measure(b *Batch, outputs []float64) float64 {
	if n.workspace.twin == nil {
		n.workspace = newWorkspace(n)
	}
	sum, l := 0.0, n.output().Units()
	for first := 0; first < len(b.inputs); first += vec.TileSamples {
		end := min(first+vec.TileSamples, len(b.inputs))
		o := n.workspace.outputs
		if outputs != nil {
			o = outputs[first*l:]
		}
		if b.tiles != nil {
			n.workspace.forwardTile(b.tiles[first/vec.TileSamples], o)
		} else {
			n.workspace.forwardRows(b.inputs[first:end], o)
		}
		if b.targets != nil {
			for r, t := range b.targets[first:end] {
				sum += Error(o[r*l:][:l], t)
			}
		}
	}
	return sum
}

// workspace is where Measure keeps the values of a tile's worth of rows.
type workspace struct {
	twin    *Network    // shares the weights and thresholds, and nothing else
	tiles   []*vec.Tile // each layer's outputs
	outputs []float64
}

func newWorkspace(n *Network) workspace {
	s := workspace{twin: &Network{}, outputs: make([]float64, vec.TileSamples*n.output().Units())}
	input := vec.NewVector(n.Layers[0].Inputs())
	for _, l := range n.Layers {
		twin := l.twin(input)
		s.twin.Layers = append(s.twin.Layers, twin)
		s.tiles = append(s.tiles, vec.NewTile(l.Units()))
		input = twin.outputs
	}
	return s
}

func (s *workspace) forwardTile(tile *vec.Tile, outputs []float64) {
	for k, l := range s.twin.Layers {
		vec.FeedTile(s.tiles[k], l.weights, tile, l.thresholds, l.f)
		tile = s.tiles[k]
	}
	tile.Unpack(outputs)
}

func (s *workspace) forwardRows(rows [][]float64, outputs []float64) {
	for r, x := range rows {
		o := s.twin.Forward(x)
		copy(outputs[r*len(o):][:len(o)], o)
	}
}
