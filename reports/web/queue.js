// The gates that nobody has reviewed, largest first, one at a time.
import { linesOf, loadRun, rank, site } from "./data.js";
import { announce, button, count, h, meter, plural, share } from "./dom.js";
import { Editor, undo } from "./editor.js";
import { chosenMisses, filterBar, filtersOf } from "./filters.js";
import { findGate, gatePanes, gateSubject } from "./gate.js";
import { gateQuery } from "./parts.js";
import { href, redraw, remember } from "./route.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Gate} Gate
 * @typedef {import("./route.js").Query} Query
 */

/**
 * What was done in this tab, in order. A skip has no review.
 * @type {{run: string, gate: Gate, review?: string}[]}
 */
const done = [];

/** @param {Run} run @param {Query} query */
function waiting(run, query) {
	const open = chosenMisses(run, query).filter((miss) => miss.origin !== "review");
	const skips = done
		.filter((step) => step.run === run.name && !step.review)
		.map((step) => step.gate.id);

	// Skipped gates come round again at the end.
	return rank(open, (miss) => miss.gate)
		.map(({ key }) => run.gate(key))
		.sort((a, b) => skips.lastIndexOf(a.id) - skips.lastIndexOf(b.id));
}

/** @param {Run} run @param {Query} query @param {number} left */
function progress(run, query, left) {
	const chosen = chosenMisses(run, query);
	const [all, reviewed] = [chosen, chosen.filter((miss) => miss.origin === "review")].map(
		linesOf,
	);

	return h(
		"div",
		"progress",
		meter([{ fraction: reviewed / (all || 1) }]),
		`${share(reviewed, all)} reviewed: ${count(reviewed)} of ${plural(all, "line")}. ${plural(left, "gate")} left.`,
	);
}

/** @param {Run} run @param {Query} query @param {Gate} [gate] by default, the next one */
const queueHref = (run, query, gate) =>
	href("queue", { run: run.name, ...filtersOf(query), ...(gate && gateQuery(run, gate)) });

/** @param {string} url */
function go(url) {
	remember(url);
	redraw();
}

/** @param {Query} query */
async function stepBack(query) {
	const step = done.pop();

	if (!step)
		return announce("There is nothing to undo in this tab. The Reviews page has all the rest.");

	const run = await loadRun(step.run);

	if (step.review) await undo(run, step.review);
	return go(queueHref(run, query, step.gate));
}

/** @param {Query} query @returns {Promise<import("./route.js").View>} */
export async function queueView(query) {
	if (!site.author)
		throw new Error(
			"A report on disk cannot be edited. To review its gates, start fscov serve.",
		);

	const run = await loadRun(query.run);
	const queue = waiting(run, query);
	const gate = findGate(run, query) || queue[0];
	const title = `Queue of ${run.name}`;
	const bar = h(
		"div",
		"toolbar",
		filterBar("queue", run, { run: run.name, ...filtersOf(query) }),
		progress(run, query, queue.length),
	);
	const u = () => stepBack(query);

	if (!gate)
		return {
			title,
			keys: { u },
			element: h("div", "", bar, h("h1", "page", "No gate is waiting for a review.")),
		};

	const editor = new Editor(run, [gateSubject(run, gate)]);
	/** @param {string} [review] */
	const advance = (review) => {
		done.push({ run: run.name, gate, review });
		go(queueHref(run, query));
	};
	const s = () => advance();
	const a = () => {
		editor.propose(gate);
		return editor.save();
	};
	const actions = h(
		"div",
		"actions",
		button([h("kbd", "", "a"), " Accept"], a),
		button([h("kbd", "", "s"), " Skip"], s),
		button([h("kbd", "", "u"), " Undo"], u),
	);
	const panes = await gatePanes(run, gate, h("div", "", actions, editor.element));

	editor.onsave = advance;
	editor.onchange = panes.update;
	return {
		title,
		element: h("div", "stack", bar, panes.element),
		keys: { ...panes.keys, ...editor.keys(), a, s, u },
		shown() {
			remember(queueHref(run, query, gate));
			panes.shown();
			// A failure can wait until that gate's turn.
			if (queue[1]) run.source(queue[1].file).catch(() => {});
		},
	};
}
