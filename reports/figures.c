#include "reports/figures.h"

#include <math.h>

#define PANEL_WIDTH 280
#define MAX_COLUMNS 3
#define GUTTER 14      /* after each panel */
#define LABEL_WIDTH 46 /* for a component's name */
#define ROW 18
#define BAR 13

#define BLUE "#0072b2"
#define VERMILION "#d55e00"
#define SLATE "#566b84"
#define SAND "#f3c88a"
#define GREY "#9a9a9a"
#define ON_DARK " fill=\"#fff\""
#define ON_LIGHT " fill=\"#000\""

const char *const category_colours[N_CATEGORIES] = {
	"#e69f00", "#56b4e9", BLUE, "#f0e442", "#009e73", VERMILION, GREY, "#cc79a7",
};

static double percent(unsigned part, unsigned whole)
{
	return 100.0 * part / MAX(whole, 1);
}

/* Every panel has a row for each component that any run has, so that they can be read across. */
static bool has_row(const Study *study, unsigned component)
{
	for (unsigned i = 0; i < study->n_subjects; i++)
		if (study->subjects[i].components[component].lines)
			return true;
	return false;
}

typedef struct {
	unsigned rows_below; /* that the frame needs, under those of the components */
	/* Each gets the room beside the labels: of one component, and then of them all. */
	void (*draw_row)(Canvas *canvas, const Study *study, const Subject *subject,
			 unsigned component, Box row);
	void (*draw_frame)(Canvas *canvas, const Subject *subject, Box rows);
} Panel;

static void draw_panel(Canvas *canvas, const Study *study, const Subject *subject,
		       const Panel *panel, Box box)
{
	g_autofree char *title = text_fit(subject->run->name, box.width - LABEL_WIDTH - 2 * GUTTER);
	Box rows = { box.x + LABEL_WIDTH, box.y + ROW, box.width - LABEL_WIDTH - GUTTER, 0 };

	canvas_text(canvas, rows.x, box.y + ROW / 2.0, BOLD, "%s", title);
	for (unsigned k = 0; k < N_COMPONENTS; k++) {
		Box row = { rows.x, rows.y + rows.height, rows.width, ROW };

		if (!has_row(study, k))
			continue;
		canvas_text(canvas, row.x - 6, row.y + ROW / 2.0, RIGHT, "%s", component_names[k]);
		if (subject->components[k].lines)
			panel->draw_row(canvas, study, subject, k, row);
		else
			canvas_text(canvas, row.x, row.y + ROW / 2.0, SMALL " opacity=\"0.6\"",
				    "no code");
		rows.height += ROW;
	}
	panel->draw_frame(canvas, subject, rows);
}

static void draw_panels(Canvas *canvas, const Study *study, const Panel *panel)
{
	unsigned n_columns = MIN((unsigned)(canvas->width / PANEL_WIDTH), study->n_subjects);
	unsigned n_rows = 1 + panel->rows_below;
	Box box = { 0 };

	for (unsigned k = 0; k < N_COMPONENTS; k++)
		n_rows += has_row(study, k);
	for (unsigned i = 0; i < study->n_subjects; i++) {
		if (i % n_columns == 0)
			box = canvas_take(canvas, n_rows * ROW + GUTTER);
		box.width = canvas->width / n_columns;
		box.x = (i % n_columns) * box.width;
		draw_panel(canvas, study, &study->subjects[i], panel, box);
	}
}

/* Draws the next piece of a stacked bar, whose whole stands for @total lines. */
static void stack(Canvas *canvas, Box *bar, unsigned total, const Mark *mark, const char *colour,
		  const char *label_style)
{
	Box piece = { bar->x, bar->y, bar->width * mark->lines / MAX(total, 1), bar->height };

	if (!mark->lines)
		return;
	canvas_begin_mark(canvas, mark);
	canvas_fill(canvas, piece, colour);
	if (label_style && piece.width > text_extent("00%"))
		canvas_text(canvas, piece.x + piece.width / 2, piece.y + piece.height / 2,
			    label_style, "%.0f%%", percent(mark->lines, total));
	canvas_end_mark(canvas);
	bar->x += piece.width;
}

