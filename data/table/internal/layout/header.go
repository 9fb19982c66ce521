package layout

import (
	"slices"
	"strconv"
	"strings"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/form"
)

// fewRows are too few to be sure of telling a header from data by their profile.
const fewRows = 20

// findHeader takes the header and the text around it off the top of the sample.
func (l *Layout) findHeader() error {
	if l.isCountLine(l.sample[0]) {
		l.ClassNames, l.sample = l.sample[0].texts[2:], l.sample[1:]
		return nil
	}
	why, at := title, l.headerIndex()
	if at < 0 && len(l.sample) < fewRows && l.profile.known.isHeader(l.sample[0]) {
		at = 0
	}
	if at >= 0 {
		above := l.sample[:at]
		l.header, l.sample, why = l.sample[at], l.sample[at+1:], subheading
		for _, r := range above {
			l.skip(r, title)
		}
		if err := l.takeNames(above); err != nil {
			return err
		}
	}
	for len(l.sample) > 0 && l.isText(l.sample[0], why) {
		l.skip(l.sample[0], why)
		l.sample = l.sample[1:]
	}
	return nil
}

// isText reports whether a row just above the data is no part of it. Below a
// header, new words alone do not make it so: they may be rare categories.
func (l *Layout) isText(r row, why reason) bool {
	if l.isComment(r.Record) || strings.Trim(strings.Join(r.texts, ""), "-=:+") == "" {
		return true
	}
	if why == subheading && l.fits(r.Record) && l.profile.weigh(r).words == 0 {
		// A row of units may hold nothing but dashes.
		return slices.Contains(r.texts, "-") && !l.profile.isData(r)
	}
	return !l.profile.belongs(r)
}

// isCountLine recognises scikit-learn's "rows,features,class,class,…".
func (l *Layout) isCountLine(r row) bool {
	if len(r.texts) < 4 || !l.profile.columns[l.Width-1].numeric {
		return false
	}
	_, err := strconv.Atoi(r.texts[0])
	return err == nil && r.texts[1] == strconv.Itoa(l.Width-1) &&
		!slices.ContainsFunc(r.texts[2:], func(text string) bool { return cell.IsNumber(text) || cell.IsMissingNumber(text) })
}

// headerIndex returns the best header among the rows above the data, or -1.
func (l *Layout) headerIndex() int {
	best, bestRank := -1, []int(nil)
	for i, r := range l.sample {
		if !l.profile.isFull(r) || l.isComment(r.Record) && !l.isCommentedHeader(r) {
			continue
		}
		if best < 0 && l.fits(r.Record) && l.profile.known.isData(r) {
			break
		}
		namesLabel := l.profile.namesLabel(r)
		if l.profile.isData(r) && (best >= 0 || !namesLabel && !l.profile.numbersColumns(r)) {
			if l.fits(r.Record) {
				break
			}
			continue
		}
		fits := len(r.texts) <= l.Width && len(r.Cells) >= l.least-1
		if !fits && l.file.Separator == form.Spaces {
			continue // a sentence has any number of words
		}
		if best >= 0 && l.fits(l.sample[best].Record) && l.sample[best].filled() >= r.filled() &&
			(l.profile.weigh(r).words == 0 || l.profile.belongs(r)) {
			break // below a full header, this is data with rare or mistyped values
		}
		rank := []int{oneIf(fits), oneIf(!startsComment(r.Record)), oneIf(namesLabel && r.filled() >= l.profile.filled-1), r.distinct()}
		if slices.Compare(rank, bestRank) >= 0 {
			best, bestRank = i, rank
		}
	}
	return best
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// isCommentedHeader recognises "# a,b,c", as numpy writes a header.
func (l *Layout) isCommentedHeader(r row) bool {
	return l.file.Separator != form.Spaces && len(r.texts) == l.Width
}

// takeNames sets Names from the header.
func (l *Layout) takeNames(above []row) error {
	names := slices.Clone(l.header.texts)
	names[0] = strings.TrimPrefix(names[0], "# ")
	switch {
	case len(l.header.Cells) == l.least-1 && l.hasRowNames():
		names = slices.Insert(names, 0, "")
	case len(l.sample) > 0 && (len(l.header.Cells) < l.least || len(names) > l.Width):
		return phrase.Errorf("the header on line %d has %d names, but the rows below it have %d cells: give each column one name, and quote cells that hold the separator",
			l.header.Line, len(names), l.Width)
	}
	l.Width = max(l.Width, len(names))
	l.Names = append(names, make([]string, l.Width-len(names))...)
	// A name in a cell merged over two rows is stored in the upper one.
	if n := len(above); n > 0 && above[n-1].filled() > 1 && above[n-1].Line == l.header.Line-1 {
		for c, name := range l.Names {
			if name == "" {
				l.Names[c] = above[n-1].text(c)
			}
		}
	}
	return nil
}

// hasRowNames reports whether the first column can be R's row names, which have
// no name in the header.
func (l *Layout) hasRowNames() bool {
	seen := map[string]bool{}
	for _, r := range l.sample {
		if seen[r.text(0)] {
			return false
		}
		seen[r.text(0)] = true
	}
	return !l.profile.columns[0].fractional
}
