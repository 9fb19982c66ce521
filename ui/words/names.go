package words

import (
	"cmp"
	"slices"
	"strconv"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/data/table"
	"bplab/model"
)

var orders = map[data.Order]struct{ name, gloss phrase.Phrase }{
	data.Sequential:   {phrase.New("sequential"), phrase.New("file order")},
	data.Grouped:      {phrase.New("grouped"), phrase.New("class after class")},
	data.ShuffledOnce: {phrase.New("shuffled-once"), phrase.New("one random order")},
	data.Shuffled:     {phrase.New("shuffled"), phrase.New("random each epoch")},
	data.Interleaved:  {phrase.New("interleaved"), phrase.New("classes take turns")},
	data.Clustered:    {phrase.New("clustered"), phrase.New("clusters take turns")},
	data.Accumulated:  {phrase.New("accumulated"), phrase.New("one update an epoch")},
}

// Order names an order.
func Order(o data.Order) phrase.Phrase { return orders[o].name }

// OrderGloss says in a few words what an order does.
func OrderGloss(o data.Order) phrase.Phrase { return orders[o].gloss }

// Measures names each model.Measure.
var Measures = []phrase.Phrase{
	model.Error:         phrase.New("training error"),
	model.TestError:     phrase.New("test error"),
	model.RunningError:  phrase.New("running error"),
	model.TestAccuracy:  phrase.New("test accuracy"),
	model.TrainAccuracy: phrase.New("training accuracy"),
}

// Accuracy returns the accuracy to report: on the test rows, where there are some.
func Accuracy(hasTestRows bool) model.Measure {
	if hasTestRows {
		return model.TestAccuracy
	}
	return model.TrainAccuracy
}

// ShortAccuracy names that accuracy where room is short.
func ShortAccuracy(hasTestRows bool) phrase.Phrase {
	if hasTestRows {
		return Measures[model.TestAccuracy]
	}
	return phrase.New("train accuracy")
}

// Data names a data set.
func Data(s model.Source) phrase.Phrase {
	if builtin, ok := s.Builtin(); ok && builtin.Synthetic() {
		return phrase.New("%s (synthetic)", s.Name())
	}
	return phrase.New("%s", s.Name())
}

// Network names a network by its shape, and its activation unless that is the sigmoid.
func Network(e *model.Experiment) string {
	if e.Hidden > 0 && e.Activation != 0 {
		return e.Shape().String() + " " + model.Activations[e.Activation]
	}
	return e.Shape().String()
}

// Eta gives the learning rates and their changes.
func Eta(s *model.Settings) phrase.Phrase {
	text := phrase.New("η %s", model.Number(s.Eta))
	const mostListed = 3
	if len(s.EtaAt) > mostListed {
		text = phrase.New("%s, then %d changes", text, len(s.EtaAt))
	} else {
		for _, change := range s.EtaAt {
			text = phrase.New("%s, then %s after epoch %d", text, model.Number(change.Eta), change.After)
		}
	}
	if s.EtaHidden != 0 {
		text = phrase.New("%s, hidden η %s", text, model.Number(s.EtaHidden))
	}
	return text
}

// ClassMarks returns one character for each class: its name where all are that
// short, and otherwise a letter.
func ClassMarks(classes []table.Class) []rune {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789#"
	lettered := slices.ContainsFunc(classes, func(c table.Class) bool { return len(c.Name) != 1 })
	marks := make([]rune, len(classes))
	for i, class := range classes {
		if marks[i] = rune(letters[min(i, len(letters)-1)]); !lettered {
			marks[i] = rune(class.Name[0])
		}
	}
	return marks
}

// Column names a column by its header or, without one, its number.
func Column(t *table.Table, column int) string {
	return cmp.Or(t.Columns[column].Name, "#"+strconv.Itoa(column+1))
}

// Input names an input of the network.
func Input(t *table.Table, in data.Input) string {
	if in.Category == data.NoCategory {
		return Column(t, in.Column)
	}
	return Column(t, in.Column) + "=" + t.Columns[in.Column].Categories[in.Category]
}

// Cell writes a cell as it was read, and nothing where it is missing.
func Cell(t *table.Table, row, column int) string {
	value := t.Row(row)[column]
	switch {
	case !model.Finite(value):
		return ""
	case t.Columns[column].Role == table.Categorical:
		return t.Columns[column].Categories[int(value)]
	}
	return model.Number(value)
}
