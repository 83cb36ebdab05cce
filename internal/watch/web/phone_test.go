package web

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sitemapctl/sitemapctl/internal/testkit/browsertest"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

// phone is a browser with a screen of 360 pixels.
//
// It finds elements and notices new pages by running scripts again and again, and never waits for
// the browser's events. chromedp loses those when a page is replaced or restored on a busy machine.
type phone struct {
	t   *testing.T
	ctx context.Context
	// steps numbers the actions. The page on which the last one was taken has that number in window.step.
	steps int
}

func openPhone(t *testing.T) *phone {
	t.Helper()
	b := &phone{t: t, ctx: browsertest.Start(t)}
	watchtest.Check(t, chromedp.Do(b.ctx, chromedp.EmulateViewport(360, 700)))
	return b
}

// try gives the value of a script, which fails while one page replaces another.
func (b *phone) try(script string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, 20*time.Second)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")"))
}

func (b *phone) value(script string) (value string) {
	b.t.Helper()
	watchtest.Until(b.t, script, func() bool {
		var err error
		value, err = b.try(script)
		return err == nil
	})
	return value
}

// act runs a script once, as soon as the page has loaded and has the element, which the script knows as "it".
func (b *phone) act(selector, script string) {
	b.t.Helper()
	b.steps++
	once := fmt.Sprintf(`(() => {
		const it = document.querySelector(%q);
		if (window.step === %d) return true;
		if (document.readyState !== "complete" || !it?.checkVisibility()) return false;
		window.step = %[2]d;
		setTimeout(() => { const it = document.querySelector(%[1]q); %[3]s });
		return true;
	})()`, selector, b.steps, script)
	watchtest.Until(b.t, selector, func() bool { return b.value(once) == "true" })
}

// leave is act for a script that leads to another page. It waits until that page has loaded.
func (b *phone) leave(selector, script string) {
	b.t.Helper()
	b.act(selector, script)
	b.awaitNextPage()
}

func (b *phone) awaitNextPage() {
	b.t.Helper()
	hasLoaded := fmt.Sprintf(`window.step !== %d && document.readyState === "complete"`, b.steps)
	watchtest.Until(b.t, "the next page", func() bool { return b.value(hasLoaded) == "true" })
}

func (b *phone) visit(address string) {
	b.t.Helper()
	b.leave("html", fmt.Sprintf("location.assign(%q)", address))
}

func (b *phone) reload() {
	b.t.Helper()
	b.leave("html", "location.reload()")
}

// clickInView clicks the middle of the element, so it fails if something else covers that.
const clickInView = `it.scrollIntoView({block: "center", behavior: "instant"});
	const box = it.getClientRects()[0];
	const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
	(hit.closest("a, button, input") ?? hit).click()`

// press clicks a link or a button that leads to another page.
func (b *phone) press(selector string) {
	b.t.Helper()
	b.leave(selector, clickInView)
}

// change is act for a script that leaves the page where it is. It waits until the script has run.
func (b *phone) change(selector, script string) {
	b.t.Helper()
	b.act(selector, script+"; window.changed = window.step")
	watchtest.Until(b.t, "a change to "+selector, func() bool { return b.value("window.changed === window.step") == "true" })
}

func (b *phone) tick(selector string) {
	b.t.Helper()
	b.change(selector, clickInView)
}

func (b *phone) fill(selector, text string) {
	b.t.Helper()
	b.change(selector, fmt.Sprintf("it.value = %q", text))
}

// typeIn presses real keys, with the focus on the element.
func (b *phone) typeIn(selector, keys string) {
	b.t.Helper()
	b.change(selector, "it.focus()")
	watchtest.Check(b.t, chromedp.Do(b.ctx, chromedp.KeyEvent(keys)))
}

// choose gives a file to a field.
func (b *phone) choose(selector, name, content string) {
	b.t.Helper()
	b.change(selector, fmt.Sprintf(`const chosen = new DataTransfer(); chosen.items.add(new File([%q], %q));
		it.files = chosen.files; it.dispatchEvent(new Event("change"))`, content, name))
}

// readsWithout waits until the page says text, and fails for each fault whose script is then true.
// The text and the faults are read at one moment, because a page may reload itself.
func (b *phone) readsWithout(text string, faults map[string]string) {
	b.t.Helper()
	var found []string
	for fault, script := range faults {
		found = append(found, fmt.Sprintf("(%s) && %q", script, fault))
	}
	script := fmt.Sprintf(`document.readyState === "complete" && document.body.innerText.includes(%q) && [%s].filter(Boolean)`, text, strings.Join(found, ","))
	var answer string
	watchtest.Until(b.t, text, func() bool {
		answer = b.value(script)
		return answer != "false"
	})
	if answer != "" {
		b.t.Errorf("the page that says %q %s", text, answer)
	}
}

// reads waits until the page says text, and then checks what every page of the app must do.
func (b *phone) reads(text string) {
	b.t.Helper()
	b.readsWithout(text, map[string]string{
		"is wider than the phone": `document.documentElement.scrollWidth > 360`,
		"has lost its styles":     `getComputedStyle(document.body).display != "flex"`,
		"has no single heading":   `document.querySelectorAll("h1").length != 1`,
		"loads from elsewhere":    `performance.getEntriesByType("resource").some(r => !r.name.startsWith(location.origin))`,
		"has a field with no label": `[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
			.some(field => !field.labels.length && !field.ariaLabel)`,
	})
}

// readsDocument is [phone.reads] for a page that must work as one file.
func (b *phone) readsDocument(text string) {
	b.t.Helper()
	b.readsWithout(text, map[string]string{
		"is wider than the phone": `document.documentElement.scrollWidth > 360`,
		"has lost its styles":     `getComputedStyle(document.body).maxWidth == "none"`,
		"loads another file":      `performance.getEntriesByType("resource").length > 0`,
	})
}
