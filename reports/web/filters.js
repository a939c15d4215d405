// Choosing a run, and some of its uncovered lines.
import { site } from "./data.js";
import { h, link } from "./dom.js";
import { labelText } from "./parts.js";
import { href } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./route.js").Query} Query
 */

/** Those that a link can set, and that have no menu. */
const NARROWINGS = ["path", "function", "remedy"];

/** @param {Query} query */
export function filtersOf(query) {
	const names = ["cause", "component", "origin", ...NARROWINGS];

	return Object.fromEntries(
		names.filter((name) => query[name]).map((name) => [name, query[name]]),
	);
}

/** @param {Run} run @param {Query} query */
export function chosenMisses(run, { cause, component, origin, path, function: name, remedy }) {
	return run.misses.filter(
		(miss) =>
			(!cause || cause === miss.cause || cause === labelText(miss)) &&
			(!component || component === miss.component) &&
			(!origin || origin === miss.origin) &&
			(!path || path === run.path(miss.file)) &&
			(!name || name === miss.function) &&
			(!remedy || remedy === run.remedyFor(miss)),
	);
}

/** @param {string} page @param {Run} run @param {Query} query */
export function runTabs(page, run, query) {
	return h(
		"nav",
		{ className: "tabs", ariaLabel: "Runs" },
		site.runs.map(({ name }) =>
			h(
				"a",
				{ href: href(page, { ...query, run: name }), ariaCurrent: `${name === run.name}` },
				name,
			),
		),
	);
}

/** @param {string} page @param {Query} query @param {string} name @param {string[]} choices */
export function menu(page, query, name, choices) {
	const select = h(
		"select",
		{ id: `filter-${name}`, ariaLabel: name },
		h("option", { value: "" }, `Any ${name}`),
		choices.map((choice) => h("option", { selected: choice === query[name] }, choice)),
	);

	select.onchange = () => (location.hash = href(page, { ...query, [name]: select.value }));
	return select;
}

/** @param {string} page @param {Run} run @param {Query} query */
export function filterBar(page, run, query) {
	const causes = site.causes.flatMap(({ name, subcauses }) => [
		name,
		...subcauses.map((subcause) => `${name}/${subcause}`),
	]);

	return h(
		"div",
		"filters",
		runTabs(page, run, query),
		menu(page, query, "cause", causes),
		menu(page, query, "component", site.components),
		page !== "queue" && menu(page, query, "origin", ["rule", "proven", "review"]),
		["q", ...NARROWINGS]
			.filter((name) => query[name])
			.map((name) =>
				h(
					"span",
					"narrowing",
					query[name],
					link(href(page, { ...query, [name]: "" }), " ✕"),
				),
			),
	);
}
