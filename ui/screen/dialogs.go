package screen

import (
	"slices"

	"bplab/data/phrase"
	"bplab/ui/canvas"
	"bplab/ui/report"
)

// open shows a dialog. The race waits behind it.
func (a *App) open(d dialog) {
	if a.dialog = d; a.race != nil && !a.paused {
		a.halt()
	}
}

func (a *App) closeDialog() {
	if a.dialog = nil; a.race == nil {
		a.quit()
	}
}

// A pager shows text that may be longer than the screen.
type pager struct {
	*App
	title phrase.Phrase
	lines []canvas.Line
	top   int
}

func (p *pager) keys() []binding {
	return []binding{
		bind("enter", "enter space ? i", phrase.Phrase{}, p.closeDialog).hinted(phrase.New("go on")),
		bindPair("↑↓", "up", "down", phrase.Phrase{}, func(by int) { p.top += by }).hinted(phrase.New("scroll")),
		bindPair("pgup pgdn", "pgup", "pgdown", phrase.Phrase{}, func(by int) { p.top += by * (p.height - 6) }),
	}
}

func (p *pager) draw(page canvas.Area) {
	var lines []canvas.Line
	width := 50
	for _, line := range p.lines {
		if page.Width(line...) <= page.W-4 {
			lines = append(lines, line)
		} else {
			lines = append(lines, page.Wrap(page.W-4, 6, line...)...)
		}
		width = max(width, page.Width(line...))
	}
	inside := card(page, width, len(lines), page.Say(p.title))
	p.top = max(0, min(p.top, len(lines)-inside.H))
	inside.WriteLines(lines[p.top:])
	if p.top+inside.H < len(lines) {
		inside.WriteRight(inside.W, inside.H-1, canvas.Accent.Of(" "+page.T("▼ more")))
	}
}

func (a *App) openReading() {
	lines := report.Reading(a.look, a.race.Dataset)
	a.open(&pager{App: a, title: phrase.New("How the data was read"), lines: lines})
}

func (a *App) openHelp() {
	var rows []canvas.Line
	own := len(a.views[a.tab].keys())
	for i, b := range slices.Concat(a.screenKeys(), a.programKeys()) {
		style := canvas.Plain
		if i < own {
			style = canvas.Bold
		}
		if !b.help.IsZero() {
			rows = append(rows, canvas.Line{canvas.Accent.Of(keyLabel(a.look, b)), style.Of(a.look.Say(b.help))})
		}
	}
	lines := a.look.Table(2, "rl", rows...)
	if slices.ContainsFunc(a.screenKeys(), func(b binding) bool { return b.keys["shift+up"] != nil }) {
		lines = append(lines, canvas.Line{canvas.Dim.Of(a.look.T("⇧ is shift. Capital W, A, S and D do the same as shift+arrows."))})
	}
	a.open(&pager{App: a, title: phrase.New("Keys on %s", a.views[a.tab].title()), lines: lines})
}

// A menu is a list to choose from.
type menu struct {
	title    phrase.Phrase
	intro    phrase.Phrase
	rows     []canvas.Line
	selected int
	choose   func(row int)
}

func (m *menu) keys() []binding {
	move := func(by int) { m.selected = clamp(m.selected+by, len(m.rows)) }
	return []binding{
		bindPair("↑↓", "up shift+tab", "down tab", phrase.Phrase{}, func(by int) {
			m.selected = cycle(m.selected, by, max(1, len(m.rows)))
		}).hinted(phrase.New("select")),
		bindPair("pgup pgdn", "pgup", "pgdown", phrase.Phrase{}, func(by int) { move(10 * by) }),
		bind("enter", "enter", phrase.Phrase{}, func() {
			if len(m.rows) > 0 {
				m.choose(m.selected)
			}
		}).hinted(phrase.New("choose")),
	}
}

const dialogWidth = 74

func (m *menu) draw(page canvas.Area) {
	var intro []canvas.Line
	if !m.intro.IsZero() {
		intro = append(page.Wrap(min(dialogWidth, page.W-4), 0, canvas.Plain.Of(page.Say(m.intro))), nil)
	}
	inside := card(page, dialogWidth, len(intro)+len(m.rows), page.Say(m.title))
	inside.CutTop(len(intro)).WriteLines(intro)
	m.drawRows(inside)
}

func (m *menu) drawRows(a canvas.Area) {
	top := canvas.Window(m.selected, len(m.rows), a.H)
	for y, line := range a.Table(2, "l", m.rows[top:min(top+a.H, len(m.rows))]...) {
		if top+y == m.selected {
			a.Put(0, y, '▶', canvas.Accent)
			line[1].Style = canvas.Accent | canvas.Bold
		}
		a.Write(2, y, line...)
		a.Sub(0, y, a.W, 1).OnClick(func(int, int) { m.selected = top + y })
	}
}
