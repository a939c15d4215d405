#include "reports/canvas.h"

#include "base/text.h"

#define CHARACTER_WIDTH (0.58 * FONT_SIZE)
#define LEGEND_ROW 18
#define SWATCH 11

Box canvas_take(Canvas *canvas, double height)
{
	canvas->height += height;
	return (Box){ 0, canvas->height - height, canvas->width, height };
}

char *canvas_finish(Canvas *canvas, const char *title)
{
	g_autofree char *head = g_markup_printf_escaped(
		"<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
		"viewBox=\"0 0 %g %g\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\" "
		"fill=\"currentColor\" aria-label=\"%s\">\n",
		canvas->width, canvas->height, canvas->width, canvas->height, FONT_SIZE, title);

	g_string_prepend(canvas->body, head);
	return g_string_free(g_string_append(g_steal_pointer(&canvas->body), "</svg>\n"), false);
}

static void append_escaped(GString *svg, const char *text)
{
	g_autofree char *escaped = text_xml_line(text);

	g_string_append(svg, escaped);
}

void canvas_text(Canvas *canvas, double x, double y, const char *style, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	/* Not dominant-baseline, which converters to PDF ignore. */
	g_string_append_printf(canvas->body, "<text x=\"%.1f\" y=\"%.1f\"%s>", x,
			       y + 0.33 * FONT_SIZE, style);
	append_escaped(canvas->body, text);
	g_string_append(canvas->body, "</text>\n");
}

void canvas_rule(Canvas *canvas, Box line, const char *style)
{
	g_string_append_printf(
		canvas->body,
		"<path d=\"M%.1f %.1fl%.1f %.1f\" stroke=\"currentColor\" stroke-width=\"0.7\"%s/>\n",
		line.x, line.y, line.width, line.height, style);
}

void canvas_fill(Canvas *canvas, Box box, const char *colour)
{
	g_string_append_printf(
		canvas->body,
		"<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"/>\n", box.x,
		box.y, box.width, box.height, colour);
}

static void append_attribute(GString *svg, const char *name, const char *value)
{
	if (!value)
		return;
	g_string_append_printf(svg, " data-%s=\"", name);
	append_escaped(svg, value);
	g_string_append_c(svg, '"');
}

static void append_parameter(GString *svg, const char *lead, const char *value)
{
	if (value)
		g_string_append_uri_escaped(g_string_append(svg, lead), value, NULL, false);
}

void canvas_begin_mark(Canvas *canvas, const Mark *mark)
{
	GString *svg = g_string_append(canvas->body, canvas->linked ? "<a" : "<g");
	const char *const names[] = { mark->run, mark->component, mark->cause };

	if (canvas->linked) {
		append_parameter(svg, " href=\"#/gates?run=", mark->run);
		append_parameter(svg, "&amp;component=", mark->component);
		append_parameter(svg, "&amp;cause=", mark->cause);
		g_string_append_c(svg, '"');
	}
	append_attribute(svg, "run", mark->run);
	append_attribute(svg, "component", mark->component);
	append_attribute(svg, "cause", mark->cause);
	append_attribute(svg, "what", mark->what);
	g_string_append_printf(svg, " data-lines=\"%u\"><title>", mark->lines);
	for (unsigned i = 0; i < G_N_ELEMENTS(names); i++)
		if (names[i])
			append_escaped(g_string_append(svg, i ? ", " : ""), names[i]);
	g_string_append_printf(svg, ": %u lines %s</title>\n", mark->lines, mark->what);
}

void canvas_end_mark(Canvas *canvas)
{
	g_string_append(canvas->body, canvas->linked ? "</a>\n" : "</g>\n");
}

void canvas_legend(Canvas *canvas, const Key *keys, unsigned n_keys)
{
	Box row = canvas_take(canvas, LEGEND_ROW);

	for (const Key *key = keys; key < keys + n_keys; key++) {
		double width = SWATCH + 4 + text_extent(key->label);

		if (row.x && row.x + width > canvas->width)
			row = canvas_take(canvas, LEGEND_ROW);
		canvas_fill(canvas,
			    (Box){ row.x, row.y + (LEGEND_ROW - SWATCH) / 2.0, SWATCH, SWATCH },
			    key->colour);
		canvas_text(canvas, row.x + SWATCH + 4, row.y + LEGEND_ROW / 2.0, "", "%s",
			    key->label);
		row.x += width + 14; /* a fallback font can be wider than the estimate */
	}
}

double text_extent(const char *text)
{
	return (double)g_utf8_strlen(text, -1) * CHARACTER_WIDTH;
}

char *text_fit(const char *text, double width)
{
	char *valid = g_utf8_make_valid(text, -1);
	long length = g_utf8_strlen(valid, -1), kept = (long)(width / CHARACTER_WIDTH - 1) / 2;
	char *fitted;

	if (text_extent(valid) <= width)
		return valid;
	fitted = g_strdup_printf("%.*s…%s", (int)(g_utf8_offset_to_pointer(valid, kept) - valid),
				 valid, g_utf8_offset_to_pointer(valid, length - kept));
	g_free(valid);
	return fitted;
}
