package screen

import (
	"slices"

	"bplab/data/phrase"
	"bplab/ui/canvas"
	"bplab/ui/lesson"
	"bplab/ui/walk"
)

// A course is a lesson under way, in a panel under the real screens.
type course struct {
	*App
	lesson *lesson.Lesson // nil when there is none
	step   int
}

func (a *App) openLessons() { a.open(a.lessonMenu()) }

func (a *App) lessonMenu() *menu {
	m := &menu{title: phrase.New("Lessons"), choose: func(row int) {
		a.course = course{App: a, lesson: &lesson.All()[row]}
		a.course.goTo(0)
	}}
	for _, l := range lesson.All() {
		m.rows = append(m.rows, canvas.Line{canvas.Plain.Of(l.Name), canvas.Dim.Of(a.look.Text(l.Title))})
	}
	return m
}

func (c *course) keys() []binding {
	if c.lesson == nil {
		return nil
	}
	return []binding{
		bindPair("b n", "b backspace", "n enter", phrase.New("the lesson's last or next step (also enter)"), func(by int) { c.goTo(c.step + by) }),
		bind("esc", "esc", phrase.New("leave the lesson"), func() { c.lesson = nil }),
	}
}

// goTo shows a step, on the screen that the steps before it lead to. One that has
// settings starts afresh, paused. So the lesson goes as rehearsed, whatever was pressed before.
func (c *course) goTo(step int) {
	if step >= len(c.lesson.Steps) {
		done := c.lesson
		c.lesson = nil
		m := c.lessonMenu()
		m.intro = phrase.New("That was the end of %s.", done.Name)
		m.selected = cycle(slices.Index(lesson.Names(), done.Name), 1, len(m.rows))
		c.open(m)
		return
	}
	c.step = max(step, 0)
	if settings := c.lesson.Steps[c.step].Settings; settings != nil {
		c.resetViews()
		c.paused = true
		c.load(c.current("seed").With(settings))
	}
	tab, stages := c.lesson.Place(c.step)
	c.tab = tab
	if v, ok := c.views[tab].(*stepView); ok {
		v.stage, v.checking = walk.Stage(stages), false
	}
}

// text returns the step's text, with its keys lit.
func (c *course) text() []canvas.Line {
	step := c.lesson.Steps[c.step]
	text := canvas.Line{(canvas.Accent | canvas.Bold).Of(c.look.T("%s: ", step.Kind.Name()))}
	for i, part := range lesson.Parts(c.look.Text(step.Text)) {
		text = append(text, []canvas.Style{canvas.Plain, canvas.Accent | canvas.Reverse}[i%2].Of(part))
	}
	return c.look.Wrap(c.width-2, 0, text...)
}

func (c *course) height() int {
	if c.lesson == nil {
		return 0
	}
	return 1 + len(c.text())
}

// draw takes the panel from the bottom of the page.
func (c *course) draw(page *canvas.Area) {
	if c.lesson == nil {
		return
	}
	panel := page.CutBottom(c.height())
	rule := panel.CutTop(1)
	rule.Fill('━', canvas.Accent)
	keys := canvas.Dim.Of(" " + page.T("n next  b back  esc leave") + " ")
	rule.WriteRight(rule.W-1, 0, keys)
	rule.Sub(0, 0, rule.W-rule.Width(keys), 1).Caption(0,
		canvas.Plain.Of(page.T("%d/%d ", c.step+1, len(c.lesson.Steps))), canvas.Bold.Of(page.Text(c.lesson.Title)))
	panel.Inset(1, 0).WriteLines(c.text())
}
