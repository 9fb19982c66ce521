package data

import (
	"math"
	"slices"
)

// Split holds out round(fraction × size) random rows of each class for testing,
// but always leaves a class one training row. Both lists are in file order: a
// split that shuffled them would erase the comparison of orders.
func Split(labels []int, fraction float64, seed uint64) (train, test []int) {
	random := Stream(seed, ForSplit, 0)
	heldOut := make([]bool, len(labels))
	for _, rows := range GroupBy(labels) {
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		// The nudge rounds 0.35 × 90 up, as on paper, though in binary it falls short of 31.5.
		count := int(math.Round(float64(fraction*float64(len(rows))) + 1e-9))
		for _, row := range rows[:min(count, len(rows)-1)] {
			heldOut[row] = true
		}
	}
	for row, held := range heldOut {
		if held {
			test = append(test, row)
		} else {
			train = append(train, row)
		}
	}
	return train, test
}

// GroupBy returns the indices that have each label, by label, without empty groups.
func GroupBy(labels []int) [][]int {
	var groups [][]int
	for i, label := range labels {
		for len(groups) <= label {
			groups = append(groups, nil)
		}
		groups[label] = append(groups[label], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 0 })
}
