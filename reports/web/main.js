// The frame around the views: which one to show, the keyboard, the search box and the theme.
import { loadOverview, site } from "./data.js";
import { announce, byId, fill, h, link } from "./dom.js";
import { filesView } from "./files.js";
import { filtersOf } from "./filters.js";
import { gateView } from "./gate.js";
import { gatesView } from "./gates.js";
import { overviewView } from "./overview.js";
import { queueView } from "./queue.js";
import { reviewsView } from "./reviews.js";
import { currentRoute, href, redraw, remember } from "./route.js";
import { sourceView } from "./source.js";

/** @typedef {import("./route.js").View} View */

/** @type {Map<string, (query: import("./route.js").Query) => Promise<View>>} */
const VIEWS = new Map(
	Object.entries({
		"": overviewView,
		gates: gatesView,
		gate: gateView,
		files: filesView,
		source: sourceView,
		queue: queueView,
		reviews: reviewsView,
	}),
);

const search = /** @type {HTMLInputElement} */ (byId("search").firstElementChild);

/**
 * Empty while a view is loading, so that no key acts on a gate that is no longer shown.
 * @type {Required<View>["keys"]}
 */
let keys = {};
let latestRequest = 0;

/** @param {string} page @param {string | undefined} run */
function showPages(page, run) {
	const pages = [
		["Overview", ""],
		["Gates", "gates", "gate"],
		["Files", "files", "source"],
		...(site.author ? [["Queue", "queue"]] : []),
		["Reviews", "reviews"],
	];

	fill(
		byId("pages"),
		pages.map(([title, ...names]) =>
			h(
				"a",
				{
					href: href(names[0], names[0] ? { run } : {}),
					ariaCurrent: `${names.includes(page)}`,
				},
				title,
			),
		),
	);
}

/** @returns {Promise<View>} */
async function currentView() {
	const { page, query } = currentRoute();
	const view = VIEWS.get(page);

	if (!site.runs) Object.assign(site, await loadOverview());
	showPages(page, query.run);
	if (!view) throw new Error(`There is no page ${page}.`);
	return view(query);
}

async function show() {
	const request = ++latestRequest;
	const focused = document.activeElement && document.activeElement.id;

	keys = {};
	byId("view").ariaBusy = "true";

	/** @type {View} */
	const view = await currentView().catch((error) => ({
		title: "Error",
		element: h("div", "page", h("h1", "trouble", error.message), link("#/", "To the overview")),
	}));

	if (request !== latestRequest) return;
	document.title = `${view.title} · fscov`;
	fill(byId("view"), view.element).ariaBusy = "false";
	window.scrollTo(0, 0);
	keys = view.keys || {};
	if (view.shown) view.shown();
	if (focused && byId(focused) && currentRoute().page !== "queue") byId(focused).focus();
}

/**
 * Screenshots and printing go ahead at the load event, which an unfinished frame holds back.
 */
async function showBeforeLoad() {
	const frame = document.body.appendChild(h("iframe", { hidden: true }));
	const unfinished = /** @type {Document} */ (frame.contentDocument).open();

	await show().finally(() => {
		unfinished.close();
		frame.remove();
	});
}

/** @param {KeyboardEvent} event */
function onKey(event) {
	const target = /** @type {HTMLElement} */ (event.target);
	const isTaken = target.matches(
		event.key === "Enter" ? "a, button, summary, form *, select" : "input, textarea, select",
	);
	const action = event.key === "/" ? () => search.select() : keys[event.key];

	if (event.key === "Escape") target.blur();
	// A key that is held down would accept gates unseen.
	if (
		!action ||
		isTaken ||
		event.ctrlKey ||
		event.metaKey ||
		event.altKey ||
		(event.repeat && !"jkJK[]".includes(event.key))
	)
		return;
	event.preventDefault();
	action(event);
}

function find() {
	const { page, query } = currentRoute();
	const url = href("files", {
		run: query.run,
		...(page === "files" && filtersOf(query)),
		q: search.value,
	});

	if (page !== "files") history.pushState(null, "", url);
	remember(url);
	redraw();
}

function switchTheme() {
	const root = document.documentElement;
	const isDark = root.dataset.theme
		? root.dataset.theme === "dark"
		: matchMedia("(prefers-color-scheme: dark)").matches;

	root.dataset.theme = isDark ? "light" : "dark";
	localStorage.setItem("fscov-theme", root.dataset.theme);
}

document.documentElement.dataset.theme = localStorage.getItem("fscov-theme") || "";
byId("theme").onclick = switchTheme;
search.oninput = find;
byId("search").onsubmit = (event) => {
	const first = document.querySelector("td a");

	event.preventDefault();
	if (first instanceof HTMLElement && currentRoute().page === "files") first.focus();
};
window.addEventListener("hashchange", show);
window.addEventListener("keydown", onKey);
window.addEventListener("unhandledrejection", (event) => announce(event.reason.message, true));
showBeforeLoad();
