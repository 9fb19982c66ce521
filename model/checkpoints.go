package model

import (
	"math"
	"slices"

	"bplab/nn"
)

// A checkpoint is every lane's network at one epoch. Stepping back trains on
// from the last checkpoint before the wanted epoch.
type checkpoint struct {
	epoch int
	nets  []*nn.Network
}

// checkpoints are sorted by epoch, start at epoch 0, and are never changed.
type checkpoints []checkpoint

const (
	mostCheckpoints   = 64
	checkpointWeights = 4_000_000 // large networks keep fewer
)

func (c checkpoints) upTo(epoch int) checkpoints {
	count, _ := slices.BinarySearchFunc(c, epoch+1, func(p checkpoint, epoch int) int { return p.epoch - epoch })
	return c[:count]
}

func (c checkpoints) before(epoch int) checkpoint { return c[len(c.upTo(epoch))-1] }

// with adds the race's networks. When there are too many, it thins them so that
// they lie close near the race's epoch and further apart further off.
func (c checkpoints) with(r *Race) checkpoints {
	added := checkpoint{epoch: r.Epoch}
	for _, lane := range r.Lanes {
		added.nets = append(added.nets, lane.net)
	}
	c = slices.Concat(c.upTo(r.Epoch-1), checkpoints{added}, c[len(c.upTo(r.Epoch)):])
	fitting := checkpointWeights / (Shape(r.start.Sizes()).Weights() * len(r.Lanes))
	if len(c) <= max(4, min(mostCheckpoints, fitting)) {
		return c
	}
	drop, leastLoss := 0, math.Inf(1)
	for i := 1; i < len(c)-1; i++ {
		if loss := float64(c[i+1].epoch-c[i-1].epoch) / math.Abs(float64(c[i].epoch-r.Epoch)); loss < leastLoss {
			drop, leastLoss = i, loss
		}
	}
	return slices.Delete(c, drop, drop+1)
}
