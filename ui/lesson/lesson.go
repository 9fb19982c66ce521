// Package lesson holds the lessons, which are data: lessons.json.
package lesson

import (
	_ "embed" // for lessons.json
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"bplab/data/phrase"
	"bplab/model"
)

// A Lesson leads through an experiment. Its texts are in English, and are keys
// of the message catalog.
type Lesson struct {
	Name, Title string
	Steps       []Step
}

// A Kind is what a step asks of the class.
type Kind string

// The kinds.
const (
	Predict Kind = "predict"
	Try     Kind = "try"
	Notice  Kind = "notice"
)

// Name returns the word that opens a step of this kind.
func (k Kind) Name() phrase.Phrase {
	return map[Kind]phrase.Phrase{Predict: phrase.New("Predict"), Try: phrase.New("Try"), Notice: phrase.New("Notice")}[k]
}

// A Step is one panel of text. The keys to press are written in it as {space}.
type Step struct {
	Kind     Kind
	Text     string
	Settings model.Choices // if given, the step sets up this experiment; the first always does
}

//go:embed lessons.json
var source []byte

// All returns the lessons in teaching order.
var All = sync.OnceValue(func() (lessons []Lesson) {
	if err := json.Unmarshal(source, &lessons); err != nil {
		panic(err)
	}
	return lessons
})

// Names lists the lessons' names.
func Names() (names []string) {
	for _, l := range All() {
		names = append(names, l.Name)
	}
	return names
}

// Find returns the lesson with a name, or nil.
func Find(name string) *Lesson {
	if i := slices.Index(Names(), name); i >= 0 {
		return &All()[i]
	}
	return nil
}

// Parts splits a step's text, in any language, into prose and keys by turns.
func Parts(text string) []string { return strings.Split(strings.ReplaceAll(text, "}", "{"), "{") }
