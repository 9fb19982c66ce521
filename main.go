// Command bplab lets students watch back-propagation learn.
package main

import (
	"os"

	"bplab/ui/command"
)

func main() { os.Exit(command.Main(os.Args[1:])) }
