// What the pages know, as reports/page-data.c and store/browse.c write it.

/**
 * @typedef {{columns: string[], rows: any[][]}} Rows
 * @typedef {{name: string, needs: string, colour: string, subcauses: string[]}} Cause
 * @typedef {{cause: string, subcause: string | null}} Label
 * @typedef {{name: string, index: number, sources: number}} RunInfo
 *
 * @typedef {object} Overview
 * @property {string | null} author null in a site on disk, which cannot be edited
 * @property {RunInfo[]} runs
 * @property {Cause[]} causes
 * @property {string[]} components
 * @property {Record<string, {title: string, wide: string, narrow: string}>} figures
 * @property {Record<string, Rows>} tables
 *
 * Below, a `file` is the `id` of a File, and a `gate` that is a number is the `id` of a Gate.
 * @typedef {{id: number, path: string, own: number, lines: number, covered: number,
 *	functions: number, functionsCovered: number, branches: number, branchesCovered: number}} File
 * @typedef {{file: number, line: number, lastLine: number, function: string | null,
 *	component: string, lines: number, covered: number}} Region
 * @typedef {Label & {id: number, file: number, line: number, name: string, function: string | null,
 *	kind: string, condition: string | null, needs: string | null, operand: string | null,
 *	evaluated: number, rule: string | null, ruleSource: string | null, remedy: string | null,
 *	lines: number, countedLine: number | null}} Gate
 * @typedef {Label & {gate: number, file: number, function: string | null, component: string,
 *	origin: string, lines: number[]}} Miss uncovered lines that are alike in all of these
 * @typedef {{kind: string, path: string, line: number, lastLine: number, function: string | null,
 *	gate: string | null}} Target what a review is about
 * @typedef {Target & Label & {number: number, id: string, note: string | null, author: string,
 *	time: string, undoes: string | null, lines: number, state: string}} Review
 * @typedef {{edition: number, misses: Rows, reviews: Rows}} Changes
 * @typedef {{gate: number, file: number, line: number, function: string | null, note: string}} Step
 * @typedef {{gate: number, function: string, file: number, line: number, caller: string,
 *	verb: string, callee: string}} Call
 * @typedef {{count: number, branches: number, branchesCovered: number, tests: string}} Counts
 * @typedef {{text: string[] | null, counts: Map<number, Counts>}} Source
 */

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * A page on disk may not fetch(), so data comes as scripts.
 * @param {string} name
 */
async function download(name) {
	const script = Object.assign(document.createElement("script"), { packed: "" });

	await new Promise((resolve, reject) => {
		script.onload = resolve;
		script.onerror = () =>
			reject(
				new Error(
					`Cannot load data/${name}.js. ` +
						(site.author ? "Is fscov serve still running?" : "Is the report whole?"),
				),
			);
		script.src = `data/${name}.js`;
		document.head.append(script);
	}).finally(() => script.remove());

	const packed = atob(script.packed);
	const bytes = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
	const { DecompressionStream } = /** @type {any} */ (window);

	return new Response(
		new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
	).text();
}

/**
 * @template T
 * @param {string} name
 * @param {(text: string) => T} parse
 * @returns {Promise<T>}
 */
function load(name, parse) {
	const result = loaded.get(name) || download(name).then(parse);

	loaded.set(name, result);
	result.catch(() => loaded.delete(name));
	return result;
}

/** @param {Rows} table @returns {any[]} */
export function objects({ columns, rows }) {
	return rows.map((row) => {
		/** @type {Record<string, any>} */
		const object = {};

		columns.forEach((name, i) => (object[name] = row[i]));
		return object;
	});
}

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
	/** @type {Map<Key, Item[]>} */
	const groups = new Map();

	for (const item of items) {
		const key = keyOf(item);
		const group = groups.get(key) || [];

		group.push(item);
		groups.set(key, group);
	}
	return groups;
}

/** @param {Miss[]} misses */
export const linesOf = (misses) => misses.reduce((sum, miss) => sum + miss.lines.length, 0);

/**
 * The groups of `misses`, those with most lines first.
 * @template Key
 * @param {Miss[]} misses
 * @param {(miss: Miss) => Key} keyOf
 */
