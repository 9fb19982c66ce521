package screen

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/report"
	"bplab/ui/words"
)

// The screens are complete from 80×24. Below that they degrade, down to this size.
const (
	leastWidth  = 72
	leastHeight = 20
)

func (a *App) drawFrame(page canvas.Area) {
	if page.W < leastWidth || page.H < leastHeight {
		text := page.T("bplab needs more room: 80×24, and this is %d×%d. Enlarge the window, or press q.", page.W, page.H)
		lines := page.Wrap(page.W, 0, canvas.Plain.Of(text))
		page.Centre(page.W, len(lines)).WriteLines(lines)
		return
	}
	a.drawFooter(page.CutBottom(1).Inset(1, 0))
	tabs, status := page.CutTop(1), page.CutTop(1).Inset(1, 0)
	body := page
	if a.race != nil {
		a.drawTabs(tabs)
		a.drawStatus(status)
		a.course.draw(&body)
		a.views[a.tab].draw(body)
	}
	if a.loading.running() || a.dialog != nil {
		page.Fade()
	}
	if a.loading.running() {
		inside := card(page, 50, 3, page.T("Reading the data"))
		progressBar(inside.Sub(0, 1, inside.W, 1), a.loading.progress())
	} else if a.dialog != nil {
		a.dialog.draw(page)
	}
	if a.notice.Text != "" {
		lines := page.Wrap(page.W-4, 0, a.notice)
		box := body.CutBottom(len(lines) + 2)
		box.Fill(' ', canvas.Plain)
		box.Box(a.notice.Style).Inset(1, 0).WriteLines(lines)
	}
}

func (a *App) drawTabs(row canvas.Area) {
	x := row.Write(1, 0, (canvas.Accent|canvas.Bold).Of("bplab")) + 1
	for i, v := range a.views {
		number, title := strconv.Itoa(i+1), row.Say(v.title())
		tab := canvas.Line{canvas.Dim.Of(" " + number), canvas.Plain.Of(" " + title + " ")}
		if i == a.tab {
			tab = canvas.Line{(canvas.Accent | canvas.Bold | canvas.Reverse).Of(" " + number + " " + title + " ")}
		}
		row.Sub(x, 0, row.Width(tab...), 1).OnClick(func(int, int) { a.tab = i })
		x = row.Write(x, 0, tab...)
	}
	if lessons := (canvas.Line{canvas.Accent.Of("L "), canvas.Dim.Of(row.T("lessons"))}); x+row.Width(lessons...) < row.W {
		row.WriteRight(row.W-1, 0, lessons...)
	}
}

func (a *App) drawStatus(row canvas.Area) {
	r := a.race
	eta := "η " + model.Number(a.eta())
	if r.EtaHidden != 0 {
		eta = "η₁ " + model.Number(a.eta()) + " η₂ " + model.Number(r.EtaHidden)
	}
	epochs := strconv.Itoa(r.Epochs)
	facts := canvas.Line{
		canvas.Bold.Of(" " + words.Network(&r.Experiment) + "  " + eta + "  "),
		canvas.Dim.Of(row.T("seed") + " "), canvas.Plain.Of(strconv.FormatUint(r.Seed, 10) + "  "),
		canvas.Dim.Of(row.T("epoch") + " "), canvas.Plain.Of(fmt.Sprintf("%*d/%s ", len(epochs), a.epoch, epochs)),
	}
	const stateWidth = 11
	state := a.state(row.Look)
	row.WriteRight(row.W, 0, state)
	row = row.Sub(0, 0, row.W-max(stateWidth, row.Width(state)+1), 1)
	x := row.Sub(0, 0, max(6, row.W-row.Width(facts...)), 1).Write(0, 0, canvas.Bold.Of(row.Say(words.Data(r.Source))))
	x = row.Write(x, 0, facts...)
	progressBar(row.Sub(x, 0, row.W, 1), float64(a.epoch)/float64(r.Epochs))
}