static void draw_coverage_bar(Canvas *canvas, const Subject *subject, const char *component,
			      const Part *part, Box row)
{
	const char *run = subject->run->name, *excuse = categories[CATEGORY_OUT_OF_SCOPE].name;
	unsigned excused = part->missed[CATEGORY_OUT_OF_SCOPE];
	Box bar = { row.x, row.y + (ROW - BAR) / 2.0, row.width - text_extent("100.0%"), BAR };

	stack(canvas, &bar, part->lines, &(Mark){ run, component, NULL, "covered", part->covered },
	      SLATE, NULL);
	stack(canvas, &bar, part->lines,
	      &(Mark){ run, component, NULL, "uncovered", part->lines - part->covered - excused },
	      SAND, NULL);
	stack(canvas, &bar, part->lines, &(Mark){ run, component, excuse, "uncovered", excused },
	      GREY, NULL);
	canvas_text(canvas, row.x + row.width, row.y + ROW / 2.0, component ? RIGHT : RIGHT BOLD,
		    "%.1f%%", percent(part->covered, part->lines));
}

static void draw_coverage_row(Canvas *canvas, const Study *study G_GNUC_UNUSED,
			      const Subject *subject, unsigned k, Box row)
{
	draw_coverage_bar(canvas, subject, component_names[k], &subject->components[k], row);
}

static void draw_coverage_total(Canvas *canvas, const Subject *subject, Box rows)
{
	Box row = { rows.x, rows.y + rows.height + 5, rows.width, ROW };

	canvas_rule(canvas, (Box){ row.x, row.y - 2.5, row.width, 0 }, FAINT);
	canvas_text(canvas, row.x - 6, row.y + ROW / 2.0, RIGHT BOLD, "all");
	draw_coverage_bar(canvas, subject, NULL, &subject->whole, row);
}

static void draw_coverage(Canvas *canvas, const Study *study)
{
	static const Key keys[] = { { "covered", SLATE },
				    { "uncovered", SAND },
				    { "out of scope", GREY } };

	draw_panels(canvas, study, &(Panel){ 1, draw_coverage_row, draw_coverage_total });
	canvas_legend(canvas, keys, G_N_ELEMENTS(keys));
}

/* All panels share this scale. */
static double largest_contrib(const Study *study)
{
	double largest = 0.001;

	for (unsigned i = 0; i < study->n_subjects; i++)
		for (unsigned k = 0; k < N_COMPONENTS; k++)
			largest = MAX(largest, fabs(study->subjects[i].components[k].contrib));
	return largest;
}

static void draw_contrib_row(Canvas *canvas, const Study *study, const Subject *subject, unsigned k,
			     Box row)
{
	const Part *part = &subject->components[k];
	double axis = row.x + row.width / 2;
	double length = fabs(part->contrib) / largest_contrib(study) * row.width / 2;
	bool lowers = part->contrib < 0;

	canvas_rule(canvas, (Box){ row.x, row.y + ROW, row.width, 0 }, " opacity=\"0.12\"");
	canvas_begin_mark(canvas, &(Mark){ subject->run->name, component_names[k], NULL,
					   "uncovered", part->lines - part->covered });
	canvas_fill(canvas,
		    (Box){ lowers ? axis - length : axis, row.y + (ROW - BAR) / 2.0, length, BAR },
		    lowers ? VERMILION : BLUE);
	/* The other side of the axis always has room. */
	canvas_text(canvas, axis + (lowers ? 5 : -5), row.y + ROW / 2.0,
		    lowers ? SMALL : SMALL RIGHT, "%s%.4f", lowers ? "−" : "+",
		    fabs(part->contrib));
	canvas_end_mark(canvas);
}

static void draw_contrib_axis(Canvas *canvas, const Subject *subject, Box rows)
{
	static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
	int places = subject->variance > 0 ? CLAMP(-(int)floor(log10(subject->variance)), 1, 9) : 0;
	double axis = rows.x + rows.width / 2, below = rows.y + rows.height + 0.7 * ROW;

	canvas_rule(canvas, (Box){ axis, rows.y, 0, rows.height }, "");
	if (places)
		canvas_text(canvas, axis, below, CENTRED, "variance %.2f × 10⁻%s",
			    subject->variance * pow(10, places), raised[places]);
	else
		canvas_text(canvas, axis, below, CENTRED, "variance 0");
}

static void draw_contrib(Canvas *canvas, const Study *study)
{
	draw_panels(canvas, study, &(Panel){ 1, draw_contrib_row, draw_contrib_axis });
}

static void draw_cause_bar(Canvas *canvas, const Subject *subject)
{
	unsigned total = subject->whole.lines - subject->whole.covered;
	g_autofree char *name = text_fit(subject->run->name, canvas->width / 2.5);
	Box title = canvas_take(canvas, ROW), bar = canvas_take(canvas, 24);

	canvas_text(canvas, 0, title.y + ROW / 2.0, BOLD, "%s", name);
	canvas_text(canvas, title.width, title.y + ROW / 2.0, RIGHT SMALL, "%u uncovered lines",
		    total);
	for (unsigned c = 0; c < N_CATEGORIES; c++) {
		const char *colour = category_colours[c];
		bool is_dark = g_str_equal(colour, BLUE) || g_str_equal(colour, VERMILION);

		stack(canvas, &bar, total,
		      &(Mark){ subject->run->name, NULL, categories[c].name, "uncovered",
			       subject->whole.missed[c] },
		      colour, is_dark ? CENTRED ON_DARK : CENTRED ON_LIGHT);
	}
	canvas_take(canvas, 8);
}

