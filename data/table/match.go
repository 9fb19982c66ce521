package table

import (
	"cmp"
	"slices"
	"strconv"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/naming"
)

// match returns, for each column of like, the file's column that holds it, or nil.
func (g *grid) match(like []Column, classes []string, o Options) ([]*column, error) {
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
	var sources []*column
	var err error
	if g.hasHeader && slices.ContainsFunc(like, func(c Column) bool { return c.Name != "" }) {
		sources, err = matchByName(like, offered)
	} else {
		sources, err = g.matchByPosition(like, classes, offered, label != nil)
	}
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
	var lacking []int
	for i, wanted := range like {
		if wanted.isInput() && sources[i] == nil {
			lacking = append(lacking, i)
		}
	}
	if len(lacking) > 0 {
		return nil, phrase.Errorf("the file lacks columns that the network was trained on: %s; add or rename them, or remove the header to match columns by position", listPlaces(like, lacking))
	}
	return sources, nil
}

// placesOf returns the indexes of the columns that have one of the roles.
func placesOf(like []Column, roles ...Role) []int {
	var places []int
	for i, c := range like {
		if slices.Contains(roles, c.Role) {
			places = append(places, i)
		}
	}
	return places
}

// matchByPosition tells by the number of columns which of them the file has.
func (g *grid) matchByPosition(like []Column, classes []string, offered []*column, labelNamed bool) ([]*column, error) {
	all, unlabelled := placesOf(like, Numeric, Categorical, LeftOut, Label), placesOf(like, Numeric, Categorical, LeftOut)
	labelled, inputs := placesOf(like, Numeric, Categorical, Label), placesOf(like, Numeric, Categorical)
	for {
		// One column more than the inputs is the label only if it holds classes.
		mayBeLabelled := !labelNamed && len(offered) == len(labelled) && len(labelled) > len(inputs) &&
			g.holds(offered[indexOfRole(like, labelled, Label)], Column{Role: Label, Categories: classes})
		var places []int
		switch count := len(offered); {
		case count == len(all):
			places = all
		case count == len(unlabelled) && mayBeLabelled:
			var err error
			if places, err = g.betterFit(like, offered, unlabelled, labelled); err != nil {
				return nil, err
			}
		case count == len(unlabelled):
			places = unlabelled
		case mayBeLabelled:
			places = labelled
		case count == len(inputs):
			places = inputs
		case count > 0 && offered[count-1].index >= g.filledWidth():
			offered = offered[:count-1] // made by a separator at the end of each line
			continue
		default:
			return nil, phrase.Errorf("the file has %d columns, but the network needs the %d of its training table, or %d without the label, or only its %d inputs: add or remove columns, or use --ignore",
				count, len(all), len(unlabelled), len(inputs))
		}
		if len(places) < len(all) && len(unlabelled) != len(inputs) {
			g.notes = append(g.notes, phrase.New("the file's columns are taken, in order, as these of the training table: %s", listPlaces(like, places)))
		}
		sources := make([]*column, len(like))
		for i, place := range places {
			sources[place] = offered[i]
		}
		return sources, nil
	}
}

func indexOfRole(like []Column, places []int, role Role) int {
	return slices.IndexFunc(places, func(place int) bool { return like[place].Role == role })
}

// betterFit decides whether the one column beside the inputs is the label, or
// the column that training left out.
func (g *grid) betterFit(like []Column, offered []*column, unlabelled, labelled []int) ([]int, error) {
	misfits := func(places []int) (count int) {
		for i, place := range places {
			if like[place].isInput() && (offered[i].filled() == 0 || !g.holds(offered[i], like[place])) {
				count++
			}
		}
		return count
	}
	switch without, with := misfits(unlabelled), misfits(labelled); {
	case without < with:
		return unlabelled, nil
	case with < without:
		return labelled, nil
	}
	label, spare := offered[indexOfRole(like, labelled, Label)].index+1, offered[indexOfRole(like, unlabelled, LeftOut)].index+1
	return nil, phrase.Errorf("the file has one column more than the network's inputs: add --label %d if that column is the label, or --ignore %d if that column is the one that training left out", label, spare)
}

// holds reports whether at least half of c's values could be those of wanted.
func (g *grid) holds(c *column, wanted Column) bool {
	if wanted.Role == Numeric {
		return c.numbers >= c.wordCells-c.blanks
	}
	known := map[string]bool{}
	for _, name := range wanted.Categories {
		known[cell.Key(name)] = true
	}
	keys, balance := c.keys(), 0
	for _, row := range g.rows {
		switch value := row[c.index]; {
		case c.isMissing(value):
		case known[keys(value)]:
			balance++
		default:
			balance--
		}
	}
	return balance >= 0
}

// listPlaces names columns of the training table. It gives a number only for want
// of a name, because the new file numbers its columns differently.
func listPlaces(like []Column, places []int) string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = cmp.Or(like[place].Name, "#"+strconv.Itoa(place+1))
	}
	return list(names)
}
