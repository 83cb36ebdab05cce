package fetched

import (
	"net/http"
	"strconv"
	"strings"
)

// IsRefusal reports whether a status refuses this tool, which does not show that search
// engines are refused too. A 407 comes from the user's own proxy.
func IsRefusal(status int) bool {
	return status == http.StatusForbidden || status == http.StatusProxyAuthRequired || status == http.StatusTooManyRequests
}

// IsGone reports whether a status says that nothing is at the address.
func IsGone(status int) bool { return status == http.StatusNotFound || status == http.StatusGone }

// StatusText spells a status as in "404 Not Found".
func StatusText(status int) string {
	return strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status))
}

// IsBusy reports whether a status says that the server has too much work to answer now.
func IsBusy(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable || status == http.StatusGatewayTimeout
}