static void draw_causes(Canvas *canvas, const Study *study)
{
	Key keys[N_CATEGORIES];

	for (unsigned i = 0; i < study->n_subjects; i++)
		draw_cause_bar(canvas, &study->subjects[i]);
	for (unsigned c = 0; c < N_CATEGORIES; c++)
		keys[c] = (Key){ categories[c].name, category_colours[c] };
	canvas_legend(canvas, keys, N_CATEGORIES);
}

/* From nearly white to BLUE. The root spreads out the small shares, which most are. */
static char *shade(double share)
{
	double depth = 0.06 + 0.94 * pow(share / 100, 0.7);

	return g_strdup_printf("#%02x%02x%02x", (int)(0xff - depth * 0xff),
			       (int)(0xff - depth * (0xff - 0x72)),
			       (int)(0xff - depth * (0xff - 0xb2)));
}

/* Shades of one colour, since nobody can tell ten components apart by theirs. */
static void draw_breakdown_row(Canvas *canvas, const Study *study G_GNUC_UNUSED,
			       const Subject *subject, unsigned k, Box row)
{
	double step = row.width / N_CATEGORIES;

	for (unsigned c = 0; c < N_CATEGORIES; c++) {
		unsigned lines = subject->components[k].missed[c];
		double share = percent(lines, subject->whole.missed[c]);
		Box cell = { row.x + c * step, row.y, step - 1, ROW - 1 };
		g_autofree char *colour = shade(share);

		/* On a dark page, a gap would look like the deepest shade. */
		if (!lines) {
			canvas_fill(canvas, cell, "#fff");
			continue;
		}
		canvas_begin_mark(canvas, &(Mark){ subject->run->name, component_names[k],
						   categories[c].name, "uncovered", lines });
		canvas_fill(canvas, cell, colour);
		canvas_text(canvas, cell.x + cell.width / 2, cell.y + cell.height / 2,
			    share > 75 ? CENTRED SMALL ON_DARK : CENTRED SMALL ON_LIGHT,
			    share < 0.5 ? "<1" : "%.0f", share);
		canvas_end_mark(canvas);
	}
}

static void draw_breakdown_frame(Canvas *canvas, const Subject *subject, Box rows)
{
	double step = rows.width / N_CATEGORIES, bottom = rows.y + rows.height;

	canvas_rule(canvas, (Box){ rows.x, bottom + 1, rows.width - 1, 0 }, FAINT);
	canvas_text(canvas, rows.x - 6, bottom + 10, RIGHT SMALL, "lines");
	for (unsigned c = 0; c < N_CATEGORIES; c++) {
		double x = rows.x + (c + 0.5) * step, y = bottom + ROW + 6;
		g_autofree char *slanted =
			g_strdup_printf(RIGHT SMALL " transform=\"rotate(-50 %.1f %.1f)\"", x, y);

		canvas_text(canvas, x, bottom + 10, CENTRED " font-size=\"9\"", "%u",
			    subject->whole.missed[c]);
		canvas_text(canvas, x, y, slanted, "%s", categories[c].name);
	}
}

static void draw_breakdown(Canvas *canvas, const Study *study)
{
	draw_panels(canvas, study, &(Panel){ 5, draw_breakdown_row, draw_breakdown_frame });
}

const Figure figures[] = {
	{ "coverage", "Line coverage by component", draw_coverage },
	{ "contrib", "Contribution of each component", draw_contrib },
	{ "causes", "Causes of uncovered lines", draw_causes },
	{ "causes-by-component", "Components within each cause, in percent", draw_breakdown },
	{ "curve", "Coverage as the tests ran", draw_curves },
	{ 0 },
};

char *figure_svg(const Figure *figure, const Study *study, FigureLayout layout)
{
	/* A single run gets half as much again, and four go two by two. */
	double n_panels = study->n_subjects == 4 ? 2 : CLAMP(study->n_subjects, 1.5, MAX_COLUMNS);
	Canvas canvas = { .body = g_string_new(NULL),
			  .width = PANEL_WIDTH * (layout == FIGURE_NARROW ? 1.2 : n_panels),
			  .linked = layout != FIGURE_FILE };

	figure->draw(&canvas, study);
	return canvas_finish(&canvas, figure->title);
}
