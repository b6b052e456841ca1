// Command bare is the least that a Go server can spend on a call: it reads each
// request, and answers with the result in the variable BARE_RESULT.
package main

import (
	"bufio"
	"bytes"
	"flag"
	"io"
	"log"
	"net/http"
	"os"
	"slices"
)

var ending = []byte(`,"result":` + os.Getenv("BARE_RESULT") + "}\n")

// answer returns nil for a notification.
func answer(request []byte) []byte {
	versionAndID, _, _ := bytes.Cut(request, []byte(`,"method":`))
	if !bytes.Contains(versionAndID, []byte(`"id"`)) {
		return nil
	}
	return slices.Concat(versionAndID, ending)
}

// A failure to read or write shows at the client.
func main() {
	addr := flag.String("http", "", "serve HTTP at this address")
	flag.Parse()
	if *addr == "" {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			_, _ = os.Stdout.Write(answer(lines.Bytes()))
		}
		return
	}
	log.Fatal(http.ListenAndServe(*addr, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(answer(request))
	})))
}
