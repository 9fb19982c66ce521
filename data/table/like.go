package table

import (
	"context"
	"io"
	"math"
	"slices"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/layout"
	"bplab/data/table/internal/naming"
)

// ReadLike reads new rows for a network that was trained on a table with the
// given columns and classes. The result has those columns and their numbering
// of categories, whatever the order in the file. No row is dropped: a category
// or a label that training never saw is -1, and so is a missing label.
func ReadLike(ctx context.Context, r io.Reader, size int64, o Options, like []Column, classes []string) (*Table, error) {
	return untilCancelled(ctx, func() (*Table, error) {
		g, err := readGrid(ctx, r, size, o, knownFrom(like, classes))
		if err != nil {
			return nil, err
		}
		if err := checkRows(len(g.rows), len(like), 1); err != nil {
			return nil, err
		}
		sources, err := g.match(like, o)
		if err != nil {
			return nil, err
		}
		return g.imitate(like, classes, sources)
	})
}

func knownFrom(like []Column, classes []string) layout.Known {
	known := layout.Known{Names: map[string]bool{}, Values: map[string]bool{}}
	for _, c := range like {
		if c.Name != "" {
			known.Names[naming.Key(c.Name)] = true
		}
		for _, category := range c.Categories {
			known.Values[cell.Key(category)] = true
		}
	}
	for _, class := range classes {
		known.Values[cell.Key(class)] = true
	}
	return known
}

func (c Column) isInput() bool { return c.Role == Numeric || c.Role == Categorical }

// match returns, for each column of like, the file's column that holds it, or nil.
func (g *grid) match(like []Column, o Options) ([]*column, error) {
	if err := g.ignore(o.Ignore); err != nil {
		return nil, err
	}
	var label *column
	if o.Label != "" {
		var err error
		if label, err = g.findColumn("--label", o.Label); err != nil {
			return nil, err
		}
	}
	// The flags of the training run, given again, name columns that like has too.
	for i, c := range g.columns {
		if len(g.columns) == len(like) && like[i].Role == LeftOut {
			c.leftOut = phrase.Phrase{}
		}
	}
	offered := g.columnsWhere(func(c *column) bool { return c.inUse() && c != label })
	match := g.matchByPosition
	if g.hasHeader && slices.ContainsFunc(like, func(c Column) bool { return c.Name != "" }) {
		match = matchByName
	}
	sources, err := match(like, offered)
	if at := slices.IndexFunc(like, func(c Column) bool { return c.Role == Label }); err == nil && at >= 0 && label != nil {
		sources[at] = label
	}
	return sources, err
}

// matchByName pairs columns that share a name in the order in which they come.
func matchByName(like []Column, offered []*column) ([]*column, error) {
	sources := make([]*column, len(like))
	taken := map[*column]bool{}
	for _, key := range []func(string) string{cell.Tidy, naming.Key} {
		byName := map[string][]*column{}
		for _, c := range offered {
			if !taken[c] {
				byName[key(c.name)] = append(byName[key(c.name)], c)
			}
		}
		for i, wanted := range like {
			name := key(wanted.Name)
			if queue := byName[name]; sources[i] == nil && len(queue) > 0 {
				sources[i], byName[name], taken[queue[0]] = queue[0], queue[1:], true
			}
		}
	}
	var absent []string
	for i, wanted := range like {
		if wanted.isInput() && sources[i] == nil {
			absent = append(absent, numberAndName(i, wanted.Name))
		}
	}
	if len(absent) > 0 {
		return nil, phrase.Errorf("the file lacks columns that the network was trained on: %s; add or rename them, or remove the header to match columns by position", join(absent))
	}
	return sources, nil
}

// matchByPosition tells by the number of columns which of them the file has.
func (g *grid) matchByPosition(like []Column, offered []*column) ([]*column, error) {
	var all, unlabelled, inputs []int
	for i, c := range like {
		all = append(all, i)
		if c.Role != Label {
			unlabelled = append(unlabelled, i)
		}
		if c.isInput() {
			inputs = append(inputs, i)
		}
	}
	for {
		for _, places := range [][]int{all, unlabelled, inputs} {
			if len(places) != len(offered) {
				continue
			}
			sources := make([]*column, len(like))
			for i, place := range places {
				sources[place] = offered[i]
			}
			if len(places) < len(all) && len(unlabelled) != len(inputs) {
				g.notes = append(g.notes, phrase.New("the file's columns are taken, in order, as these of the training table: %s", listPlaces(like, places)))
			}
			return sources, nil
		}
		if len(offered) == 0 || offered[len(offered)-1].index < g.filledWidth() {
			return nil, phrase.Errorf("the file has %d columns, but the network needs the %d of its training table, or %d without the label, or only its %d inputs: add or remove columns, or use --ignore",
				len(offered), len(all), len(unlabelled), len(inputs))
		}
		offered = offered[:len(offered)-1] // made by a separator at the end of each line
	}
}

func listPlaces(like []Column, places []int) string {
	items := make([]string, len(places))
	for i, place := range places {
		items[i] = numberAndName(place, like[place].Name)
	}
	return join(items)
}

// imitate codes the sources as like's columns were coded.
func (g *grid) imitate(like []Column, classes []string, sources []*column) (*Table, error) {
	t := &Table{Columns: slices.Clone(like), Label: -1, Labels: slices.Repeat([]int{-1}, len(g.rows)), lines: g.lines}
	for i, c := range sources {
		if c == nil {
			continue
		}
		switch like[i].Role {
		case Numeric:
			if c.wordCells > c.blanks {
				return nil, g.errStrayWord(c)
			}
			g.blankWords(c)
		case Categorical:
			if value, count := g.recode(c, like[i].Categories); count > 0 {
				g.notes = append(g.notes, phrase.New("rows with a category in %s that training never saw, such as %q: %d", c.mention(), cell.Excerpt(value), count))
			}
		case Label:
			g.nameClasses(c)
			if value, count := g.recode(c, classes); count > 0 {
				g.notes = append(g.notes, phrase.New("rows with a class that training never saw, such as %q: %d", cell.Excerpt(value), count))
			}
			t.Label, t.Labels = i, g.classesIn(c)
		case LeftOut:
		}
	}
	t.rows, t.Notes = g.arrange(sources), g.notes
	t.countClasses(classes)
	return t, nil
}

// arrange puts the cells of each row in the order of the sources, in place
// where there is room.
func (g *grid) arrange(sources []*column) [][]float64 {
	arranged := make([]float64, len(sources))
	for r, row := range g.rows {
		for i, c := range sources {
			arranged[i] = math.NaN()
			if c != nil {
				arranged[i] = row[c.index]
			}
		}
		if len(row) < len(arranged) {
			row = make([]float64, len(arranged))
		}
		g.rows[r] = row[:copy(row, arranged)]
	}
	return g.rows
}
