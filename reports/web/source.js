// A source file, and beside it all that is known about the selected lines.
import { loadRun } from "./data.js";
import { facts, fill, h, link, plural, share } from "./dom.js";
import { Editor } from "./editor.js";
import { callChain, gateSubject } from "./gate.js";
import { Listing } from "./listing.js";
import { causeLegend, causeMeter, chip, gateHref, gateWords, hints, testList } from "./parts.js";
import { href, remember } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").File} File
 * @typedef {import("./data.js").Gate} Gate
 */

/** @param {Run} run @param {File} file */
function fileSummary(run, file) {
	const misses = run.misses.filter((miss) => miss.file === file.id);

	return [
		h(
			"p",
			"quiet",
			`Covered: ${share(file.covered, file.lines)} of ${plural(file.lines, "line")}, ` +
				`${share(file.functionsCovered, file.functions)} of functions, ` +
				`${share(file.branchesCovered, file.branches)} of branches`,
		),
		causeMeter(misses, file.lines),
		causeLegend(misses, { run: run.name, path: file.path }),
		!file.own && h("p", "quiet", "This file is in none of the run’s totals."),
	];
}

/** @param {Run} run @param {Gate} gate */
const gateLink = (run, gate) =>
	h(
		"div",
		"",
		h("a", { className: "gate", href: gateHref(run, gate) }, gateWords(gate)),
		h("span", "quiet", ` (${plural(gate.lines, "line")})`),
	);

/** @param {Listing} listing @param {number} line */
function regionAt({ run, file }, line) {
	return run.regions.find(
		(each) => each.file === file && each.line <= line && line <= each.lastLine,
	);
}

/**
 * @param {Listing} listing
 * @param {number} line
 * @param {Map<number, import("./data.js").Call[]>} calls
 */
function lineFacts(listing, line, calls) {
	const { run } = listing;
	const [miss, counts] = [listing.misses.get(line), listing.counts.get(line)];
	const [region, gates] = [regionAt(listing, line), listing.gates.get(line)];
	const gate = miss && run.gate(miss.gate);
	const chain = miss
		? (calls.get(miss.gate) || []).filter((call) => call.function === miss.function)
		: [];

	return facts([
		[
			"In",
			region &&
				`${region.function ? `${region.function}(), ` : ""}component ${region.component}`,
		],
		["Ran", counts && (counts.count ? plural(counts.count, "time") : "never")],
		["Run by", counts && counts.count > 0 && testList(run.testsIn(counts.tests))],
		[
			"Branches",
			counts &&
				counts.branches > 0 &&
				`${counts.branchesCovered} of ${counts.branches} taken`,
		],
		["Cause", miss && [chip(miss), h("span", "quiet", ` by ${miss.origin}`)]],
		["Its gate", gate && gateLink(run, gate)],
		["Calls", chain.length > 0 && callChain(run, chain)],
		["Remedy", miss && run.remedyFor(miss)],
		["Gates here", gates && gates.map((each) => gateLink(run, each))],
	]);
}

/**
 * What a review of the selection could be about.
 * @param {Listing} listing
 * @returns {import("./editor.js").Subject[]}
 */
function subjectsOf(listing) {
	const {
		run,
		selection: { first, last },
	} = listing;
	const [, miss] = [...listing.misses].find(([line]) => first <= line && line <= last) || [];
	const region = regionAt(listing, first);
	const name = region ? region.function : null;
	const code = { path: run.path(listing.file), function: name, gate: null };

	if (!miss) return [];

	const subjects = [
		{
			name: first === last ? "this line" : "these lines",
			target: { ...code, kind: "lines", line: first, lastLine: last },
			label: miss,
		},
	];

	if (region && name)
		subjects.push({
			name: `all of ${name}()`,
			target: { ...code, kind: "function", line: region.line, lastLine: region.lastLine },
			label: miss,
		});
	return [...subjects, gateSubject(run, run.gate(miss.gate))];
}

