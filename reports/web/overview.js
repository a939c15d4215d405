// The first page: what is under-tested, why, and what would fix it; then the paper's results.
import { linesOf, loadOverview, loadRun, objects, rank, site } from "./data.js";
import { count, h, link, meter, percent, plural, share, table } from "./dom.js";
import { chosenMisses } from "./filters.js";
import { causeMeter, causeNamed, chip, downloads, labelText } from "./parts.js";
import { href } from "./route.js";

/**
 * @typedef {import("./data.js").Overview} Overview
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./dom.js").Child} Child
 * @typedef {import("./dom.js").Column<any>} Column
 */

const TOP_REMEDIES = 3;

/** @param {Record<string, string>} query @param {Child} text */
const gatesLink = (query, text) => link(href("gates", query), text);

/** @param {Run} run @param {any} weakest its row of the components table */
function diagnosis(run, weakest) {
	const query = { run: run.name, component: weakest.component };
	const misses = chosenMisses(run, query);
	const remedies = rank(
		misses.filter((miss) => miss.cause !== "OutOfScope"),
		(miss) => run.remedyFor(miss) || "",
	).filter(({ key }) => key);
	/** @param {Child} what @param {string} amount */
	const row = (what, amount) => h("li", "", what, h("span", "number", amount));

	return [
		h("h3", "", "Most under-tested"),
		h(
			"p",
			"",
			gatesLink(query, h("strong", "", weakest.component)),
			` is ${percent(weakest.coverage)} covered, with ${plural(linesOf(misses), "line")} missed`,
		),
		h("h3", "", "Why"),
		causeMeter(misses, linesOf(misses)),
		h(
			"ul",
			"",
			rank(misses, (miss) => miss.cause)
				.slice(0, 2)
				.map(({ key, lines }) =>
					row(
						gatesLink({ ...query, cause: key }, chip({ cause: key, subcause: null })),
						share(lines, linesOf(misses)),
					),
				),
		),
		remedies.length > 0 && h("h3", "", "What would reach most of it"),
		h(
			"ul",
			"",
			remedies
				.slice(0, TOP_REMEDIES)
				.map(({ key, lines }) =>
					row(gatesLink({ ...query, remedy: key }, key), plural(lines, "line")),
				),
		),
	];
}

/** @param {Overview} overview @param {Run} run */
function answer({ tables }, run) {
	const total = objects(tables.coverage).find((row) => row.run === run.name);
	// They are in the order of their contributions.
	const weakest = objects(tables.components).find(
		(row) => row.run === run.name && row.covered < row.lines,
	);

	return h(
		"section",
		"card",
		h(
			"h2",
			"",
			link(href("files", { run: run.name }), run.name),
			h("span", "headline", percent(total.coverage)),
		),
		meter([{ fraction: total.coverage / 100 }]),
		h(
			"p",
			"quiet",
			`${count(total.covered || 0)} of ${plural(total.lines || 0, "line")}; ` +
				`${percent(total.in_scope_coverage)} in scope`,
		),
		weakest ? diagnosis(run, weakest) : h("p", "", "No line was missed."),
	);
}

/** @param {string} text of an SVG document @param {string} layout */
function drawing(text, layout) {
	const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
	const frame = h("div", layout, svg);

	frame.style.maxWidth = `${1.4 * Number(svg.getAttribute("width"))}px`;
	return frame;
}

/** @param {string} title @param {Child} files @param {string} caption @param {Child} content */
const exhibit = (title, files, caption, content) =>
	h("section", "exhibit", h("h2", "", title, files), h("p", "quiet", caption), content);

/**
 * @param {Overview} overview
 * @param {number} number
 * @param {string} name
 * @param {string} data the table behind it
 * @param {string} caption
 */
function figure(overview, number, name, data, caption) {
	const { title, wide, narrow } = overview.figures[name];

	return exhibit(
		`Figure ${number}. ${title}`,
		downloads(data, name),
		caption,
		h("figure", { id: name }, drawing(wide, "wide"), drawing(narrow, "narrow")),
	);
}

/**
 * @param {string} title
 * @param {(row: any) => string} text
 * @param {(row: any) => Record<string, string>} query
 * @returns {Column}
 */
const numbers = (title, text, query) => ({
	title,
	kind: "number",
	cell: (row) => gatesLink(query(row), text(row)),
});

/** @type {Column} */
const RUN = { title: "Run", cell: (row) => row.run };

/** @param {Overview} overview */
function coverageTable({ tables }) {
	/** @param {any} row */
	const all = ({ run }) => ({ run });

	return table(
		[
			RUN,
			numbers("Lines", (row) => count(row.lines), all),
			numbers("Covered", (row) => count(row.covered), all),
			numbers("Coverage", (row) => percent(row.coverage), all),
			numbers(
				"Out of scope",
				(row) => count(row.out_of_scope),
				({ run }) => ({ run, cause: "OutOfScope" }),
			),
			numbers("Coverage in scope", (row) => percent(row.in_scope_coverage), all),
			numbers("Functions", (row) => percent(row.function_coverage), all),
			numbers("Branches", (row) => percent(row.branch_coverage), all),
		],
		objects(tables.coverage),
	);
}

