// Building elements. Strings only ever become text nodes, so nothing from a database is markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">> | string} properties or a class
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
	const element = document.createElement(tag);

	if (properties)
		Object.assign(
			element,
			typeof properties === "string" ? { className: properties } : properties,
		);
	return fill(element, ...children);
}

/**
 * Replaces what `element` holds.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
	const present = children.flat(2).filter((child) => child || child === 0);

	element.replaceChildren(
		...present.map((child) => (child instanceof Node ? child : `${child}`)),
	);
	return element;
}

/** @param {string} id of an element of index.html */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} href @param {Child[]} children */
export const link = (href, ...children) => h("a", { href }, ...children);

/** @param {Child} label @param {() => void} onclick */
export const button = (label, onclick) => h("button", { type: "button", onclick }, label);

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} n */
export const count = (n) => NUMBERS.format(n);

/** @param {number} n @param {string} noun */
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number | null} value */
export const percent = (value) => (value === null ? "–" : `${value.toFixed(1)}%`);

/** @param {number} part @param {number} whole */
export const share = (part, whole) => percent(whole ? (100 * part) / whole : null);

/** @param {{fraction: number, colour?: string}[]} pieces */
export function meter(pieces) {
	return h(
		"span",
		"meter",
		pieces.map(({ fraction, colour }) => {
			const piece = h("span", "");

			piece.style.width = `${100 * fraction}%`;
			piece.style.background = colour || "";
			return piece;
		}),
	);
}

/**
 * @template Row
 * @typedef {{title: Child, cell: (row: Row) => Child, kind?: string}} Column
 * `kind` is its classes: "number", or "minor" for one that a narrow screen can do without.
 */

const PAGE_ROWS = 100;

/**
 * A table that shows its first rows at once, and more on request.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
	const body = h("tbody", "");
	const more = button("", showMore);

	function showMore() {
		for (const row of rows.slice(body.rows.length, 2 * body.rows.length + PAGE_ROWS))
			body.append(
				h(
					"tr",
					"",
					columns.map(({ kind, cell }) => h("td", kind || "", cell(row))),
				),
			);
		more.hidden = body.rows.length === rows.length;
		more.textContent = `Show more (${count(rows.length - body.rows.length)} left)`;
	}

	showMore();
	const head = h(
		"tr",
		"",
		columns.map(({ kind, title }) => h("th", kind || "", title)),
	);

	return h("div", "table", h("table", "", h("thead", "", head), body), more);
}

/** @param {[string, Child][]} entries of which those with nothing to say are left out */
export function facts(entries) {
	const said = entries.filter(([, value]) => value);

	return h(
		"dl",
		"facts",
		said.map(([name, value]) => [h("dt", "", name), h("dd", "", value)]),
	);
}

/**
 * Says what just happened, to the eye and to a screen reader.
 * @param {string} text
 */
export function announce(text, trouble = false) {
	fill(byId("status"), h("p", trouble ? "trouble" : "", text));
}
