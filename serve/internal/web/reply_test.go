package web

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestASlowReplyBecomesAStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := httptest.NewRecorder()
		r := &reply{w: recorder, forms: forms{json: true, stream: true}}
		r.keepAlive()
		time.Sleep(2*keepAlive + time.Second)
		r.finish(http.StatusOK, []byte("{}"))
		r.notify([]byte("too late"))
		time.Sleep(time.Hour)
		assert.Equal(t, "text/event-stream", recorder.Header().Get("Content-Type"))
		assert.Equal(t, ":\n\n:\n\nevent: message\ndata: {}\n\n", recorder.Body.String())
	})
}