/** @param {Overview} overview */
function causeTable({ tables }) {
	return table(
		[
			{ title: "Cause", cell: ([cause]) => chip({ cause, subcause: null }) },
			{
				title: "Its lines need",
				kind: "minor quiet",
				cell: ([cause]) => causeNamed(cause).needs,
			},
			...site.runs.map(({ name }, i) =>
				numbers(
					name,
					(row) => percent(row[i + 1]),
					([cause]) => ({ run: name, cause }),
				),
			),
		],
		tables.causes.rows,
	);
}

/** @param {Overview} overview */
function subcauseTable({ tables }) {
	return h(
		"details",
		"",
		h("summary", "", "With sub-causes ", downloads("subcauses")),
		table(
			[
				RUN,
				{ title: "Cause", cell: chip },
				numbers(
					"Lines",
					(row) => count(row.lines),
					(row) => ({ run: row.run, cause: labelText(row) }),
				),
				numbers(
					"Share",
					(row) => percent(row.share),
					(row) => ({ run: row.run, cause: labelText(row) }),
				),
			],
			objects(tables.subcauses),
		),
	);
}

/** @param {Overview} overview */
function remedyTable({ tables }) {
	/** @param {any} row */
	const query = ({ run, remedy }) => ({ run, remedy });

	return table(
		[
			RUN,
			numbers("Lines", (row) => count(row.lines), query),
			{ ...numbers("Gates", (row) => count(row.gates), query), kind: "number minor" },
			{ title: "Remedy", cell: (row) => gatesLink(query(row), row.remedy) },
			{ title: "Cause", kind: "minor", cell: chip },
		],
		objects(tables.remedies),
	);
}

/** @param {Overview} overview */
function setupTable({ tables: { setup } }) {
	return table(
		setup.columns.map((name, i) => ({
			title: i ? name : "",
			kind: i ? "" : "quiet",
			cell: (/** @type {string[]} */ row) => row[i],
		})),
		setup.rows,
	);
}

/**
 * The figures, and tables 1 and 4, are numbered as in the paper.
 * @param {Overview} overview
 */
function exhibits(overview) {
	return [
		figure(
			overview,
			1,
			"coverage",
			"components",
			"Every bar and cell on this page leads to its " +
				"gates: the decisions that kept its lines from running.",
		),
		figure(
			overview,
			2,
			"contrib",
			"components",
			"Contrib(k) is a component’s share of the covered " +
				"lines, less its share of all lines. The less they vary, the more even the testing.",
		),
		figure(
			overview,
			3,
			"causes",
			"causes",
			"A line’s cause is what would have to change for it to run.",
		),
		figure(
			overview,
			4,
			"causes-by-component",
			"causes-by-component",
			"Each column adds up to 100.",
		),
		figure(
			overview,
			5,
			"curve",
			"curve",
			"Line coverage after each test, in the order they were stored.",
		),
		exhibit("Table 1. Set-up", downloads("setup"), "", setupTable(overview)),
		exhibit(
			"Table 2. Coverage",
			downloads("coverage"),
			"Coverage in scope leaves out the uncovered " +
				"lines that are dead, start-up or debugging code.",
			coverageTable(overview),
		),
		exhibit(
			"Table 3. What would reach most",
			downloads("remedies"),
			"The first remedies of each " +
				"run. Further gates may lie behind theirs, so they may reach fewer lines.",
			remedyTable(overview),
		),
		exhibit("Table 4. Causes", downloads("causes"), "Shares of each run’s uncovered lines.", [
			causeTable(overview),
			subcauseTable(overview),
		]),
	];
}

/** @returns {Promise<import("./route.js").View>} */
export async function overviewView() {
	const [overview, ...runs] = await Promise.all([
		loadOverview(),
		...site.runs.map(({ name }) => loadRun(name)),
	]);
	const setting = ["Suite", "Kernel"].flatMap((name) =>
		overview.tables.setup.rows.filter((row) => row[0] === name).flatMap((row) => row.slice(1)),
	);

	return {
		title: "Overview",
		element: h(
			"div",
			"page",
			h("h1", "", "What the tests missed, and why"),
			h("p", "quiet", [...new Set(setting)].filter(Boolean).join(", ")),
			h(
				"div",
				"cards",
				runs.map((run) => answer(overview, run)),
			),
			exhibits(overview),
			h(
				"p",
				"quiet",
				"The causes, the components and Contrib are those of Aota and Kono, " +
					"“File Systems are Hard to Test — Learning from Xfstests”, doi:10.1587/transinf.2018EDP7006.",
			),
		),
	};
}