func (a *App) state(l canvas.Look) canvas.Span {
	switch pace := a.epochsPerSecond(); {
	case a.finished():
		return canvas.Good.Of(l.T("■ done"))
	case a.paused || a.dialog != nil:
		return (canvas.Accent | canvas.Bold).Of(l.T("paused"))
	case pace == model.FlatOut:
		return canvas.Good.Of(l.T("▶ flat out"))
	default:
		return canvas.Good.Of(l.T("▶ %s/s", model.Number(pace)))
	}
}

func progressBar(row canvas.Area, share float64) {
	row.Fill('─', canvas.Faint)
	row.Sub(0, 0, int(math.Round(share*float64(row.W))), 1).Fill('━', canvas.Accent)
}

// drawFooter shows the hints that fit, and always the last ones.
func (a *App) drawFooter(row canvas.Area) {
	hints := func(keys []binding) (items []canvas.Line) {
		for _, b := range keys {
			if !b.hint.IsZero() {
				items = append(items, canvas.Line{canvas.Accent.Of(keyLabel(row.Look, b)), canvas.Dim.Of(" " + row.Say(b.hint))})
			}
		}
		return items
	}
	keys, lasting := a.activeKeys()
	end := row.Fitting(row.W, "  ", hints(lasting)...)
	row.WriteRight(row.W, 0, end...)
	row.Write(0, 0, row.Fitting(row.W-row.Width(end...)-2, "  ", hints(keys)...)...)
}

func keyLabel(l canvas.Look, b binding) string {
	if l.ASCII {
		return arrowNames.Replace(b.label)
	}
	return b.label
}

var arrowNames = strings.NewReplacer("←→↑↓", "arrows", "←→", "<-/->", "↑↓", "up/dn")

// card clears a box in the middle of the page, and returns room of about the given size inside it.
func card(page canvas.Area, width, height int, title string) canvas.Area {
	page.Centre(width+6, height+2).Fill(' ', canvas.Plain)
	return page.Centre(width+4, height+2).Box(canvas.Accent, canvas.Bold.Of(title)).Inset(1, 0)
}

// lanePanes draws a titled box for each lane, side by side, and returns their insides.
func lanePanes(a canvas.Area, r *model.Race) []canvas.Area {
	panes := a.Columns(len(r.Lanes))
	for lane, pane := range panes {
		title := pane.Fitting(pane.W-6, " ",
			canvas.Line{report.LaneName(a.Look, r, lane)}, canvas.Line{canvas.Dim.Of("· " + a.Say(words.OrderGloss(r.Orders[lane])))})
		panes[lane] = pane.Box(canvas.Faint, title...)
	}
	return panes
}

// footnotes writes wrapped lines at the bottom of an area, which keeps the rest.
// It takes at least so many rows, so that what lies above does not jump.
func footnotes(a *canvas.Area, rows int, notes ...canvas.Line) {
	var lines []canvas.Line
	for _, note := range notes {
		if a.Width(note...) > 0 {
			lines = append(lines, a.Wrap(a.W-2, 0, note...)...)
		}
	}
	a.CutBottom(max(rows, len(lines))).Inset(1, 0).WriteLines(lines)
}

// withClasses returns the items, and after them as many classes as fit on the line.
func withClasses(a canvas.Area, r *model.Race, items ...canvas.Line) canvas.Line {
	return fitAll(a.Look, a.W-2, append(items, report.ClassLegend(r.Dataset.Classes)...))
}

// fitAll joins the items, and ends in an ellipsis if some do not fit.
func fitAll(l canvas.Look, width int, items []canvas.Line) canvas.Line {
	if line := l.Fitting(math.MaxInt, "  ", items...); l.Width(line...) <= width {
		return line
	}
	return append(l.Fitting(width-l.TextWidth(" …"), "  ", items...), canvas.Dim.Of(" …"))
}

func drawWaiting(a canvas.Area) { a.WriteCentred(a.H/2, canvas.Dim.Of(a.T("working…"))) }

// markMore points to what scrolling would show.
func markMore(a canvas.Area, right, below bool) {
	if right {
		a.Put(a.W-1, 0, '▶', canvas.Accent)
	}
	if below {
		a.Put(a.W-1, a.H-1, '▼', canvas.Accent)
	}
}
