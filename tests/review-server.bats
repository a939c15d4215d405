#!/usr/bin/env bats
# fscov serve: who may use it, and its pages in a browser.

load review-helpers

start_server() {
	demo_run r
	mkfifo printed
	"$FSCOV" serve >printed 3>&- &
	server=$!
	read -r url <printed
	origin=${url%/*/}
}

teardown() {
	[ -z "${server:-}" ] || { kill "$server" && wait "$server"; }
}

# answers STATUS CURL-ARGUMENT...
answers() {
	same "$(curl -s --noproxy '*' -o answer -w '%{http_code}' "${@:2}")" "$1"
}

REVIEW='{"run":"r","author":"ann","kind":"lines","path":"demo.c","line":27,"cause":"Evolution"}'

@test "it listens on loopback only, and needs its token to read or write" {
	start_server
	[[ $url =~ ^http://127.0.0.1:[0-9]+/[0-9a-f]{32}/$ ]]
	grep -q " 0100007F:$(printf %04X "${origin##*:}") 00000000:0000 0A " /proc/net/tcp
	answers 200 "$url"
	answers 403 "$origin/"
	answers 403 "$origin/data/overview.js"
	answers 403 "${url%?/}x/"
	unchanged_by answers 403 -H "Origin: $origin" -d "$REVIEW" "$origin/review"
	answers 200 -H "Origin: $origin" -d "$REVIEW" "${url}review"
	same "$(pick 11,13 reviews)" Evolution,ann
}

@test "a review is not saved over one of another extent that the page had not seen" {
	start_server
	fscov annotate --gate demo.c:26 Unknown --author bob
	unchanged_by answers 200 -H "Origin: $origin" -d "$REVIEW" "${url}review"
	grep -q '"saved":null.*"bob"' answer
	answers 200 -H "Origin: $origin" -d "{\"seen\":1,${REVIEW#?}" "${url}review"
	same "$(pick 4,13 reviews | xargs)" 'replaced,bob current,ann'
}

@test "a request for another host, or from another origin, is refused even with the token" {
	start_server
	answers 200 -H 'Host: localhost:9' "$url"
	answers 403 -H 'Host: localhost.example' "$url"
	answers 403 -H 'Origin: http://site.example' "${url}data/overview.js"
	unchanged_by answers 403 -H 'Origin: http://127.0.0.1:1' -d "$REVIEW" "${url}review"
	unchanged_by answers 403 -H 'Origin: null' -d "$REVIEW" "${url}review"
	unchanged_by answers 403 -d "$REVIEW" "${url}review"
}

@test "it serves no file by its path, and refuses what is too large or makes no sense" {
	start_server
	for name in fscov.db demo.c ../demo.c ..%2f..%2fschema.sql data/../../schema.sql data/.js \
		data/run-1.js data/source-0-99.js data/counts-0--1.js tables/setup.db; do
		answers 404 --path-as-is "$url$name"
	done
	head -c 70000 /dev/zero >large
	answers 413 -H "Origin: $origin" --data-binary @large "${url}review"
	answers 411 -H "Origin: $origin" -H 'Transfer-Encoding: chunked' -d "$REVIEW" "${url}review"
	answers 405 -X DELETE "$url"
	for body in '' '[]' '{"run":"r"}' "${REVIEW/27/15}" "${REVIEW/lines/all}" "${REVIEW/Evolution/x}"; do
		unchanged_by answers 400 -H "Origin: $origin" -d "$body" "${url}review"
	done
}

@test "it serves the files of the site on disk, as the database is now" {
	start_server
	fscov annotate demo.c:27 Evolution
	fscov report --html site
	for name in tables/causes.csv figures/causes.svg data/run-0.js data/counts-0-0.js style.css; do
		answers 200 "$url$name"
		cmp answer "site/$name"
	done
	refused 1 'Address already in use' serve --port "${origin##*:}"
	fscov delete r
	answers 500 "$url"
	grep -q 'has been deleted' answer
}

@test "in a browser, gates are reviewed from the keyboard, kept, undone, and never overwritten unseen" {
	demo_run r
	in_browser Served
}
