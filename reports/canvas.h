/*
 * Drawing a figure as SVG, from the top down. Text and rules take the colour of the page around
 * them, which in a file of its own is black. All text is escaped here.
 */
#pragma once

#include "base/error.h"

#define FONT_SIZE 12

typedef struct {
	double x, y, width, height;
} Box;

typedef struct {
	GString *body;
	double width, height; /* the latter grows with canvas_take() */
	bool linked;	      /* it goes in the report's page, so that marks can lead to gates */
} Canvas;

/* The next @height of the canvas. */
Box canvas_take(Canvas *canvas, double height);

/* The whole document. It frees the body. */
char *canvas_finish(Canvas *canvas, const char *title);

/* @style is further attributes, such as these, and never users' text. */
#define CENTRED " text-anchor=\"middle\""
#define RIGHT " text-anchor=\"end\""
#define BOLD " font-weight=\"bold\""
#define SMALL " font-size=\"10.5\""
#define FAINT " opacity=\"0.25\""

/* @y is the middle of the line of text. */
G_GNUC_PRINTF(5, 6)
void canvas_text(Canvas *canvas, double x, double y, const char *style, const char *format, ...);
void canvas_rule(Canvas *canvas, Box line, const char *style);
void canvas_fill(Canvas *canvas, Box box, const char *colour);

/* What a part of a figure stands for. Programs can read these from its data- attributes. */
typedef struct {
	const char *run;
	const char *component, *cause; /* each may be NULL */
	const char *what;	       /* "covered" or "uncovered", say */
	unsigned lines;
} Mark;

/* What is drawn between these two has a tooltip, and in the page leads to the mark's gates. */
void canvas_begin_mark(Canvas *canvas, const Mark *mark);
void canvas_end_mark(Canvas *canvas);

typedef struct {
	const char *label, *colour;
} Key;

/* Takes as many rows as @keys need. */
void canvas_legend(Canvas *canvas, const Key *keys, unsigned n_keys);

/* SVG cannot measure text, so this errs on the wide side. */
double text_extent(const char *text);
/* @text, with its middle left out if it is wider than @width. */
char *text_fit(const char *text, double width);
