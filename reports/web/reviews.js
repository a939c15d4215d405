// Every review of a run, and how far the reviewers agree.
import { loadOverview, loadRun, objects, site } from "./data.js";
import { button, count, h, link, percent, plural, table } from "./dom.js";
import { extent, undo, when } from "./editor.js";
import { menu, runTabs } from "./filters.js";
import { findGate } from "./gate.js";
import { chip, downloads, gateHref } from "./parts.js";
import { href, redraw } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Review} Review
 */

/**
 * A stale review's line numbers are those of another version, so it leads nowhere.
 * @param {Run} run
 * @param {Review} review
 */
function place(run, review) {
	const { path: file, line, lastLine, state } = review;
	const gate = review.gate && findGate(run, { file, line: `${line}`, gate: review.gate });
	const target = gate
		? gateHref(run, gate)
		: href("source", { run: run.name, file, line, to: lastLine });

	return [
		state === "stale" ? `${file}:${line}` : link(target, `${file}:${line}`),
		h("div", "quiet", review.gate ? h("code", "", review.gate) : extent(review)),
	];
}

/** @param {Run} run @param {Review[]} reviews */
function reviewTable(run, reviews) {
	return table(
		[
			{ title: "Code", kind: "broad", cell: (review) => place(run, review) },
			{
				title: "Cause and note",
				cell: (review) => [
					review.cause && chip(review),
					review.note && h("p", "note", review.note),
				],
			},
			{ title: "Lines", kind: "number minor", cell: ({ lines }) => count(lines) },
			{
				title: "By",
				kind: "minor",
				cell: (review) => [review.author, h("div", "quiet", when(review))],
			},
			{
				title: "State",
				cell: ({ id, state }) => [
					h("div", state === "stale" ? "trouble" : "", state),
					site.author &&
						!state.startsWith("undo") &&
						button("Undo", () => undo(run, id).then(redraw)),
				],
			},
		],
		reviews,
	);
}

/** @param {any[]} pairs */
function agreement(pairs) {
	/** @param {number | null} value */
	const kappa = (value) => (value === null ? "–" : value.toFixed(2));

	return h(
		"section",
		"exhibit",
		h("h2", "", "Agreement", downloads("agreement")),
		h("p", "quiet", "Cohen’s kappa, over the causes of the lines that both have labelled."),
		table(
			[
				{ title: "Between", cell: ({ first, second }) => `${first} and ${second}` },
				{ title: "Lines", kind: "number", cell: (pair) => count(pair.lines) },
				{
					title: "Same cause",
					kind: "number minor",
					cell: (pair) => percent(pair.agreement),
				},
				{ title: "Kappa", kind: "number", cell: (pair) => kappa(pair.kappa) },
				{ title: "Gates", kind: "number minor", cell: (pair) => count(pair.gates) },
				{ title: "Kappa by gate", kind: "number", cell: (pair) => kappa(pair.gate_kappa) },
			],
			pairs,
		),
	);
}

/** @param {import("./route.js").Query} query @returns {Promise<import("./route.js").View>} */
export async function reviewsView(query) {
	const [run, { tables }] = await Promise.all([loadRun(query.run), loadOverview()]);
	const all = [...run.reviews.values()].sort((a, b) => b.number - a.number);
	const reviews = all.filter(
		({ state, author }) =>
			(query.state ? state === query.state : state !== "undo") &&
			(!query.author || author === query.author),
	);
	const stale = all.filter(({ state }) => state === "stale").length;
	const pairs = objects(tables.agreement).filter((pair) => pair.run === run.name);

	return {
		title: `Reviews of ${run.name}`,
		element: h(
			"div",
			"page",
			h(
				"div",
				"filters",
				runTabs("reviews", run, query),
				menu("reviews", query, "state", ["current", "stale", "replaced", "undone", "undo"]),
				menu(
					"reviews",
					query,
					"author",
					[...new Set(all.map(({ author }) => author))].sort(),
				),
			),
			h("h1", "", plural(reviews.length, "review")),
			stale > 0 &&
				h(
					"p",
					"",
					link(
						href("reviews", { run: run.name, state: "stale" }),
						plural(stale, "stale review"),
					),
					": the code has changed since, so they give no line its cause in this run.",
				),
			reviews.length > 0 && reviewTable(run, reviews),
			pairs.length > 0 && agreement(pairs),
		),
	};
}
