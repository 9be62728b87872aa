// Command time_go times go/scanner. ../src/program.rs describes its input and output.
package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"log"
	"os"
	"runtime"
	"time"
)

// A source keeps its token.File, so that only the warm-up pass grows a line table.
type source struct {
	file *token.File
	text []byte
}

func readNumber(in io.Reader) (number uint32) {
	if err := binary.Read(in, binary.BigEndian, &number); err != nil {
		log.Fatal(err)
	}
	return number
}

func load(in io.Reader) []source {
	sources := make([]source, readNumber(in))
	for i := range sources {
		text := make([]byte, readNumber(in))
		if _, err := io.ReadFull(in, text); err != nil {
			log.Fatal(err)
		}
		sources[i] = source{token.NewFileSet().AddFile("", -1, len(text)), text}
	}
	return sources
}

func scanAll(sources []source) (tokens, checksum int) {
	var s scanner.Scanner
	for _, source := range sources {
		s.Init(source.file, source.text, nil, scanner.ScanComments)
		for pos, tok, _ := s.Scan(); tok != token.EOF; pos, tok, _ = s.Scan() {
			tokens++
			checksum += int(tok) ^ int(pos)
		}
	}
	return tokens, checksum
}

func main() {
	in := bufio.NewReader(os.Stdin)
	sources := load(in)
	for _, err := in.ReadByte(); err == nil; _, err = in.ReadByte() {
		start := time.Now()
		tokens, checksum := scanAll(sources)
		elapsed := time.Since(start)
		// Otherwise a collection could run on into lexgen's turn.
		runtime.GC()
		fmt.Println(elapsed.Nanoseconds(), tokens, checksum)
	}
}