export function rank(misses, keyOf) {
	return [...groupBy(misses, keyOf)]
		.map(([key, group]) => ({ key, misses: group, lines: linesOf(group) }))
		.sort((a, b) => b.lines - a.lines);
}

/** The overview as it was first loaded: all but its figures and tables stays true. */
export const site = /** @type {Overview} */ ({});

/** @returns {Promise<Overview>} */
export const loadOverview = () => load("overview", JSON.parse);

export class Run {
	/** @param {RunInfo} info @param {Changes & Record<string, Rows>} data */
	constructor(info, data) {
		this.info = info;
		this.name = info.name;
		this.edition = data.edition;
		/** @type {Map<number, File>} */
		this.files = new Map(objects(data.files).map((file) => [file.id, file]));
		/** @type {Region[]} */
		this.regions = objects(data.regions);
		/** @type {Gate[]} */
		this.gates = objects(data.gates);
		/** @type {string[]} */
		this.tests = data.tests.rows.flat();
		/** @type {Miss[]} */
		this.misses = [];
		/** @type {Map<number, Review>} */
		this.reviews = new Map();
		this.take(data);
	}

	/**
	 * Changes hold all the misses of each gate that they mention.
	 * @param {Changes} changes
	 */
	take(changes) {
		const misses = objects(changes.misses);
		const gates = new Set(misses.map((miss) => miss.gate));

		for (const miss of misses) miss.lines = miss.numbers.split(" ").map(Number);
		this.misses = this.misses.filter((miss) => !gates.has(miss.gate)).concat(misses);
		for (const review of objects(changes.reviews)) this.reviews.set(review.number, review);
	}

	/** @param {number} id */
	gate(id) {
		return this.gates[id - 1];
	}

	/**
	 * A gate's remedy is not for lines that a review has given another cause.
	 * @param {Miss} miss
	 */
	remedyFor(miss) {
		const { cause, remedy } = this.gate(miss.gate);

		return cause === miss.cause ? remedy : null;
	}

	/** @param {number} file */
	path(file) {
		return /** @type {File} */ (this.files.get(file)).path;
	}

	/** @param {string} path */
	fileAt(path) {
		const found = [...this.files.values()].find((file) => file.path === path);

		if (!found) throw new Error(`The run ${this.name} has no file ${path}.`);
		return found;
	}

	/** @param {string} set one of a file's `testSets` */
	testsIn(set) {
		return this.tests.filter((_, i) => (parseInt(set[i >> 2], 16) >> (i & 3)) & 1);
	}

	/** @param {number} file @returns {Promise<Source>} */
	async source(file) {
		const [text, counts] = await Promise.all([
			load(`source-${this.info.sources}-${file}`, splitLines),
			load(`counts-${this.info.index}-${file}`, parseCounts),
		]);

		return { text, counts };
	}

	/** @returns {Promise<{steps: Map<number, Step[]>, calls: Map<number, Call[]>}>} by gate */
	evidence() {
		return load(`evidence-${this.info.index}`, (text) => {
			const { steps, calls } = JSON.parse(text);

			return {
				steps: groupBy(objects(steps), (step) => step.gate),
				calls: groupBy(objects(calls), (call) => call.gate),
			};
		});
	}
}

/** @param {string} text */
const splitLines = (text) => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : null);

/** @param {string} text @returns {Map<number, Counts>} */
function parseCounts(text) {
	/** @type {{lines: number[][], testSets: string[]}} */
	const { lines, testSets } = JSON.parse(text);

	return new Map(
		lines.map(([line, count, branches, branchesCovered, set]) => [
			line,
			{ count, branches, branchesCovered, tests: testSets[set] },
		]),
	);
}

/** @param {string | undefined} name the first run's, if there is none */
export async function loadRun(name) {
	const info = site.runs.find((run) => !name || run.name === name);

	if (!info) throw new Error(`This report has no run ${name}.`);
	return load(`run-${info.index}`, (text) => new Run(info, JSON.parse(text)));
}

/**
 * Forgets what a review in `run` has made out of date. Other runs may share its code.
 * @param {Run} run
 */
export function forgetOthers(run) {
	loaded.delete("overview");
	for (const { index } of site.runs) if (index !== run.info.index) loaded.delete(`run-${index}`);
}
