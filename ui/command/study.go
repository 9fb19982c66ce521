package command

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"bplab/data"
	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/export"
	"bplab/ui/report"
	"bplab/ui/words"
)

// declareSeeds returns a function that gives the flag's value once it is parsed.
func (c *call) declareSeeds(cmd *cobra.Command, usual int) func() (int, error) {
	text := strconv.Itoa(usual)
	c.declareText(cmd.Flags(), &text, "seeds", "N", phrase.New("how many seeds to run, from --seed on [%d]", usual))
	return func() (seeds int, err error) {
		if !model.ParseWhole(&seeds, text, 1, model.MaxSeeds) {
			err = model.BadValue("seeds", text, model.WholeNumbers(1, model.MaxSeeds))
		}
		return seeds, err
	}
}

func (c *call) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "compare",
		Short:   c.T("Run the race over many seeds, with shuffled as the control"),
		Example: examples("bplab compare --seeds 100", "bplab compare --eta 0.1 --epochs 400 --out luck"),
	}
	parseSeeds := c.declareSeeds(cmd, model.DefaultSeeds)
	c.declareOut(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		seeds, err := parseSeeds()
		if err != nil {
			return err
		}
		e, err := c.open(cmd.Context(), export.StudyNames)
		if err != nil {
			return err
		}
		study, err := withProgress(c, training, func(progress model.Progress) (*model.Study, error) {
			return model.Compare(cmd.Context(), e, seeds, progress)
		})
		if err != nil {
			return err
		}
		if err := c.export(func() ([]export.File, error) { return export.Study(study) }); err != nil {
			return err
		}
		return c.printStudy(study)
	}
	return cmd
}

func (c *call) printStudy(s *model.Study) error {
	if c.json {
		return printJSON(c, struct {
			Data    readingJSON `json:"data"`
			Command string      `json:"command"`
			Epochs  []int       `json:"band_epochs"`
			studyJSON
		}{newReadingJSON(s.Dataset), words.ReplayStudy(s), s.Kept, newStudyJSON(s)})
	}
	const panes = 3
	for from := 0; from < len(s.Outcomes); from += panes {
		var page canvas.Canvas
		report.StudyPanes(page.Begin(c.Look, helpWidth-2, 18), s, from, min(from+panes, len(s.Outcomes)), true)
		c.print(page.String() + "\n")
	}
	c.printLines(canvas.Line{canvas.Dim.Of(c.Say(report.StudyKey(s)))}, nil)
	c.printLines(report.StudySummary(c.Look, s)...)
	c.printReplay(words.ReplayStudy(s))
	return nil
}

func (c *call) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sweep",
		Short:   c.T("Run that comparison over a grid of η and hidden units"),
		Example: examples("bplab sweep", "bplab sweep --etas 0.1,0.5,2 --hiddens 2,8,32 --seeds 20 --out grid"),
	}
	usualEtas, usualHiddens := words.GridLabels(model.DefaultGrid)
	etas, hiddens := strings.Join(usualEtas, ","), strings.Join(usualHiddens, ",")
	c.declareText(cmd.Flags(), &etas, "etas", "X,...", phrase.New("the values of η to try [%s]", etas))
	c.declareText(cmd.Flags(), &hiddens, "hiddens", "N,...", phrase.New("the numbers of hidden units to try [%s]", hiddens))
	parseSeeds := c.declareSeeds(cmd, model.DefaultGrid.Seeds)
	c.declareOut(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, name := range model.Swept {
			if _, given := c.choices[name]; given {
				c.note(phrase.New("Note: a sweep sets η and the hidden units itself, so --%s is not used.", name))
				delete(c.choices, name)
			}
		}
		grid, err := model.ParseGrid(etas, hiddens)
		if err != nil {
			return err
		}
		if grid.Seeds, err = parseSeeds(); err != nil {
			return err
		}
		e, err := c.open(cmd.Context(), export.SweepNames)
		if err != nil {
			return err
		}
		studies, err := withProgress(c, training, func(progress model.Progress) ([]*model.Study, error) {
			return model.Sweep(cmd.Context(), e, grid, progress, nil)
		})
		if err != nil {
			return err
		}
		if err := c.export(func() ([]export.File, error) { return export.Sweep(grid, studies) }); err != nil {
			return err
		}
		return c.printSweep(&e, grid, studies)
	}
	return cmd
}

func (c *call) printSweep(e *model.Experiment, grid model.Grid, studies []*model.Study) error {
	if !c.json {
		c.print(report.Sweep(c.Look, grid, studies))
		c.printReplay(words.ReplaySweep(e, grid))
		return nil
	}
	var cells []studyJSON
	for _, s := range studies {
		cells = append(cells, newStudyJSON(s))
	}
	return printJSON(c, struct {
		Data    readingJSON `json:"data"`
		Command string      `json:"command"`
		Cells   []studyJSON `json:"cells"`
	}{newReadingJSON(e.Dataset), words.ReplaySweep(e, grid), cells})
}

type studyJSON struct {
	Eta    float64        `json:"eta"`
	Hidden int            `json:"hidden"`
	Orders []outcomesJSON `json:"orders"`
	Duels  []duelJSON     `json:"duels"`
}

type outcomesJSON struct {
	Order         data.Order    `json:"order"`
	Reached       []*int        `json:"reached"`
	MedianReached model.Float   `json:"median_reached"`
	NeverReached  int           `json:"never_reached"`
	Accuracy      []model.Float `json:"accuracy"`
	BandLow       []model.Float `json:"band_low,omitempty"`
	BandMedian    []model.Float `json:"band_median,omitempty"`
	BandHigh      []model.Float `json:"band_high,omitempty"`
}

type duelJSON struct {
	Order    data.Order    `json:"order"`
	Against  data.Order    `json:"against"`
	Wins     int           `json:"wins"`
	Ties     int           `json:"ties"`
	Losses   int           `json:"losses"`
	SpeedUp  model.Float   `json:"speed_up"`
	Interval []model.Float `json:"speed_up_interval"`
	Clear    bool          `json:"clear"`
	Verdict  string        `json:"verdict"`
}

func newStudyJSON(s *model.Study) studyJSON {
	result := studyJSON{Eta: s.Eta, Hidden: s.Hidden, Duels: []duelJSON{}}
	for _, o := range s.Outcomes {
		entry := outcomesJSON{
			Order: o.Order, MedianReached: model.Float(model.QuartilesOf(o.Epochs()).Median), NeverReached: o.Missed(), Accuracy: model.Floats(o.Accuracy),
			BandLow: model.Floats(o.Band.Low), BandMedian: model.Floats(o.Band.Median), BandHigh: model.Floats(o.Band.High),
		}
		for _, reached := range o.Reached {
			entry.Reached = append(entry.Reached, epochOrNull(reached))
		}
		result.Orders = append(result.Orders, entry)
	}
	for _, d := range s.Duels() {
		result.Duels = append(result.Duels, duelJSON{
			d.Subject, d.Rival, d.Wins, d.Ties, d.Losses,
			model.Float(d.SpeedUp), model.Floats([]float64{d.Low, d.High}), d.Clear, words.DuelVerdict(d).Error(),
		})
	}
	return result
}
