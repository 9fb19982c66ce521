package table

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
)

// keys returns a function that gives equal keys to cells of one category. It
// remembers them, because a key is slow to make.
func (c *column) keys() func(value float64) string {
	known := map[uint64]string{}
	return func(value float64) string {
		key, ok := known[math.Float64bits(value)]
		if !ok {
			key = cell.Key(c.text(value))
			known[math.Float64bits(value)] = key
		}
		return key
	}
}

// A category is one value of a column, however it is spelt.
type category struct {
	name      string
	spellings []word // the commonest first
}

// categories returns the values of a column, sorted.
func (g *grid) categories(c *column) []category {
	counts := map[uint64]int{}
	for _, row := range g.rows {
		if value := row[c.index]; !c.isMissing(value) {
			counts[math.Float64bits(value)]++
		}
	}
	byKey := map[string][]word{}
	for _, bits := range slices.Sorted(maps.Keys(counts)) {
		value := math.Float64frombits(bits)
		spelling := word{raw: c.text(value), text: c.text(value), count: counts[bits]}
		if index, ok := wordIndex(value); ok {
			spelling = c.words[index]
		}
		key := cell.Key(spelling.text)
		byKey[key] = append(byKey[key], spelling)
	}
	var all []category
	for spellings := range maps.Values(byKey) {
		slices.SortStableFunc(spellings, func(a, b word) int { return b.count - a.count })
		all = append(all, category{spellings[0].text, spellings})
	}
	sortCategories(all)
	return all
}

// sortCategories sorts by name, and numerically where all names are numbers.
func sortCategories(all []category) {
	values := map[string]float64{}
	for _, c := range all {
		value, ok := cell.PlainNumber([]byte(c.name), '.')
		if !ok {
			clear(values)
			break
		}
		values[c.name] = value
	}
	slices.SortFunc(all, func(a, b category) int {
		return cmp.Or(cmp.Compare(values[a.name], values[b.name]), strings.Compare(a.name, b.name))
	})
}

func namesOf(all []category) []string {
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.name
	}
	return names
}

// recode replaces each cell of c by its index among the names: -1 if it is not
// among them, NaN if it is missing and absent is not among them. It returns the
// first unknown value and the number of rows that have one.
func (g *grid) recode(c *column, names []string) (unknown string, count int) {
	indexes, missing := map[string]int{}, math.NaN()
	for i, name := range names {
		if name == absent {
			missing = float64(i)
		} else {
			indexes[cell.Key(name)] = i
		}
	}
	keys := c.keys()
	for _, row := range g.rows {
		value := row[c.index]
		if _, isWord := wordIndex(value); math.IsNaN(value) && !isWord {
			row[c.index] = missing
			continue
		}
		index, ok := indexes[keys(value)]
		switch {
		case ok:
			row[c.index] = float64(index)
		case c.isMissing(value):
			row[c.index] = missing
		default:
			row[c.index], unknown = -1, cmp.Or(unknown, c.text(value))
			count++
		}
	}
	return unknown, count
}

// noteSpellings says which spellings count as one, and which near ones do not.
func (g *grid) noteSpellings(c *column, all []category) {
	var merged, near []string
	stems := map[string]string{}
	for _, one := range all {
		if one.spellings[0].raw != one.spellings[len(one.spellings)-1].raw {
			merged = append(merged, one.name)
		}
		stem := cell.Key(strings.ToLower(strings.TrimRight(one.name, ".,;。")))
		if other, ok := stems[stem]; ok {
			near = append(near, other, one.name)
		}
		stems[stem] = one.name
	}
	if merged != nil {
		g.notes = append(g.notes, phrase.New("in %s, spellings that differ only in spaces, case or Unicode form count as one: %s", c.mention(), list(merged)))
	}
	if near != nil {
		g.notes = append(g.notes, phrase.New("in %s, %q and %q count as different values", c.mention(), cell.Excerpt(near[0]), cell.Excerpt(near[1])))
	}
}
