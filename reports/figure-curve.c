/* Coverage against test time, or against the number of tests if some have no time. */
#include <math.h>

#include "reports/figures.h"

#define PLOT_HEIGHT 200
#define LEFT_MARGIN 54
#define RIGHT_MARGIN 14
#define KEY_LENGTH 26

typedef struct {
	const char *column, *title;
	double unit;	  /* of the column, in one of the title's */
	double step, end; /* in the title's units */
} Axis;

/* Three to five round steps that reach @largest. */
static void divide(Axis *axis, double largest)
{
	double fifth = MAX(largest / axis->unit / 5, 1), power = pow(10, floor(log10(fifth)));

	axis->step = power * (fifth > 5 * power	  ? 10
			      : fifth > 2 * power ? 5
			      : fifth > power	  ? 2
						  : 1);
	axis->end = axis->step * MAX(ceil(largest / axis->unit / axis->step), 1);
}

static double largest_in(const Table *curves, const char *column)
{
	double largest = 0;

	for (unsigned row = 0; row < table_n_rows(curves); row++)
		largest = MAX(largest, table_number(curves, row, column));
	return largest;
}

static Axis choose_axis(const Table *curves)
{
	double seconds = largest_in(curves, "seconds");
	Axis axis = seconds > 5 * 3600 ? (Axis){ .column = "seconds", "test time (hours)", 3600 }
		    : seconds > 5 * 60 ? (Axis){ .column = "seconds", "test time (minutes)", 60 }
				       : (Axis){ .column = "seconds", "test time (seconds)", 1 };

	for (unsigned row = 0; row < table_n_rows(curves); row++)
		if (table_cell(curves, row, "seconds")->type == CELL_EMPTY)
			axis = (Axis){ .column = "tests", "tests", 1 };
	divide(&axis, MIN(largest_in(curves, axis.column), 1e12));
	return axis;
}

static void draw_axes(Canvas *canvas, Box plot, const Axis *axis)
{
	double bottom = plot.y + plot.height, middle = plot.y + plot.height / 2;
	g_autofree char *upright =
		g_strdup_printf(CENTRED " transform=\"rotate(-90 7 %g)\"", middle);

	canvas_text(canvas, 7, middle, upright, "lines covered");
	for (int coverage = 0; coverage <= 100; coverage += 20) {
		double y = bottom - plot.height * coverage / 100;

		canvas_rule(canvas, (Box){ plot.x, y, plot.width, 0 }, coverage ? FAINT : "");
		canvas_text(canvas, plot.x - 6, y, RIGHT, "%d%%", coverage);
	}
	for (int tick = 0; tick * axis->step <= axis->end; tick++) {
		double x = plot.x + plot.width * tick * axis->step / axis->end;

		canvas_rule(canvas, (Box){ x, bottom, 0, 4 }, "");
		canvas_text(canvas, x, bottom + 13, CENTRED, "%g", tick * axis->step);
	}
	canvas_text(canvas, plot.x + plot.width / 2, bottom + 30, CENTRED, "%s", axis->title);
}

/* Ends a path. The dashes keep runs apart in grey print. */
static void stroke(Canvas *canvas, unsigned run)
{
	static const unsigned colours[] = { 2, 5, 4, 0, 7, 1, 6 };
	static const char *const dashes[] = { "none", "7 2.5", "2 2", "9 2 2 2" };

	g_string_append_printf(
		canvas->body,
		"\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\"/>\n",
		category_colours[colours[run % G_N_ELEMENTS(colours)]],
		dashes[run % G_N_ELEMENTS(dashes)]);
}

static void draw_curve(Canvas *canvas, const Table *curves, Span rows, Box plot, const Axis *axis)
{
	double bottom = plot.y + plot.height;

	g_string_append_printf(canvas->body, "<path d=\"M%.1f %.1f", plot.x, bottom);
	span_for_each(row, rows)
		g_string_append_printf(
			canvas->body, "L%.1f %.1f",
			plot.x + plot.width * table_number(curves, row, axis->column) / axis->unit /
					 axis->end,
			bottom - plot.height * table_number(curves, row, "coverage") / 100);
}

void draw_curves(Canvas *canvas, const Study *study)
{
	const Table *curves = study_table(study, "curve");
	Axis axis = choose_axis(curves);
	Box room = canvas_take(canvas, PLOT_HEIGHT + 50), key = { .x = canvas->width };
	Box plot = { LEFT_MARGIN, room.y + 8, room.width - LEFT_MARGIN - RIGHT_MARGIN,
		     PLOT_HEIGHT };

	draw_axes(canvas, plot, &axis);
	for (unsigned i = 0; i < study->n_subjects; i++) {
		const Subject *subject = &study->subjects[i];
		Span rows = subject->curve;
		double covered =
			rows.count ? table_number(curves, rows.first + rows.count - 1, "covered")
				   : 0;
		g_autofree char *name = text_fit(subject->run->name, plot.width - 2 * KEY_LENGTH);
		double width = KEY_LENGTH + text_extent(name) + 20;

		if (key.x + width > canvas->width) {
			key = canvas_take(canvas, 18);
			key.x = plot.x;
		}
		canvas_begin_mark(canvas, &(Mark){ subject->run->name, NULL, NULL, "covered",
						   (unsigned)covered });
		draw_curve(canvas, curves, rows, plot, &axis);
		g_string_append_printf(canvas->body, "M%.1f %.1fh%d", key.x, key.y + 9, KEY_LENGTH);
		stroke(canvas, i);
		canvas_text(canvas, key.x + KEY_LENGTH + 5, key.y + 9, "", "%s", name);
		canvas_end_mark(canvas);
		key.x += width;
	}
}
