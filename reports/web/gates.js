// The gates that keep the chosen lines from running, largest first.
import { linesOf, loadRun, rank, site } from "./data.js";
import { count, h, link, plural, table } from "./dom.js";
import { chosenMisses, filterBar, filtersOf } from "./filters.js";
import { chips, gateHref, gateWords, placeLink } from "./parts.js";
import { href } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Gate} Gate
 * @typedef {import("./data.js").Miss} Miss
 */

/**
 * @param {Run} run
 * @param {{gate: Gate, lines: number, misses: Miss[]}[]} rows
 */
function gateTable(run, rows) {
	return table(
		[
			{ title: "Lines", kind: "number", cell: ({ lines }) => count(lines) },
			{
				title: "Gate",
				kind: "broad",
				cell: ({ gate }) => [
					h("a", { className: "gate", href: gateHref(run, gate) }, gateWords(gate)),
					h("div", "quiet", placeLink(run, gate), gate.function && ` ${gate.function}()`),
				],
			},
			{ title: "Cause", cell: ({ misses }) => chips(misses) },
			{
				title: "Origin",
				kind: "minor quiet",
				cell: ({ misses }) => [...new Set(misses.map((miss) => miss.origin))].join(", "),
			},
			{
				title: "Remedy",
				kind: "minor",
				cell: ({ misses }) => misses.map((miss) => run.remedyFor(miss)).find(Boolean),
			},
		],
		rows,
	);
}

/** @param {import("./route.js").Query} query @returns {Promise<import("./route.js").View>} */
export async function gatesView(query) {
	const run = await loadRun(query.run);
	const chosen = chosenMisses(run, query);
	const rows = rank(chosen, (miss) => miss.gate).map((row) => ({
		...row,
		gate: run.gate(row.key),
	}));

	return {
		title: `Gates of ${run.name}`,
		element: h(
			"div",
			"page",
			filterBar("gates", run, query),
			h(
				"h1",
				"",
				`${plural(linesOf(chosen), "uncovered line")} behind ${plural(rows.length, "gate")}`,
			),
			site.author &&
				rows.length > 0 &&
				h(
					"p",
					"",
					link(
						href("queue", { run: run.name, ...filtersOf(query), origin: "" }),
						"Review these",
					),
				),
			rows.length > 0 && gateTable(run, rows),
		),
	};
}
