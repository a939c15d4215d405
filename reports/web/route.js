// Every view is named by the part of the URL after the #, as in #/gates?run=ext4&cause=Evolution.

/** @typedef {Record<string, string>} Query */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {HTMLElement} element
 * @property {Record<string, (event: KeyboardEvent) => void>} [keys]
 * @property {() => void} [shown] called once the element is in the page
 */

/** @param {string} page @param {Record<string, string | number | null | undefined>} query */
export function href(page, query = {}) {
	const given = Object.entries(query).filter(([, value]) => value);
	const text = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();

	return `#/${page}${text && "?"}${text.replace(/%2F/g, "/")}`;
}

export function currentRoute() {
	const [page, ...query] = location.hash.replace(/^#\/?/, "").split("?");

	return { page, query: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/**
 * Records a change within a view, which is not worth a step of the Back button.
 * @param {string} url
 */
export function remember(url) {
	history.replaceState(null, "", url);
}

/** Draws the current view again, from the data as it is now. */
export function redraw() {
	window.dispatchEvent(new HashChangeEvent("hashchange"));
}
