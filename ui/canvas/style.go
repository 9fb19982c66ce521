package canvas

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// A Style says what a cell is for; the Theme decides its colours. It holds an
// ink for the text, an ink for the background, and attributes.
type Style uint32

// The inks.
const (
	Plain Style = iota
	Dim
	Faint // borders and what lies in the background
	Accent
	Good
	Bad
	Positive
	Negative
	laneInks
	classInks = laneInks + lanes
	paleInks  = classInks + classes // each ink above, faded towards the paper
	heatInks  = 2 * paleInks
)

// The attributes.
const (
	Bold Style = 1 << (16 + iota)
	Reverse
)

const (
	lanes   = 4
	classes = 10

	// HeatLevels is the number of steps from cold to hot.
	HeatLevels = 8
)

// Lane returns the ink of a lane.
func Lane(i int) Style { return laneInks + Style(i%lanes) }

// Class returns the ink of a class.
func Class(i int) Style { return classInks + Style(i%classes) }

// Heat returns a background ink on which plain text can be read.
func Heat(level int) Style { return heatInks + Style(level) }

// Pale returns an ink faded towards the paper.
func (s Style) Pale() Style { return s&0xff + paleInks }

// On returns the style on a background ink.
func (s Style) On(back Style) Style { return s | back&0xff<<8 }

// A Theme is what the terminal can show, and on what background.
type Theme struct {
	Light   bool
	Profile colorprofile.Profile
}

// Shades reports whether there are enough colours to tell areas apart by
// background alone. Otherwise they need patterns.
func (t Theme) Shades() bool { return t.Profile >= colorprofile.ANSI256 }

// The hues follow Okabe and Ito's palette for colour-blind viewers, darkened for
// light backgrounds. Nothing is told by colour alone.
var palette = [paleInks]struct {
	dark, light           string
	darkBasic, lightBasic ansi.BasicColor
}{
	Dim:           {"#9aa0b0", "#4a4f5a", ansi.White, ansi.Black},
	Faint:         {"#5a6075", "#858b97", ansi.BrightBlack, ansi.BrightBlack},
	Accent:        {"#7fd6e0", "#00646e", ansi.BrightCyan, ansi.Blue},
	Good:          {"#3fcfa5", "#00704f", ansi.BrightCyan, ansi.Blue},
	Bad:           {"#ff7b54", "#bf3000", ansi.BrightRed, ansi.Red},
	Positive:      {"#56b4e9", "#005bb0", ansi.BrightCyan, ansi.Blue},
	Negative:      {"#f5a623", "#b34f00", ansi.BrightYellow, ansi.Red},
	laneInks:      {"#f5a623", "#b34f00", ansi.BrightYellow, ansi.Red},
	laneInks + 1:  {"#56b4e9", "#005bb0", ansi.BrightCyan, ansi.Blue},
	laneInks + 2:  {"#e48fbf", "#9c2a74", ansi.BrightMagenta, ansi.Magenta},
	laneInks + 3:  {"#3fcfa5", "#00704f", ansi.BrightGreen, ansi.Green},
	classInks:     {"#2fd0b5", "#00705f", ansi.BrightCyan, ansi.Blue},
	classInks + 1: {"#f0d842", "#8a6500", ansi.BrightYellow, ansi.Red},
	classInks + 2: {"#c092ff", "#6f30c8", ansi.BrightMagenta, ansi.Magenta},
	classInks + 3: {"#ff8a5c", "#b83c00", ansi.BrightRed, ansi.Green},
	classInks + 4: {"#62b0ff", "#0058b8", ansi.BrightBlue, ansi.Cyan},
	classInks + 5: {"#f590c8", "#a82070", ansi.BrightGreen, ansi.Black},
	classInks + 6: {"#a5dc60", "#447000", ansi.Cyan, ansi.BrightBlue},
	classInks + 7: {"#d0d0d0", "#404040", ansi.White, ansi.BrightRed},
	classInks + 8: {"#d0a070", "#7a4a20", ansi.Yellow, ansi.BrightMagenta},
	classInks + 9: {"#8890e8", "#303890", ansi.Magenta, ansi.BrightBlack},
}

// colour returns an ink's colour, or nil for the terminal's own.
func (t Theme) colour(ink Style) color.Color {
	if ink == Plain || t.Profile < colorprofile.ANSI {
		return nil
	}
	pick := lipgloss.LightDark(!t.Light)
	paper := pick(lipgloss.Color("#ffffff"), lipgloss.Color("#16161e"))
	switch {
	case ink < paleInks && t.Shades():
		return t.Profile.Convert(pick(lipgloss.Color(palette[ink].light), lipgloss.Color(palette[ink].dark)))
	case ink < paleInks:
		return pick(palette[ink].lightBasic, palette[ink].darkBasic)
	case ink < heatInks && t.Shades():
		hue := Theme{t.Light, colorprofile.TrueColor}.colour(max(Dim, ink-paleInks))
		return t.Profile.Convert(lipgloss.Blend1D(20, paper, hue)[7])
	case ink < heatInks:
		return t.colour(ink - paleInks)
	case t.Shades():
		hot := pick(lipgloss.Color("#5aa8e6"), lipgloss.Color("#1f6cab"))
		return t.Profile.Convert(lipgloss.Blend1D(HeatLevels+1, paper, hot)[ink-heatInks+1])
	}
	return nil
}

// sequence returns the escape code that resets the terminal to a style.
func (t Theme) sequence(s Style) string {
	code := ansi.Style{}.Reset()
	if fore := t.colour(s & 0xff); fore != nil {
		code = code.ForegroundColor(fore)
	}
	if back := t.colour(s >> 8 & 0xff); back != nil {
		code = code.BackgroundColor(back)
	}
	if s&Bold != 0 {
		code = code.Bold()
	}
	if s&Reverse != 0 {
		code = code.Reverse(true)
	}
	return code.String()
}
