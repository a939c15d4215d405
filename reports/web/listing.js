// A source file with its counts and causes. The browser can search all of it from the start, but a
// block of lines gets its rows and colours only when it comes into sight.
import { groupBy } from "./data.js";
import { count, fill, h } from "./dom.js";
import { gateHref, labelText, tint } from "./parts.js";
import { blocksOf, colour } from "./syntax.js";

const BLOCK_LINES = 25;
const LINE_HEIGHT = 20; // as in style.css
const TAB_WIDTH = 8;
const SHORT = new Intl.NumberFormat("en", /** @type {object} */ ({ notation: "compact" }));

/** @param {string} line */
const widthOf = (line) => line.length + (TAB_WIDTH - 1) * (line.split("\t").length - 1);

export class Listing {
	/**
	 * @param {import("./data.js").Run} run
	 * @param {number} file
	 * @param {import("./data.js").Source} source
	 * @param {number} [gate] if given, only the lines behind this one stand out
	 */
	constructor(run, file, { text, counts }, gate) {
		this.run = run;
		this.file = file;
		this.counts = counts;
		this.gate = gate;
		/**
		 * Without a source there are still counts to show.
		 * @type {string[]}
		 */
		this.text = text || Array([...counts.keys()].pop() || 0).fill("");
		this.gates = groupBy(
			run.gates.filter((each) => each.file === file),
			(each) => each.line,
		);
		this.selection = { first: 0, last: 0 };
		/** @type {Map<number, import("./data.js").Miss>} */
		this.misses = new Map();
		/** @type {Map<number, HTMLElement>} */
		this.rows = new Map();
		this.blocks = blocksOf(this.text, BLOCK_LINES).map((block) => ({
			...block,
			element: this.plainBlock(block.first, block.end),
		}));
		this.element = h(
			"div",
			{ className: "listing", tabIndex: 0, ariaLabel: "Source" },
			this.blocks.map((block) => block.element),
		);
		this.element.style.setProperty(
			"--columns",
			`${this.text.reduce((widest, line) => Math.max(widest, widthOf(line)), 0)}`,
		);
		this.update();
	}

	/** @param {number} first @param {number} end */
	plainBlock(first, end) {
		const element = h("div", "block plain", this.text.slice(first, end).join("\n"));

		element.style.height = `${(end - first) * LINE_HEIGHT}px`;
		return element;
	}

	/** Takes the causes from the run as it is now. */
	update() {
		for (const miss of this.run.misses.filter((each) => each.file === this.file))
			for (const line of miss.lines) this.misses.set(line, miss);
		for (const [line, row] of this.rows) this.annotate(row, line);
	}

	/**
	 * Fills in the margin of a row.
	 * @param {HTMLElement} row
	 * @param {number} line
	 */
	annotate(row, line) {
		const [miss, counts] = [this.misses.get(line), this.counts.get(line)];
		const gates = this.gates.get(line);
		const [, tag, mark] = row.children;

		row.classList.toggle("covered", Boolean(counts && counts.count));
		row.classList.toggle("missed", Boolean(miss && (!this.gate || this.gate === miss.gate)));
		row.classList.toggle(
			"selected",
			line >= this.selection.first && line <= this.selection.last,
		);
		if (miss) {
			const title = `${labelText(miss)}, by ${miss.origin}. Go to its gate`;

			tint(row, miss.cause);
			fill(
				tag,
				h(
					"a",
					{ href: gateHref(this.run, this.run.gate(miss.gate)), title, tabIndex: -1 },
					miss.origin === "review" && "✓",
					miss.cause,
				),
			);
		} else if (counts) {
			fill(tag, h("span", { title: count(counts.count) }, SHORT.format(counts.count)));
		}
		fill(mark, gates && h("span", { title: "A gate is on this line" }, "◆"));
	}

	/** @param {{first: number, end: number, element: HTMLElement}} block */
	detail({ first, end, element }) {
		if (!element.classList.contains("plain")) return;
		element.classList.remove("plain");
		fill(
			element,
			colour(this.text.slice(first, end)).map((pieces, i) => {
				const line = first + i + 1;
				const row = h(
					"div",
					"line",
					h("span", "index", line),
					h("span", "tag"),
					h("span", "mark"),
					h("code", "", pieces),
				);

				row.dataset.line = `${line}`;
				this.rows.set(line, row);
				this.annotate(row, line);
				return row;
			}),
		);
	}

	/** @param {number} top @param {number} height in pixels */
	detailBetween(top, height) {
		for (const block of this.blocks)
			if (block.end * LINE_HEIGHT > top && block.first * LINE_HEIGHT < top + height)
				this.detail(block);
	}

	detailVisible() {
		this.detailBetween(this.element.scrollTop, this.element.clientHeight);
	}

	/**
	 * Call it once the element is in the page.
	 * @param {number} line to have near the top
	 */
	show(line) {
		// Before anything is measured, so that the browser lays the page out only once.
		this.detailBetween(Math.max(line * LINE_HEIGHT - innerHeight / 4, 0), innerHeight);
		this.element.onscroll = () => this.detailVisible();
		new ResizeObserver(() => this.detailVisible()).observe(this.element);
		this.reveal(line);
	}

	/** @param {number} line */
	reveal(line) {
		const { scrollTop, clientHeight } = this.element;
		const y = (line - 1) * LINE_HEIGHT;

		if (y < scrollTop || y + 3 * LINE_HEIGHT > scrollTop + clientHeight)
			this.element.scrollTop = y - innerHeight / 4;
	}

	/** @param {number} first @param {number} last */
	select(first, last) {
		this.selection = { first, last };
		for (const [line, row] of this.rows)
			row.classList.toggle("selected", line >= first && line <= last);
	}
}
