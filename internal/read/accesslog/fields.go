package accesslog

import (
	"cmp"
	"strings"
)

// field is the meaning of a named value, in the formats whose owner chooses the values.
type field uint8

const (
	ignoredField field = iota
	dateField
	timeField
	stampField
	endStampField
	addressField
	forwardedField
	methodField
	schemeField
	portField
	hostField
	// edgeHostField is the site's host in IIS, and the CDN's own in CloudFront.
	edgeHostField
	targetField
	pathField
	queryField
	statusField
	agentField
	fieldCount
)

// w3cField knows the names of IIS and CloudFront, in lower case.
func w3cField(name string) field {
	switch name {
	case "date":
		return dateField
	case "time":
		return timeField
	case "timestamp", "timestamp(ms)":
		return stampField
	case "c-ip":
		return addressField
	case "x-forwarded-for", "cs(x-forwarded-for)", "cf-connecting-ip", "true-client-ip", "x-real-ip", "client-ip":
		return forwardedField
	case "cs-method":
		return methodField
	case "cs-protocol":
		return schemeField
	case "s-port":
		return portField
	case "x-host-header", "cs-host":
		return hostField
	case "cs(host)":
		return edgeHostField
	case "cs-uri":
		return targetField
	case "cs-uri-stem":
		return pathField
	case "cs-uri-query":
		return queryField
	case "sc-status":
		return statusField
	case "cs(user-agent)", "cs-user-agent":
		return agentField
	}
	return ignoredField
}

func cloudflareField(name string) field {
	switch name {
	case "EdgeStartTimestamp", "Datetime":
		return stampField
	case "EdgeEndTimestamp":
		return endStampField
	case "ClientIP":
		return addressField
	case "ClientRequestMethod":
		return methodField
	case "ClientRequestScheme":
		return schemeField
	case "ClientRequestHost":
		return hostField
	case "ClientRequestURI":
		return targetField
	case "ClientRequestPath":
		return pathField
	case "ClientRequestQuery":
		return queryField
	case "EdgeResponseStatus":
		return statusField
	case "ClientRequestUserAgent":
		return agentField
	}
	return ignoredField
}

// record is the named values of one line.
type record struct {
	values [fieldCount]string
	has    [fieldCount]bool
}

func (rec *record) set(f field, value string) {
	rec.values[f] = value
	rec.has[f] = true
}

func (rec *record) get(f field) string { return orEmpty(rec.values[f]) }

// lack is the first value that a line needs and does not have.
func (rec *record) lack() Problem {
	has := &rec.has
	switch {
	case !has[agentField]:
		return NoAgent
	case !has[stampField] && !has[endStampField] && (!has[dateField] || !has[timeField]):
		return NoTime
	case !has[targetField] && !has[pathField]:
		return NoTarget
	case !has[statusField]:
		return NoStatus
	}
	return none
}

// fill turns a record into a request.
func (p *parser) fill(r *Request, rec *record) Problem {
	r.agent = rec.get(agentField)
	if r.Format == CloudFront && strings.Contains(r.agent, "2F") {
		r.agent = strings.NewReplacer("%2F", "/", "%252F", "/").Replace(r.agent)
	}
	if lack := rec.lack(); lack != none {
		return lack
	}
	var hasTime, hasStatus bool
	if rec.has[dateField] && rec.has[timeField] {
		r.UnixMilli, hasTime = p.clock.utc(rec.get(dateField), rec.get(timeField))
	} else {
		r.UnixMilli, hasTime = p.clock.stamp(cmp.Or(rec.get(stampField), rec.get(endStampField)))
	}
	r.Status, hasStatus = parseStatus(rec.values[statusField])
	if !hasTime || !hasStatus {
		return Damaged
	}
	r.Address = rec.get(addressField)
	r.Forwarded = rec.get(forwardedField)
	r.Method = rec.get(methodField)
	r.Scheme = rec.get(schemeField)
	if r.Scheme != "http" && r.Scheme != "https" {
		r.Scheme = schemeOfPort(rec.get(portField))
	}
	r.Host = rec.get(hostField)
	if edge := rec.get(edgeHostField); r.Host == "" && !strings.HasSuffix(edge, ".cloudfront.net") {
		r.Host = edge
	}
	r.setTarget(cmp.Or(rec.get(targetField), rec.get(pathField)))
	if !strings.Contains(r.Target, "?") {
		r.query = rec.get(queryField)
	}
	return none
}
