package export

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"bplab/data"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/report"
	"bplab/ui/words"
)

// The names of the files that Study and Sweep make.
var (
	StudyNames = []string{"compare.csv", "seeds.csv", "compare.png", "compare.svg", "summary.txt"}
	SweepNames = []string{"sweep.csv", "seeds.csv", "sweep.png", "sweep.svg", "summary.txt"}
)

// RaceNames returns the names of the files that Race makes.
func RaceNames(orders []data.Order) []string {
	names := []string{"curves.csv", "predictions.csv", "curves.png", "curves.svg", "summary.txt"}
	for _, order := range orders {
		names = append(names, string(order)+".json")
	}
	return names
}

// english is the look of summaries, which go with figures that are in English.
var english canvas.Look

// Race makes the files for a race as it stands at its epoch.
func Race(ctx context.Context, r *model.Race) ([]File, error) {
	png, svg, err := render(r.Source, raceFigure(r))
	if err != nil {
		return nil, err
	}
	replay := words.Replay(r, "train")
	summary := english.Sprint(report.Summary(english, r)...) + english.Sprint(report.Confusions(ctx, english, r)...)
	networks := make([][]byte, len(r.Lanes))
	for lane, order := range r.Orders {
		saved := r.Save(lane)
		if saved == nil {
			summary += "\nThere is no " + string(order) + ".json: that lane's weights overflowed.\n"
			continue
		}
		saved.Command = replay
		if networks[lane], err = JSON(saved); err != nil {
			return nil, err
		}
	}
	contents := [][]byte{curvesCSV(r), racePredictionsCSV(ctx, r), png, svg, summaryText(summary, r.Dataset, replay)}
	return named(RaceNames(r.Orders), append(contents, networks...)...), ctx.Err()
}

// Study makes the files for a comparison over seeds.
func Study(s *model.Study) ([]File, error) {
	png, svg, err := render(s.Source, studyFigure(s))
	summary := english.Sprint(report.StudySummary(english, s)...)
	return named(StudyNames, ordersCSV(s), seedsCSV(s), png, svg, summaryText(summary, s.Dataset, words.ReplayStudy(s))), err
}

// Sweep makes the files for a finished sweep.
func Sweep(g model.Grid, studies []*model.Study) ([]File, error) {
	first := studies[0]
	png, svg, err := render(first.Source, sweepFigure(g, studies))
	summary := summaryText(report.Sweep(english, g, studies), first.Dataset, words.ReplaySweep(&first.Experiment, g))
	return named(SweepNames, ordersCSV(studies...), seedsCSV(studies...), png, svg, summary), err
}

func named(names []string, contents ...[]byte) (files []File) {
	for i, content := range contents {
		if content != nil {
			files = append(files, File{names[i], content})
		}
	}
	return files
}

func summaryText(results string, d *model.Dataset, replay string) []byte {
	return []byte(results + "\nReplay:\n" + replay + "\n\n" + english.Sprint(report.Reading(english, d)...))
}

// JSON indents a value, but keeps each list of numbers on one line, as a row of
// weights is written by hand.
func JSON[T any](value T) ([]byte, error) {
	var indented bytes.Buffer
	encoder := json.NewEncoder(&indented)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(value)
	var text []byte
	inList := false
	for line := range bytes.Lines(indented.Bytes()) {
		item := bytes.TrimLeft(line, " ")
		isNumber := strings.IndexByte("-0123456789n", item[0]) >= 0
		if len(text) > 0 && (isNumber || inList) {
			text, line = text[:len(text)-1], item
		}
		if isNumber && inList {
			text = append(text, ' ')
		}
		text, inList = append(text, line...), isNumber
	}
	return text, err
}
