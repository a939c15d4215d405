// The reviews of some code, and in a served site the form for another.
import { site } from "./data.js";
import { announce, button, fill, h, plural } from "./dom.js";
import { causeNamed, chip, hints, labelText } from "./parts.js";
import { author, send, setAuthor } from "./server.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Review} Review
 * @typedef {import("./data.js").Target} Target
 * @typedef {{name: string, target: Target, label: import("./data.js").Label}} Subject
 */

/** @param {{path: string, line: number, gate: string | null}} gate */
const keyOf = ({ path, line, gate }) => `${path}:${line} ${gate}`;

/**
 * The reviews of any kind that speak of some of the uncovered lines of `target`.
 * @param {Run} run
 * @param {Target} target
 */
function historyOf(run, target) {
	/** @param {import("./data.js").Gate} gate */
	const gateKey = ({ file, line, name }) => keyOf({ path: run.path(file), line, gate: name });
	/** @param {import("./data.js").Miss} miss @param {Target} range */
	const linesIn = (miss, range) =>
		run.path(miss.file) === range.path
			? miss.lines.filter((line) => range.line <= line && line <= range.lastLine)
			: [];
	const misses = target.gate
		? run.misses.filter(
				(miss) =>
					run.gate(miss.gate).line === target.line &&
					gateKey(run.gate(miss.gate)) === keyOf(target),
			)
		: run.misses
				.map((miss) => ({ ...miss, lines: linesIn(miss, target) }))
				.filter((miss) => miss.lines.length > 0);
	const gates = new Set(misses.map((miss) => gateKey(run.gate(miss.gate))));

	return [...run.reviews.values()].filter(
		(review) =>
			review.state !== "stale" &&
			(review.gate
				? gates.has(keyOf(review))
				: misses.some((miss) => linesIn(miss, review).length > 0)),
	);
}

/** @param {Review} review */
export const when = ({ time }) =>
	h("time", { dateTime: time }, time.slice(0, 16).replace("T", " "), " UTC");

/** @param {Review} review */
export const extent = ({ kind, line, lastLine, function: name }) =>
	kind === "function"
		? `${name}()`
		: kind === "gate"
			? "the gate"
			: line === lastLine
				? `line ${line}`
				: `lines ${line} to ${lastLine}`;

/** @param {Run} run @param {string} id */
export async function undo(run, id) {
	await send(run, { undoes: id });
	announce("Undone.");
}

export class Editor {
	/** @param {Run} run @param {Subject[]} subjects what the form can be about */
	constructor(run, subjects) {
		this.run = run;
		this.subjects = subjects;
		/** Called when the run's causes have changed. */
		this.onchange = () => {};
		/**
		 * Called instead, if it is set, when that was by a save here.
		 * @type {((id: string) => void) | null}
		 */
		this.onsave = null;
		this.busy = false;
		this.history = h("div", "history");
		this.warning = h("p", { className: "trouble conflict", hidden: true });
		this.scope = h(
			"select",
			{ name: "scope", ariaLabel: "What to review", hidden: subjects.length < 2 },
			subjects.map(({ name }) => h("option", "", name)),
		);
		this.label = h(
			"select",
			{ name: "label", ariaLabel: "Cause" },
			site.causes.flatMap(({ name, subcauses }, i) =>
				(subcauses.length > 0 ? subcauses : [null])
					.map((subcause) => labelText({ cause: name, subcause }))
					.map((value) => h("option", { value }, `${i + 1}  ${value}`)),
			),
		);
		this.note = h("textarea", {
			name: "note",
			ariaLabel: "Note",
			placeholder: "Note",
			rows: 2,
		});
		this.element = h(
			"div",
			"",
			this.history,
			site.author && subjects.length > 0 && this.form(),
		);
		this.showHistory();
		if (subjects.length > 0)
			this.propose((subjects.length === 1 && this.current()) || subjects[0].label);
	}

