package data

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Small sets settle sooner; on large ones the rounds after these move few points.
const kMeansRounds = 30

// kMeans returns each point's cluster, by Lloyd's algorithm from a k-means++ start.
func kMeans(ctx context.Context, points [][]float64, k int, random *rand.Rand) ([]int, error) {
	clusters := make([]int, len(points))
	gaps := make([]float64, len(points)) // squared, to the nearest centre
	// claim moves to a centre the points that have none nearer.
	claim := func(cluster int, centre []float64) {
		for p, point := range points {
			if gap := SquaredDistance(point, centre); cluster == 0 || gap < gaps[p] {
				clusters[p], gaps[p] = cluster, gap
			}
		}
	}

	claim(0, points[random.IntN(len(points))])
	for cluster := 1; cluster < k && ctx.Err() == nil; cluster++ {
		claim(cluster, points[drawWeighted(gaps, random)])
	}
	for range kMeansRounds {
		before := slices.Clone(clusters)
		for cluster, members := range GroupBy(before) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			claim(cluster, Mean(points, members))
		}
		if slices.Equal(before, clusters) {
			break
		}
	}
	return clusters, nil
}

func drawWeighted(weights []float64, random *rand.Rand) int {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	left := float64(total * random.Float64())
	for i, w := range weights {
		if left -= w; math.Signbit(left) {
			return i
		}
	}
	return len(weights) - 1
}

// Mean returns the mean of the listed points.
func Mean(points [][]float64, members []int) []float64 {
	mean := make([]float64, len(points[0]))
	for _, p := range members {
		for i, x := range points[p] {
			mean[i] += x
		}
	}
	for i := range mean {
		mean[i] /= float64(len(members))
	}
	return mean
}

// SquaredDistance returns the square of the Euclidean distance.
func SquaredDistance(a, b []float64) float64 {
	sum := 0.0
	for i, x := range a {
		d := x - b[i]
		sum += float64(d * d) // the conversion keeps Arm from fusing, which rounds differently
	}
	return sum
}
