// Files and functions: all of a run's, or those that a search finds.
import { groupBy, linesOf, loadRun, site } from "./data.js";
import { count, h, link, plural, share, table } from "./dom.js";
import { chosenMisses, filterBar, filtersOf } from "./filters.js";
import { causeLegend, causeMeter, placeLink, sourceHref } from "./parts.js";
import { href } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Miss} Miss
 * @typedef {import("./route.js").Query} Query
 */

/** @param {Run} run @param {string} wanted */
const filesNamed = (run, wanted) =>
	[...run.files.values()].filter(({ own, path }) => own && path.toLowerCase().includes(wanted));

/** @param {Run} run @param {string} wanted */
const functionsNamed = (run, wanted) =>
	run.regions.filter(({ function: name }) => name && name.toLowerCase().includes(wanted));

/** @param {string} wanted */
async function firstRunWith(wanted) {
	for (const { name } of site.runs) {
		const run = await loadRun(name);

		if (filesNamed(run, wanted).length + functionsNamed(run, wanted).length > 0) return run;
	}
	return loadRun(undefined);
}

/**
 * The items that have some of the chosen lines, most first. With no filter, all of them.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Miss[] | undefined} missesOf
 * @param {Query} query
 */
function withMisses(items, missesOf, query) {
	const isFiltered = Object.keys(filtersOf(query)).length > 0;

	return items
		.map((item) => ({ ...item, misses: missesOf(item) || [] }))
		.filter(({ misses }) => misses.length > 0 || !isFiltered)
		.sort((a, b) => linesOf(b.misses) - linesOf(a.misses));
}

/**
 * @template {{lines: number, covered: number, misses: Miss[]}} Row
 * @param {(row: Row) => string} gatesHref
 * @returns {import("./dom.js").Column<Row>[]}
 */
function lineColumns(gatesHref) {
	return [
		{
			title: "Missed",
			kind: "number",
			cell: (row) => link(gatesHref(row), count(linesOf(row.misses))),
		},
		{
			title: "Share missed, by cause",
			kind: "minor",
			cell: (row) => causeMeter(row.misses, row.lines),
		},
		{ title: "Lines", kind: "number minor", cell: (row) => count(row.lines) },
		{ title: "Coverage", kind: "number", cell: (row) => share(row.covered, row.lines) },
	];
}

/** @param {Run} run @param {Query} query @param {string} wanted */
function fileSection(run, query, wanted) {
	const byFile = groupBy(chosenMisses(run, query), (miss) => miss.file);
	const named = filesNamed(run, wanted);
	const rows = withMisses(named, ({ id }) => byFile.get(id), query);

	return [
		h("h1", "", plural(rows.length, "file")),
		rows.length > 0 &&
			table(
				[
					{
						title: "File",
						kind: "broad",
						cell: ({ id, path }) => link(sourceHref(run, id), path),
					},
					...lineColumns((/** @type {typeof rows[0]} */ { path }) =>
						href("gates", { run: run.name, ...filtersOf(query), path }),
					),
					{
						title: "Functions",
						kind: "number minor",
						cell: (row) => share(row.functionsCovered, row.functions),
					},
					{
						title: "Branches",
						kind: "number minor",
						cell: (row) => share(row.branchesCovered, row.branches),
					},
				],
				rows,
			),
	];
}

/** @param {Run} run @param {Query} query @param {string} wanted */
function functionSection(run, query, wanted) {
	/** @param {{file: number, function: string | null}} place */
	const keyOf = (place) => `${place.file} ${place.function}`;
	const byFunction = groupBy(chosenMisses(run, query), keyOf);
	const named = functionsNamed(run, wanted);
	const rows = withMisses(named, (region) => byFunction.get(keyOf(region)), query);

	return [
		h("h1", "", plural(rows.length, "function")),
		rows.length > 0 &&
			table(
				[
					{
						title: "Function",
						kind: "broad",
						cell: (row) => link(sourceHref(run, row.file, row.line), row.function),
					},
					{ title: "Place", kind: "minor quiet", cell: (row) => placeLink(run, row) },
					{ title: "Component", kind: "minor", cell: (row) => row.component },
					...lineColumns((/** @type {typeof rows[0]} */ row) =>
						href("gates", {
							run: run.name,
							...filtersOf(query),
							path: run.path(row.file),
							function: row.function,
						}),
					),
				],
				rows,
			),
	];
}

/** @param {Query} query @returns {Promise<import("./route.js").View>} */
export async function filesView(query) {
	const wanted = (query.q || "").trim().toLowerCase().replace(/\(\)$/, "");
	const run = await (query.run ? loadRun(query.run) : firstRunWith(wanted));

	return {
		title: `Files of ${run.name}`,
		element: h(
			"div",
			"page",
			filterBar("files", run, query),
			!wanted &&
				causeLegend(chosenMisses(run, query), { run: run.name, ...filtersOf(query) }),
			fileSection(run, query, wanted),
			functionSection(run, query, wanted),
		),
	};
}
