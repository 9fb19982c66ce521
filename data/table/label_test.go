package table

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// madeOf returns 120 rows with a column for each letter of kinds.
func madeOf(header, kinds string) string {
	return generate(header, 120, func(i int) string {
		var cells []string
		for c, kind := range kinds {
			cells = append(cells, map[rune]string{
				'm': fmt.Sprintf("%d.5", i*7%50),        // measurements
				'c': strconv.Itoa(max(0, (i+c)%40-25)),  // counts
				'n': strconv.Itoa(i % 12),               // many class numbers
				'b': strconv.Itoa(i / (c + 2) % 2),      // 0 or 1
				'r': strconv.Itoa(i%2 + i/119*5),        // with a class of one row
				'w': pick(i/(c+1), "oak", "elm", "ash"), // words
				's': pick(i, "M", "F", "I"),             // sexes
				'e': "",
			}[kind])
		}
		return strings.Join(cells, ",")
	})
}

func TestLabelIsTakenOnlyWhereThereIsNoDoubt(t *testing.T) {
	for _, test := range []struct{ name, header, kinds, want string }{
		{"words beat counts", "", "cmw", "label 3"},
		{"named words beat counts", "kids,x,tree", "cmw", "label 3"},
		{"words before a row of counts", "", "wccc", "label 1"},
		{"many even classes", "", "mmn", "label 3"},
		{"the only column that will do", "x,z,ill", "mmb", "label 3"},
		{"numbers are no rival to words", "x,wet,tree", "mbw", "label 3"},
		{"counts", "kids,x,z", "cmm", "ask 1"},
		{"a rare class", "", "mmr", "ask 3"},
		{"an empty label", "wet,x,type", "bme", "ask 1"},
		{"a rival", "x,status,ill", "mbb", "ask 2 3"},
		{"counts may be the target", "", "wmc", "ask 1 3"},
		{"sexes and counts", "", "smc", "ask 1 3"},
		{"sexes alone", "", "smm", "ask 1"},
		{"two good ends", "", "bmw", "ask 3 1"},
		{"a continuous y", "tree,x,y", "wmm", "ask 1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			table, err := read(t, madeOf(test.header, test.kinds), Options{})
			got := fmt.Sprint(err)
			if unclear := (*UnclearLabel)(nil); errors.As(err, &unclear) {
				got = "ask"
				for _, c := range unclear.Candidates {
					got += fmt.Sprint(" ", c.Number)
				}
			} else if err == nil {
				got = fmt.Sprint("label ", table.Label+1)
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestUnclearLabelListsTheCandidates(t *testing.T) {
	_, err := read(t, "colour,x,shape\nred,1.5,round\nblue,2.5,flat\nred,3.5,flat\n", Options{})
	var unclear *UnclearLabel
	if !errors.As(err, &unclear) || !strings.HasSuffix(err.Error(), "--label and one of these numbers: 3 (shape: flat/round), 1 (colour: blue/red)") {
		t.Fatalf("got %v", err)
	}
	want := []Candidate{{3, "shape", 2, []string{"flat", "round"}}, {1, "colour", 2, []string{"blue", "red"}}}
	if !reflect.DeepEqual(unclear.Candidates, want) || unclear.Why.Error() != "it is unclear which column is the label" {
		t.Errorf("candidates %v, because %v", unclear.Candidates, unclear.Why)
	}
}

func TestCandidatesComeBeforeAContinuousLastAttribute(t *testing.T) {
	_, err := read(t, "@relation r\n@attribute won {a,b}\n@attribute x numeric\n@data\na,1.5\nb,2.5\na,3.5\n", Options{})
	if want := "these numbers: 1 (won: a/b); column 2 (x) would be a continuous target"; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v\nwant %s", err, want)
	}
}
