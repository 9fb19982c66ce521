package table

import (
	"slices"
	"strconv"
	"strings"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/naming"
)

// findColumn returns the column that the value of a flag names. A number goes
// before a name, so that the numbers in messages always work.
func (g *grid) findColumn(flag, value string) (*column, error) {
	value = cell.Tidy(value)
	if number, err := strconv.Atoi(value); err == nil && 1 <= number && number <= len(g.columns) {
		return g.columns[number-1], nil
	}
	found := g.columnsWhere(func(c *column) bool { return c.name != "" && c.name == value })
	if len(found) == 0 {
		found = g.columnsWhere(func(c *column) bool { return c.name != "" && naming.Key(c.name) == naming.Key(value) })
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, phrase.Errorf("%s %s: several columns have this name, so give one of their numbers: %s", flag, cell.Excerpt(value), listColumns(found))
	case g.hasHeader:
		return nil, phrase.Errorf("%s %s: there is no such column; give a name or a number: %s", flag, cell.Excerpt(value), listColumns(g.columns))
	}
	return nil, phrase.Errorf("%s %s: there is no such column; the file has no header, so give a number from 1 to %d", flag, cell.Excerpt(value), len(g.columns))
}

func (g *grid) columnsWhere(test func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(g.columns), func(c *column) bool { return !test(c) })
}

// mention names a column in a message.
func mention(index int, name string) phrase.Phrase {
	return phrase.New("column %s", numberAndName(index, name))
}

func (c *column) mention() phrase.Phrase { return mention(c.index, c.name) }

func numberAndName(index int, name string) string {
	if name == "" {
		return strconv.Itoa(index + 1)
	}
	return strconv.Itoa(index+1) + " (" + cell.Excerpt(name) + ")"
}

func listColumns(columns []*column) string {
	items := make([]string, len(columns))
	for i, c := range columns {
		items[i] = numberAndName(c.index, c.name)
	}
	return join(items)
}

// list names a user's texts in a message.
func list(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = cell.Excerpt(text)
	}
	return join(items)
}

// join keeps the two ends of a long list.
func join(items []string) string {
	const eachEnd = 4
	if len(items) > 2*eachEnd+1 {
		items = slices.Concat(items[:eachEnd], []string{"…"}, items[len(items)-eachEnd:])
	}
	return strings.Join(items, ", ")
}
