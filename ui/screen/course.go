package screen

import (
	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/lesson"
)

// A course is a lesson under way, in a panel under the real screens.
type course struct {
	*App
	lesson *lesson.Lesson // nil when there is none
	step   int
}

const courseRows = 3 // of text

func (a *App) openLessons() {
	m := &menu{title: phrase.New("Lessons"), choose: func(row int) {
		a.course = course{App: a, lesson: &lesson.All()[row]}
		a.course.goTo(0)
	}}
	for _, l := range lesson.All() {
		m.rows = append(m.rows, canvas.Line{canvas.Plain.Of(l.Name), canvas.Dim.Of(a.look.Text(l.Title))})
	}
	a.open(m)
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

// goTo shows a step. One that has settings starts afresh, paused, so that the
// lesson goes as rehearsed whatever was pressed before.
func (c *course) goTo(step int) {
	if step >= len(c.lesson.Steps) {
		c.lesson = nil
		c.openLessons()
		return
	}
	c.step = max(step, 0)
	if settings := c.lesson.Steps[c.step].Settings; settings != nil {
		seed := c.experiment().Choices()["seed"]
		c.resetViews()
		c.paused = true
		c.load(model.Choices{"seed": seed}.With(settings))
	}
}

func (c *course) height() int {
	if c.lesson == nil {
		return 0
	}
	return courseRows + 1
}

// draw takes the panel from the bottom of the page.
func (c *course) draw(page *canvas.Area) {
	if c.lesson == nil {
		return
	}
	step := c.lesson.Steps[c.step]
	text := canvas.Line{(canvas.Accent | canvas.Bold).Of(page.T("%s: ", step.Kind.Name()))}
	for i, part := range lesson.Parts(page.Text(step.Text)) {
		text = append(text, []canvas.Style{canvas.Plain, canvas.Accent | canvas.Reverse}[i%2].Of(part))
	}
	lines := page.Wrap(page.W-2, 0, text...)
	panel := page.CutBottom(1 + max(courseRows, len(lines)))
	rule := panel.CutTop(1)
	rule.Fill('━', canvas.Accent)
	rule.Caption(0, canvas.Bold.Of(page.Text(c.lesson.Title)), canvas.Dim.Of(page.T("  %d/%d", c.step+1, len(c.lesson.Steps))))
	rule.WriteRight(rule.W-2, 0, canvas.Dim.Of(" "+page.T("n next  b back  esc leave")+" "))
	panel.Inset(1, 0).WriteLines(lines)
}
