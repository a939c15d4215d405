/* The figures of the report. */
#pragma once

#include "reports/canvas.h"
#include "reports/study.h"

typedef struct {
	const char *name; /* of its file */
	const char *title;
	void (*draw)(Canvas *canvas, const Study *study);
} Figure;

/* They end with one that has no name. */
extern const Figure figures[];

typedef enum {
	FIGURE_FILE,   /* for a paper */
	FIGURE_WIDE,   /* for the page, with links */
	FIGURE_NARROW, /* the same, one run below another */
} FigureLayout;

char *figure_svg(const Figure *figure, const Study *study, FigureLayout layout);

/* Okabe and Ito's colours, which stay apart in each kind of colour blindness. */
extern const char *const category_colours[N_CATEGORIES];

/* The figure that has a file of its own. */
void draw_curves(Canvas *canvas, const Study *study);
