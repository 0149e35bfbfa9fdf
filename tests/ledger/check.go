// Checks the ledger's notes and proofs with Go's sumdb packages, which share no code with ours.
// It reads JSON on standard input, and prints what it has checked or the first fault.
package main

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

type evidence struct {
	Key        string
	Notes      []string
	Inclusions []struct {
		Index, Size int64
		Leaf        string
		Hashes      []string
	}
	Consistencies []struct {
		From, To int64
		Hashes   []string
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func hashes(texts []string) (all []tlog.Hash) {
	for _, text := range texts {
		var hash tlog.Hash
		copy(hash[:], must(hex.DecodeString(text)))
		all = append(all, hash)
	}
	return all
}

func main() {
	var given evidence
	must(0, json.NewDecoder(os.Stdin).Decode(&given))
	public, roots := must(base64.RawURLEncoding.DecodeString(given.Key)), map[int64]tlog.Hash{}
	for _, signed := range given.Notes {
		origin, _, _ := strings.Cut(signed, "\n")
		verifier := must(note.NewVerifier(must(note.NewEd25519VerifierKey(origin, public))))
		lines := strings.Split(must(note.Open([]byte(signed), note.VerifierList(verifier))).Text, "\n")
		roots[must(strconv.ParseInt(lines[1], 10, 64))] = must(tlog.ParseHash(lines[2]))
	}
	for _, p := range given.Inclusions {
		leaf := tlog.RecordHash([]byte(p.Leaf))
		must(0, tlog.CheckRecord(hashes(p.Hashes), p.Size, roots[p.Size], p.Index, leaf))
	}
	for _, p := range given.Consistencies {
		must(0, tlog.CheckTree(hashes(p.Hashes), p.To, roots[p.To], p.From, roots[p.From]))
	}
	fmt.Println(len(roots), len(given.Inclusions), len(given.Consistencies))
}
