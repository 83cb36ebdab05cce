package indexnow

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// SharedEndpoint passes URLs on to every engine that takes part in IndexNow.
const SharedEndpoint = "https://api.indexnow.org/indexnow"

// Reply is what an endpoint answered to a batch.
type Reply struct {
	Batch  Batch
	Status int
	// Detail is the endpoint's own explanation, if it gave one.
	Detail string
	// RetryAfter and Location are those headers.
	RetryAfter, Location string
}

// Submit sends batches to endpoint, and follows no redirect. It tells onReply of each answer, and counts the
// URLs that were received. After a refusal it skips the host's other batches, or all of them if the endpoint
// itself is the trouble. The error is for a request that got no answer.
func Submit(ctx context.Context, endpoint weburl.URL, batches []Batch, options fetch.Options, onReply func(Reply)) (received int, err error) {
	options.Header = nil // The headers are meant for the site, and may hold its password.
	client := fetch.NewClient(endpoint, options)
	defer func() { _ = client.Close() }()
	refused := map[string]bool{}
	for _, batch := range batches {
		if refused[batch.Host] {
			continue
		}
		reply, err := post(ctx, client, endpoint, batch)
		if err != nil {
			return received, words.Wrap(err, "indexnow.no-answer", words.Text("endpoint", endpoint.String()))
		}
		onReply(reply)
		switch {
		case reply.Received():
			received += len(batch.URLs)
		case reply.blamesBatch():
			refused[batch.Host] = true
		default:
			return received, nil
		}
	}
	return received, nil
}

func post(ctx context.Context, client *fetch.Client, endpoint weburl.URL, batch Batch) (Reply, error) {
	body, err := json.Marshal(batch)
	if err != nil {
		return Reply{}, err
	}
	response, err := client.Post(ctx, endpoint, "application/json; charset=utf-8", body)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	return Reply{
		Batch: batch, Status: response.Status, Detail: strings.ReplaceAll(detailOf(response.Body), batch.Key, "KEY"),
		RetryAfter: response.Header.Get("Retry-After"), Location: response.Header.Get("Location"),
	}, nil
}

// detailOf takes the message from a JSON body, or a short plain one whole.
func detailOf(body io.Reader) string {
	const mostRead, mostQuoted = 4 << 10, 300
	data, _ := io.ReadAll(io.LimitReader(body, mostRead)) // The status is the answer, so a body that cannot be read is no error.
	var structured struct{ Message string }
	detail := strings.TrimSpace(string(data))
	if json.Unmarshal(data, &structured) == nil {
		detail = structured.Message
	}
	if len(detail) > mostQuoted || strings.HasPrefix(detail, "<") {
		return ""
	}
	return detail
}

// Received reports whether the endpoint took the batch. That promises no crawl.
func (r Reply) Received() bool { return r.Status == http.StatusOK || r.Status == http.StatusAccepted }

func (r Reply) blamesBatch() bool {
	return r.Status == http.StatusBadRequest || r.Status == http.StatusForbidden || r.Status == http.StatusUnprocessableEntity
}

// Message says what the reply means, and what to do about a refusal.
func (r Reply) Message() words.Message {
	outcome := []words.Arg{words.Count(len(r.Batch.URLs)), words.Text("host", r.Batch.Host), words.Text("status", strconv.Itoa(r.Status))}
	switch r.Status {
	case http.StatusOK:
		return words.New("indexnow.received", outcome...)
	case http.StatusAccepted:
		return words.New("indexnow.pending", append(outcome, r.keyFile())...)
	}
	return words.New("indexnow.refused", append(outcome, words.Nested("why", r.why()))...)
}

func (r Reply) why() words.Message {
	switch {
	case r.Status == http.StatusBadRequest:
		return words.New("indexnow.why.format")
	case r.Status == http.StatusForbidden:
		return words.New("indexnow.why.key", r.keyFile())
	case r.Status == http.StatusUnprocessableEntity:
		return words.New("indexnow.why.foreign", r.keyFile())
	case r.Status == http.StatusTooManyRequests && r.RetryAfter != "":
		return words.New("indexnow.why.wait", words.Text("value", r.RetryAfter))
	case r.Status == http.StatusTooManyRequests:
		return words.New("indexnow.why.too-many")
	case r.Status >= http.StatusInternalServerError:
		return words.New("indexnow.why.down")
	case r.Location != "":
		return words.New("indexnow.why.moved", words.Text("url", r.Location))
	}
	return words.New("indexnow.why.endpoint")
}

// keyFile leaves the key out, since logs are often public.
func (r Reply) keyFile() words.Arg {
	file := cmp.Or(r.Batch.KeyLocation, "https://"+r.Batch.Host+"/KEY.txt")
	return words.Text("file", strings.ReplaceAll(file, r.Batch.Key, "KEY"))
}
