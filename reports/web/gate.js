// One gate: what `fscov why` says of it, beside its source.
import { linesOf, loadRun, rank } from "./data.js";
import { count, facts, fill, h, link, plural } from "./dom.js";
import { Editor } from "./editor.js";
import { Listing } from "./listing.js";
import { chip, chips, gateWords, placeLink, sourceHref, testList } from "./parts.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Gate} Gate
 * @typedef {import("./data.js").Call} Call
 * @typedef {import("./route.js").Query} Query
 */

const SCROLL_STEP = 100;

/** @param {Run} run @param {Query} query */
export const findGate = (run, { file, line, gate }) =>
	run.gates.find(
		(each) => each.line === Number(line) && each.name === gate && run.path(each.file) === file,
	);

/** @param {Run} run @param {Gate} gate @param {import("./data.js").Source} source */
function verdict(run, gate, source) {
	const misses = run.misses.filter((miss) => miss.gate === gate.id);
	const isRuled = misses.every((miss) => miss.origin === "rule");
	const counts = source.counts.get(gate.countedLine || 0);

	return facts([
		["Cause", chips(misses)],
		["Rules say", !isRuled && chip(gate)],
		["Remedy", gate.remedy],
		["Rule", gate.rule && h("span", { title: gate.ruleSource || "" }, gate.rule)],
		[
			"Part of",
			gate.operand && gate.operand !== gate.condition && h("code", "", gate.condition),
		],
		["Evaluated", gate.evaluated > 0 && plural(gate.evaluated, "time")],
		["Reached by", counts && counts.count > 0 && testList(run.testsIn(counts.tests))],
	]);
}

/** @param {Run} run @param {Call[]} calls */
export function callChain(run, calls) {
	return h(
		"ol",
		"steps",
		calls.map((call) =>
			h("li", "", `${call.caller}() ${call.verb} ${call.callee}() `, placeLink(run, call)),
		),
	);
}

/** @param {Run} run @param {Gate} gate @param {Call[]} calls */
function behind(run, gate, calls) {
	const functions = rank(
		run.misses.filter((miss) => miss.gate === gate.id),
		(miss) => `${miss.file} ${miss.function}`,
	);

	return [
		h("h3", "", `Behind it, in ${plural(functions.length, "function")}`),
		h(
			"ul",
			"behind",
			functions.map(({ misses }) => {
				const [{ file, function: name }] = misses;
				const first = Math.min(...misses.flatMap((miss) => miss.lines));
				const chain = calls.filter((call) => call.function === name);
				const title = [
					link(sourceHref(run, file, first), name ? `${name}()` : run.path(file)),
					h("span", "number", count(linesOf(misses))),
				];

				return h(
					"li",
					"",
					chain.length === 0
						? h("div", "", title)
						: h("details", "", h("summary", "", title), callChain(run, chain)),
				);
			}),
		),
	];
}

/**
 * The two halves of a gate's view. `controls` stay in sight, however long its evidence is.
 * @param {Run} run
 * @param {Gate} gate
 * @param {HTMLElement} controls
 */
export async function gatePanes(run, gate, controls) {
	const [source, evidence] = await Promise.all([run.source(gate.file), run.evidence()]);
	const steps = evidence.steps.get(gate.id) || [];
	const listing = new Listing(run, gate.file, source, gate.id);
	const summary = h("div", "", verdict(run, gate, source));
	const about = h(
		"div",
		"about",
		h("p", "quiet", placeLink(run, gate), gate.function && ` ${gate.function}()`),
		h("h1", "", `${plural(gate.lines, "line")} missed: `, gateWords(gate)),
		summary,
		steps.length > 0 && [
			h("h3", "", "Evidence: the value"),
			h(
				"ol",
				"steps",
				steps.map((step) => h("li", "", `${step.note} `, placeLink(run, step))),
			),
		],
		behind(run, gate, evidence.calls.get(gate.id) || []),
	);

	listing.select(gate.line, gate.line);
	return {
		element: h(
			"div",
			"panes",
			h("aside", "", about, h("div", "controls", controls)),
			listing.element,
		),
		keys: {
			j: () => listing.element.scrollBy(0, SCROLL_STEP),
			k: () => listing.element.scrollBy(0, -SCROLL_STEP),
			J: () => about.scrollBy(0, SCROLL_STEP),
			K: () => about.scrollBy(0, -SCROLL_STEP),
		},
		shown: () => listing.show(gate.line),
		update() {
			fill(summary, verdict(run, gate, source));
			listing.update();
		},
	};
}

/** @param {Run} run @param {Gate} gate */
export const gateSubject = (run, gate) => ({
	name: `the gate, with ${plural(gate.lines, "line")}`,
	target: {
		kind: "gate",
		path: run.path(gate.file),
		line: gate.line,
		lastLine: gate.line,
		function: gate.function,
		gate: gate.name,
	},
	label: gate,
});

/** @param {Query} query @returns {Promise<import("./route.js").View>} */
export async function gateView(query) {
	const run = await loadRun(query.run);
	const gate = findGate(run, query);

	if (!gate)
		throw new Error(
			`The run ${run.name} has no such gate at ${query.file}:${query.line}. A test may have opened it.`,
		);

	const editor = new Editor(run, [gateSubject(run, gate)]);
	const { element, shown, update, keys } = await gatePanes(run, gate, editor.element);

	editor.onchange = update;
	return {
		title: `Gate at ${query.file}:${gate.line}`,
		element,
		shown,
		keys: { ...keys, ...editor.keys() },
	};
}
