// Sending reviews to `fscov serve`.
import { forgetOthers, site } from "./data.js";

/**
 * @typedef {import("./data.js").Run} Run
 * @typedef {import("./data.js").Target} Target
 * @typedef {import("./data.js").Label} Label
 */

/** The name that this browser's reviews carry. */
export const author = () => localStorage.getItem("fscov-author") || site.author || "";

/** @param {string} name */
export const setAuthor = (name) => localStorage.setItem("fscov-author", name.trim());

/**
 * Saves a review, or takes one back, and brings `run` up to date with everyone's.
 * Returns the new review's id, or null if someone else has reviewed the same code meanwhile.
 * @param {Run} run
 * @param {(Target & Label & {note: string}) | {undoes: string}} review
 * @returns {Promise<string | null>}
 */
export async function send(run, review) {
	const seen = [...run.reviews.keys()].reduce((a, b) => Math.max(a, b), 0);
	const response = await fetch("review", {
		method: "POST",
		headers: { "Content-Type": "application/json" },
		body: JSON.stringify({ ...review, run: run.name, author: author(), seen }),
	}).catch(() => {
		throw new Error("Nothing was saved: fscov serve does not answer.");
	});

	if (!response.ok) throw new Error(`Nothing was saved: ${await response.text()}`);

	const changes = await response.json();

	// More tests have run, and the gates have other numbers now.
	if (changes.edition !== run.edition) location.reload();
	else run.take(changes);
	forgetOthers(run);
	return changes.saved;
}
