//go:build unix

package command_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var savePicture = flag.Bool("picture", false, "rewrite docs/race.png, the README's picture")

// TestPicture photographs the real program at the end of its default race.
func TestPicture(t *testing.T) {
	const columns, rows, cellWidth, cellHeight, margin = 100, 28, 12, 23, 14
	term := launch(t, columns, rows, false, binary, "--pace", "0", "--theme", "dark").await("done", "One seed proves nothing", "q quit")
	if !*savePicture {
		return
	}
	face := func(ttf []byte) font.Face {
		parsed, _ := opentype.Parse(ttf)
		face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 20, DPI: 72})
		return face
	}
	faces := map[bool]font.Face{false: face(dejavusansmono.TTF), true: face(dejavusansmonobold.TTF)}
	picture := image.NewRGBA(image.Rect(-margin, -margin, columns*cellWidth+margin, rows*cellHeight+margin))
	ink, paper := color.Color(color.Gray{0xe0}), color.Color(color.RGBA{0x16, 0x16, 0x1e, 0xff})
	draw.Draw(picture, picture.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	term.mutex.Lock()
	defer term.mutex.Unlock()
	for i := range columns * rows {
		cell, corner := term.screen.CellAt(i%columns, i/columns), image.Pt(i%columns*cellWidth, i/columns*cellHeight)
		front := ink
		if cell.Style.Fg != nil {
			front = cell.Style.Fg
		}
		if cell.Style.Attrs&uv.AttrReverse != 0 {
			draw.Draw(picture, image.Rect(0, 0, cellWidth, cellHeight).Add(corner), image.NewUniform(front), image.Point{}, draw.Src)
			front = paper
		}
		pen := font.Drawer{Dst: picture, Src: image.NewUniform(front), Face: faces[cell.Style.Attrs&uv.AttrBold != 0], Dot: fixed.P(corner.X, corner.Y+18)}
		pen.DrawString(cell.Content)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(projectRoot+"/docs/race.png", file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
