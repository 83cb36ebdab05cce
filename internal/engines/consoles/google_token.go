package consoles

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/jwt"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const (
	googleTokenURL = "https://oauth2.googleapis.com/token"
	googleScope    = "https://www.googleapis.com/auth/webmasters"
)

// serviceAccount is a key file. Package oauth2/google would read it too, but it
// links the client of a cloud's metadata server and other kinds of credentials.
type serviceAccount struct {
	Email    string `json:"client_email"`
	Key      string `json:"private_key"`
	KeyID    string `json:"private_key_id"`
	TokenURL string `json:"token_uri"`
}

// readKeyFile never names the path, since people put the key itself in the variable.
func (g *google) readKeyFile() (serviceAccount, error) {
	const maxKeyFileBytes = 1 << 20
	var account serviceAccount
	file, err := os.Open(g.credential)
	if err != nil {
		return account, g.badKeyFile("consoles.key-file.unreadable")
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFileBytes))
	if err != nil {
		return account, g.badKeyFile("consoles.key-file.unreadable")
	}
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &account)
	account.TokenURL = cmp.Or(account.TokenURL, googleTokenURL)
	_, problem := weburl.Parse(account.TokenURL)
	if err != nil || account.Email == "" || account.Key == "" || problem != weburl.None {
		return account, g.badKeyFile("consoles.key-file.other-kind")
	}
	return account, nil
}

func (g *google) badKeyFile(key string) error {
	return &problemError{cause: BadKeyFile, detail: g.options.Lang.Say(key)}
}

// signIn asks for a read-only token, unless sitemaps are to be submitted.
func (g *google) signIn(ctx context.Context) (string, error) {
	account, err := g.readKeyFile()
	if err != nil {
		return "", err
	}
	g.account = account.Email
	scope := googleScope
	if !g.options.Submit {
		scope += ".readonly"
	}
	config := jwt.Config{Email: account.Email, PrivateKey: []byte(account.Key), PrivateKeyID: account.KeyID, TokenURL: account.TokenURL, Scopes: []string{scope}}
	exchange := &tokenExchange{ctx: ctx, endpoint: g.connect(account.TokenURL, "", explainTokenFailure)}
	token, err := config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Transport: exchange})).Token()
	switch {
	case !exchange.tried:
		return "", g.badKeyFile("consoles.key-file.damaged")
	case exchange.failure != nil:
		return "", exchange.failure
	case err != nil || token.AccessToken == "":
		return "", g.unreadable()
	}
	g.keepSecret(token.AccessToken)
	return token.AccessToken, nil
}

// tokenExchange carries the library's one request, so that remaps, retries and
// the timeout apply. It keeps the failure, which the library would turn into text.
type tokenExchange struct {
	ctx      context.Context
	endpoint *endpoint
	tried    bool
	failure  error
}

func (t *tokenExchange) RoundTrip(request *http.Request) (*http.Response, error) {
	t.tried = true
	defer request.Body.Close()
	if err := request.ParseForm(); err != nil {
		return nil, err
	}
	e := t.endpoint
	e.session.keepSecret(request.PostForm.Get("assertion"))
	body, err := e.read(e.client.Post(t.ctx, e.address("", nil), request.Header.Get("Content-Type"), []byte(request.PostForm.Encode())))
	if err != nil {
		t.failure = err
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

func explainTokenFailure(status int, body []byte) *problemError {
	var reply struct {
		Error       string
		Description string `json:"error_description"`
	}
	_ = json.Unmarshal(body, &reply) // The status says enough if the body is something else.
	problem := problemOfStatus(status, reply.Error, reply.Description)
	if status == http.StatusBadRequest || status == http.StatusForbidden {
		problem.cause = BadCredential
	}
	return problem
}
