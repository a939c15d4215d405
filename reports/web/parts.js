// Small pieces that several views show.
import { linesOf, rank, site } from "./data.js";
import { count, h, link, meter, plural } from "./dom.js";
import { href } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Gate} Gate
 * @typedef {import("./data.js").Label} Label
 * @typedef {import("./data.js").Miss} Miss
 */

/** @param {Label} label */
export const labelText = ({ cause, subcause }) => (subcause ? `${cause}/${subcause}` : cause);

/** @param {string} cause */
export const causeNamed = (cause) =>
	site.causes.find(({ name }) => name === cause) || site.causes[site.causes.length - 1];

/**
 * @template {HTMLElement} Tinted
 * @param {Tinted} element
 * @param {string} cause
 */
export function tint(element, cause) {
	element.style.setProperty("--cause", causeNamed(cause).colour);
	return element;
}

/** @param {Label} label */
export function chip({ cause, subcause }) {
	const title = `Needs ${causeNamed(cause).needs}`;

	return tint(
		h(
			"span",
			{ className: "chip", title },
			cause,
			subcause && h("span", "quiet", h("wbr", ""), `/${subcause}`),
		),
		cause,
	);
}

/**
 * The causes of some lines, with how many each has if they differ.
 * @param {Miss[]} misses
 */
export function chips(misses) {
	const labels = rank(misses, labelText);

	return labels.map((label) =>
		h("div", "", chip(label.misses[0]), labels.length > 1 && ` ${count(label.lines)}`),
	);
}

/**
 * A bar with each cause's share of `total` lines.
 * @param {Miss[]} misses
 * @param {number} total
 */
export function causeMeter(misses, total) {
	return meter(
		site.causes.map(({ name, colour }) => ({
			fraction: linesOf(misses.filter((miss) => miss.cause === name)) / (total || 1),
			colour,
		})),
	);
}

/**
 * The key to such bars, which leads to the gates of each cause.
 * @param {Miss[]} misses
 * @param {Record<string, string>} query that chooses those lines
 */
export function causeLegend(misses, query) {
	return h(
		"p",
		"legend",
		rank(misses, (miss) => miss.cause).map(({ key: cause, lines }) =>
			link(
				href("gates", { cause, ...query }),
				chip({ cause, subcause: null }),
				` ${count(lines)}`,
			),
		),
	);
}

/** @param {Run} run @param {Gate} gate */
export const gateQuery = (run, gate) => ({
	run: run.name,
	file: run.path(gate.file),
	line: gate.line,
	gate: gate.name,
});

/** @param {Run} run @param {Gate} gate */
export const gateHref = (run, gate) => href("gate", gateQuery(run, gate));

/** @param {Run} run @param {number} file @param {number} [line] */
export const sourceHref = (run, file, line) =>
	href("source", { run: run.name, file: run.path(file), line });

/** @param {Run} run @param {{file: number, line: number}} place */
export const placeLink = (run, { file, line }) =>
	h("a", { className: "place", href: sourceHref(run, file, line) }, `${run.path(file)}:${line}`);

/**
 * What never happened at a gate.
 * @param {Gate} gate
 */
export function gateWords({ kind, condition, operand, needs, function: name }) {
	const subject = h("code", "", operand || condition || name || "");

	switch (kind) {
		case "entry":
			return ["nothing called ", subject];
		case "unreferenced":
			return ["nothing refers to ", subject];
		case "scope":
			return ["start-up or debugging code in ", subject];
		case "none":
			return name ? ["no gate was found in ", subject] : ["no gate was found"];
		default:
			return condition
				? [subject, " was never ", h("code", "", needs || "that")]
				: [`a ${kind} that was never taken`];
	}
}

/** @param {Record<string, string>} meanings by their keys, between which there are spaces */
export function hints(meanings) {
	return h(
		"p",
		"quiet hints",
		Object.entries(meanings).map(([keys, meaning]) =>
			h(
				"span",
				"",
				keys.split(" ").map((key) => h("kbd", "", key)),
				` ${meaning}`,
			),
		),
	);
}

const FEW_TESTS = 6;

/** @param {string[]} names */
export function testList(names) {
	const list = h(
		"p",
		"tests",
		[...names].sort().map((name) => [h("span", "", name), " "]),
	);

	return h(
		"details",
		{ open: names.length <= FEW_TESTS },
		h("summary", "", plural(names.length, "test")),
		list,
	);
}

/**
 * Links to the files of a table, or of a figure and its table.
 * @param {string} name
 */
export function downloads(name, figure = "") {
	const forms = { CSV: "csv", JSON: "json", Markdown: "md", LaTeX: "tex" };

	return h(
		"span",
		"downloads",
		figure && link(`figures/${figure}.svg`, "SVG"),
		Object.entries(forms).map(([form, suffix]) => link(`tables/${name}.${suffix}`, form)),
	);
}