	form() {
		const name = h("input", {
			name: "author",
			ariaLabel: "Your name",
			value: author(),
			required: true,
		});
		const form = h(
			"form",
			"editor",
			h("h3", "", "Review ", this.subjects.length > 1 ? this.scope : this.subjects[0].name),
			this.warning,
			this.label,
			this.note,
			h("div", "", h("button", "primary", "Save"), " as ", name),
			hints({
				[`1–${site.causes.length}`]: "cause, again for a sub-cause",
				n: "note",
				Enter: "save",
				u: "undo",
			}),
		);

		this.scope.onchange = () => this.showHistory();
		name.oninput = () => setAuthor(name.value);
		form.onsubmit = (event) => {
			event.preventDefault();
			return this.save();
		};
		form.onkeydown = (event) => {
			if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
			event.preventDefault();
			form.requestSubmit();
		};
		return form;
	}

	/**
	 * The menu has no cause without its sub-cause, as the shell allows.
	 * @param {import("./data.js").Label} label
	 */
	propose(label) {
		this.label.value = labelText(label);
		if (!this.label.value) this.choose(causeNamed(label.cause).name);
	}

	/** Of what the form is about, latest first. */
	reviews() {
		const subject = this.subjects[this.scope.selectedIndex];

		return (subject ? historyOf(this.run, subject.target) : []).sort(
			(a, b) => b.time.localeCompare(a.time) || b.number - a.number,
		);
	}

	current() {
		return this.reviews().find((review) => review.state === "current" && review.gate);
	}

	showHistory() {
		const reviews = this.reviews();

		fill(
			this.history,
			reviews.length > 0 && h("h3", "", "Reviews"),
			reviews.map((review) =>
				h(
					"div",
					review.state,
					review.undoes ? "took a review back" : chip(review),
					review.state !== "current" &&
						!review.undoes &&
						h("span", "quiet", ` ${review.state}`),
					site.author &&
						review.state === "current" &&
						button("Undo", () => this.undo(review)),
					review.note && h("p", "note", review.note),
					h("p", "quiet", `${review.author}, `, when(review), `, on ${extent(review)}`),
				),
			),
		);
	}

	/**
	 * Takes back `review`, or else the author's own latest here.
	 * @param {Review} [review]
	 */
	async undo(
		review = this.reviews().find(
			(each) => each.state === "current" && each.author === author(),
		),
	) {
		if (!review) return announce("You have no review here to undo.");
		await undo(this.run, review.id);
		this.showHistory();
		return this.onchange();
	}

	async save() {
		const [cause, subcause = null] = this.label.value.split("/");
		const { target } = this.subjects[this.scope.selectedIndex];

		if (this.busy) return;
		this.busy = true;
		try {
			await this.report(
				await send(this.run, { ...target, cause, subcause, note: this.note.value }),
			);
		} finally {
			this.busy = false;
		}
	}

	/** @param {string | null} id of the review that was saved */
	async report(id) {
		this.showHistory();
		this.warning.hidden = Boolean(id);
		if (id) this.saved(id);
		else
			this.warning.textContent =
				`Not saved: ${this.reviews()[0].author} has changed this since you ` +
				"loaded it, as shown above. Save again to put your review over theirs.";
		// The next gate takes longer to draw, and this should not wait for it.
		await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
		if (id && this.onsave && this.element.isConnected) this.onsave(id);
		else this.onchange();
	}

	/** @param {string} id */
	saved(id) {
		const review = /** @type {Review} */ (this.reviews().find((each) => each.id === id));

		announce(`Saved: ${labelText(review)}, for ${plural(review.lines, "line")}.`);
		this.note.value = "";
		this.note.blur();
	}

	/**
	 * Chooses a cause, or if it is chosen already, its next sub-cause.
	 * @param {string} cause
	 */
	choose(cause) {
		const { subcauses } = causeNamed(cause);
		const [chosen, subcause] = this.label.value.split("/");
		const next = chosen === cause ? (subcauses.indexOf(subcause) + 1) % subcauses.length : 0;

		this.label.value = labelText({ cause, subcause: subcauses[next] });
	}

	/** @param {() => Editor} editor the one in the page now, for a view that replaces it */
	keys(editor = () => this) {
		/** @param {(editor: Editor) => unknown} action */
		const ifOpen = (action) => () => editor().label.form && action(editor());

		return {
			...Object.fromEntries(
				site.causes.map(({ name }, i) => [i + 1, ifOpen((open) => open.choose(name))]),
			),
			c: ifOpen((open) => open.label.focus()),
			n: ifOpen((open) => open.note.focus()),
			u: ifOpen((open) => open.undo()),
			Enter: ifOpen((open) => open.save()),
		};
	}
}
