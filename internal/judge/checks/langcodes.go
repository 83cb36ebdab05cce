package checks

import (
	"strings"

	"golang.org/x/text/language"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
)

// The two-letter codes in force. x/text also accepts withdrawn, reserved and
// private ones, which Google does not, so it only suggests.
const (
	// ISO 639-1.
	languageCodes = "aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz " +
		"ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu " +
		"ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my " +
		"na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw " +
		"sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty " +
		"ug uk ur uz ve vi vo wa wo xh yi yo za zh zu"
	// ISO 3166-1 alpha-2.
	regionCodes = "ad ae af ag ai al am ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs bt bv bw by bz " +
		"ca cc cd cf cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg eh er es et fi fj fk fm fo fr " +
		"ga gb gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht hu id ie il im in io iq ir is it je jm jo jp " +
		"ke kg kh ki km kn kp kr kw ky kz la lb lc li lk lr ls lt lu lv ly " +
		"ma mc md me mf mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na nc ne nf ng ni nl no np nr nu nz om " +
		"pa pe pf pg ph pk pl pm pn pr ps pt pw py qa re ro rs ru rw " +
		"sa sb sc sd se sg sh si sj sk sl sm sn so sr ss st sv sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv tw tz " +
		"ua ug um us uy uz va vc ve vg vi vn vu wf ws ye yt za zm zw"
)

const defaultCode = "x-default"

func isCodeIn(list, code string) bool {
	return len(code) == 2 && !strings.Contains(code, " ") && strings.Contains(list, strings.ToLower(code))
}

func isRegion(code string) bool { return isCodeIn(regionCodes, code) }

func isNewsLanguage(code string) bool {
	if len(code) == 3 {
		_, err := language.ParseBase(code)
		return err == nil
	}
	return isCodeIn(languageCodes, code) || code == "zh-cn" || code == "zh-tw"
}

// codeProblem is the cause why code is no hreflang value, or empty.
func codeProblem(code string) catalogue.Cause {
	if strings.EqualFold(code, defaultCode) {
		return ""
	}
	if strings.Contains(code, "_") {
		return "underscore"
	}
	parts := strings.SplitN(code, "-", 4)
	if !isCodeIn(languageCodes, parts[0]) {
		return "language"
	}
	parts = parts[1:]
	if len(parts) > 0 && len(parts[0]) == len("Hant") {
		if _, err := language.ParseScript(parts[0]); err != nil {
			return "script"
		}
		parts = parts[1:]
	}
	if len(parts) > 1 || len(parts) == 1 && !isRegion(parts[0]) {
		return "region"
	}
	return ""
}

// MendHreflang gives the code that an invalid one can only have meant.
func MendHreflang(code string) (string, bool) {
	parts := strings.SplitN(strings.ReplaceAll(strings.TrimSpace(code), "_", "-"), "-", 4)
	// This turns "eng" into "en", and the withdrawn "iw" into "he".
	if !isCodeIn(languageCodes, parts[0]) && len(parts[0]) <= len("eng") {
		if tag, err := language.Parse(parts[0]); err == nil {
			if base, confidence := tag.Base(); confidence == language.Exact {
				parts[0] = base.String()
			}
		}
	}
	if last := len(parts) - 1; last > 0 && strings.EqualFold(parts[last], "UK") {
		parts[last] = "GB"
	}
	mended := strings.Join(parts, "-")
	return mended, codeProblem(mended) == ""
}

// suggestHreflang also offers a likely code: a country's language, or the language alone.
func suggestHreflang(code string) (string, bool) {
	if mended, ok := MendHreflang(code); ok {
		return mended, true
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(code, "_", "-"), "-")
	switch {
	case isCodeIn(languageCodes, first):
		return strings.ToLower(first), true
	case isRegion(first):
		base, _ := language.Make("und-" + first).Base()
		return base.String(), isCodeIn(languageCodes, base.String())
	}
	return defaultCode, strings.Contains(strings.ToLower(code), "default")
}