class SourcePage {
	/**
	 * @param {Listing} listing
	 * @param {File} file
	 * @param {Map<number, import("./data.js").Call[]>} calls
	 */
	constructor(listing, file, calls) {
		this.listing = listing;
		this.file = file;
		this.calls = calls;
		this.anchor = 0;
		this.cursor = 0;
		this.summary = h("div", "");
		this.details = h("div", "");
		this.reviews = h("div", "controls");
		this.editor = new Editor(listing.run, []);
		listing.element.onclick = (event) => {
			const target = /** @type {HTMLElement} */ (event.target);
			const row = /** @type {HTMLElement | null} */ (target.closest(".line"));

			if (row && !target.closest("a")) this.moveTo(Number(row.dataset.line), event.shiftKey);
		};
	}

	describe() {
		const {
			run,
			selection: { first, last },
		} = this.listing;

		fill(this.summary, fileSummary(run, this.file));
		fill(
			this.details,
			first > 0 && [
				h("h2", "", first === last ? `Line ${first}` : `Lines ${first} to ${last}`),
				lineFacts(this.listing, first, this.calls),
			],
		);
	}

	/** @param {number} line @param {boolean} extend whether the selection keeps its other end */
	moveTo(line, extend) {
		const { listing } = this;

		this.cursor = Math.max(1, Math.min(line, listing.text.length));
		this.anchor = (extend && this.anchor) || this.cursor;

		const [first, last] = [this.anchor, this.cursor].sort((a, b) => a - b);

		listing.select(first, last);
		listing.reveal(this.cursor);
		remember(
			href("source", {
				run: listing.run.name,
				file: this.file.path,
				line: first,
				to: last > first ? last : 0,
			}),
		);
		this.editor = new Editor(listing.run, subjectsOf(listing));
		this.editor.onchange = () => {
			listing.update();
			this.describe();
		};
		fill(this.reviews, this.editor.element);
		this.describe();
	}

	/**
	 * Goes to the next uncovered line that has another gate.
	 * @param {number} direction 1 or -1
	 */
	nextGap(direction) {
		const { misses } = this.listing;
		const here = misses.get(this.cursor);
		const [next] = [...misses]
			.filter(
				([line, miss]) =>
					(line - this.cursor) * direction > 0 && !(here && here.gate === miss.gate),
			)
			.sort(([a], [b]) => (a - b) * direction);

		if (next) this.moveTo(next[0], false);
	}

	keys() {
		return {
			...this.editor.keys(() => this.editor),
			j: () => this.moveTo(this.cursor + 1, false),
			k: () => this.moveTo(this.cursor - 1, false),
			J: () => this.moveTo(this.cursor + 1, true),
			K: () => this.moveTo(this.cursor - 1, true),
			"]": () => this.nextGap(1),
			"[": () => this.nextGap(-1),
		};
	}
}

/** @param {import("./route.js").Query} query @returns {Promise<import("./route.js").View>} */
export async function sourceView(query) {
	const run = await loadRun(query.run);
	const file = run.fileAt(query.file);
	const [source, { calls }] = await Promise.all([run.source(file.id), run.evidence()]);
	const page = new SourcePage(new Listing(run, file.id, source), file, calls);
	const [line, to] = [query.line, query.to].map((text) => parseInt(text, 10) || 0);
	const about = h(
		"div",
		"about",
		h("p", "quiet", link(href("files", { run: run.name }), run.name)),
		h("h1", "", file.path),
		!source.text && h("p", "trouble", "The database has no source for this file."),
		page.summary,
		page.details,
		hints({ "j k": "move", "J K": "select more", "[ ]": "other uncovered lines" }),
	);

	page.describe();
	return {
		title: file.path,
		element: h("div", "panes", h("aside", "", about, page.reviews), page.listing.element),
		keys: page.keys(),
		shown() {
			page.listing.show(line);
			if (line) page.moveTo(line, false);
			if (line && to) page.moveTo(to, true);
		},
	};
}
