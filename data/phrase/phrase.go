// Package phrase holds a sentence for the user as an English format and its
// values, so that the packages below ui need not know the user's language.
package phrase

import "fmt"

// A Phrase is a sentence not yet put into a language. Format is its key in the
// message catalog, so it is always a string literal. Args may hold other
// phrases, which are translated too.
type Phrase struct {
	Format string
	Args   []any
}

// New takes its arguments as fmt.Sprintf does.
func New(format string, args ...any) Phrase { return Phrase{format, args} }

// Errorf returns a Phrase as an error.
func Errorf(format string, args ...any) error { return New(format, args...) }

// Error returns the sentence in English.
func (p Phrase) Error() string { return fmt.Sprintf(p.Format, p.Args...) }

// IsZero reports whether there is nothing to say.
func (p Phrase) IsZero() bool { return p.Format == "" }

// Unwrap returns the errors among the values, for errors.Is and errors.As.
func (p Phrase) Unwrap() (causes []error) {
	for _, arg := range p.Args {
		if err, ok := arg.(error); ok {
			causes = append(causes, err)
		}
	}
	return causes
}

// Sentence lets ui find the Phrase in an error that embeds one.
func (p Phrase) Sentence() Phrase { return p }
