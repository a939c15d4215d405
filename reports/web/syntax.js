// Colours for C, from highlight.js.
import { h } from "./dom.js";

/**
 * @param {Node} node
 * @param {string} kind the class of the nearest element around it
 * @param {(Node | string)[][]} lines
 */
function spread(node, kind, lines) {
	if (node instanceof Text) {
		node.data.split("\n").forEach((piece, i) => {
			if (i > 0) lines.push([]);
			lines[lines.length - 1].push(kind ? h("span", kind, piece) : piece);
		});
	}
	for (const child of node.childNodes)
		spread(child, child instanceof Element ? child.className : kind, lines);
}

/**
 * The pieces of each of `lines`, which must not begin inside a comment.
 * @param {string[]} lines
 */
export function colour(lines) {
	const { hljs } = /** @type {any} */ (window);
	const parsed = document.createElement("template");
	/** @type {(Node | string)[][]} */
	const coloured = [[]];

	// The one place where text becomes markup. highlight.js has escaped it, and only the text and
	// the class names are taken out again. A stray CR would be parsed as the end of a line.
	parsed.innerHTML = hljs.highlight("cpp", lines.join("\n").replace(/\r/g, " "), true).value;
	spread(parsed.content, "", coloured);
	return coloured;
}

/**
 * Cuts `lines` into blocks of `size` or a little more, which can each be coloured alone.
 * @param {string[]} lines
 * @param {number} size
 */
export function blocksOf(lines, size) {
	const blocks = [];
	let first = 0;
	let inComment = false;

	lines.forEach((line, i) => {
		const [opens, closes] = [line.lastIndexOf("/*"), line.lastIndexOf("*/")];

		inComment = opens === closes ? inComment : opens > closes;
		if (i + 1 - first >= size && !inComment && !line.endsWith("\\")) {
			blocks.push({ first, end: i + 1 });
			first = i + 1;
		}
	});
	if (first < lines.length) blocks.push({ first, end: lines.length });
	return blocks;
}
