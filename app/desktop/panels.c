#include "desktop/panels.h"

#include "common/json.h"
#include "desktop/painter.h"

#include <math.h>
#include <string.h>

/* Panels are laid out in units of which the window is at least this wide and this high. */
#define LAYOUT_WIDTH 900.0
#define LAYOUT_HEIGHT 640.0
#define MARGIN 20.0
#define BAR_HEIGHT 56.0
#define FIELDS_WIDTH 400.0
#define LINE_SPACING 1.45
#define LINE_SIZE 256

#define INK 0xF2F4FFu
#define QUIET_INK 0xB4BBD6u
#define ACCENT 0xFFC857u
#define SHADE 0x05060Bu

typedef struct panel {
    cairo_t *pen;
    double width, height;
} panel;

static double scale_of(cairo_surface_t *surface) {
    return fmin(cairo_image_surface_get_width(surface) / LAYOUT_WIDTH,
                cairo_image_surface_get_height(surface) / LAYOUT_HEIGHT);
}

static panel begin(cairo_surface_t *surface) {
    double scale = scale_of(surface);
    panel p = {cairo_create(surface), cairo_image_surface_get_width(surface) / scale,
               cairo_image_surface_get_height(surface) / scale};
    cairo_scale(p.pen, scale, scale);
    return p;
}

static void set_font(cairo_t *pen, const char *family, bool bold, double size) {
    cairo_select_font_face(pen, family, CAIRO_FONT_SLANT_NORMAL,
                           bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, size);
}

static void fill_box(cairo_t *pen, double x, double y, double width, double height, sr_color color,
                     double alpha) {
    trace_box(pen, (sr_rect){(float)x, (float)y, (float)width, (float)height}, MARGIN / 3);
    set_color(pen, color, alpha);
    cairo_fill(pen);
}

/* Returns the text's width, and shows it unless `y` is negative. `align` is 0, 0.5 or 1. */
static double put_text(cairo_t *pen, const char *text, int length, double x, double y,
                       double align) {
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%.*s", length, text);
    json_t *checked = json_of_text(line);
    cairo_text_extents_t extents;
    cairo_text_extents(pen, json_string_value(checked), &extents);
    if (y >= 0) {
        cairo_move_to(pen, x - extents.x_advance * align, y);
        cairo_show_text(pen, json_string_value(checked));
    }
    json_decref(checked);
    return extents.x_advance;
}

/* As many words as fit in `width`, up to a newline; at least one. */
static int line_length(cairo_t *pen, const char *text, double width) {
    int length = (int)strcspn(text, " \n");
    while (text[length] == ' ') {
        int longer = length + 1 + (int)strcspn(text + length + 1, " \n");
        if (put_text(pen, text, longer, 0, -1, 0) > width) {
            break;
        }
        length = longer;
    }
    return length;
}

typedef struct paragraph {
    const char *text;
    double size, max_width, align;
    double width, height; /* as laid out */
} paragraph;

/* Lays it out, and shows it unless `top` is negative. */
static void put_paragraph(cairo_t *pen, paragraph *block, double x, double top) {
    block->width = block->height = 0;
    for (const char *text = block->text; *text;) {
        int length = line_length(pen, text, block->max_width);
        double y = top < 0 ? -1 : top + block->height + block->size;
        block->width = fmax(block->width, put_text(pen, text, length, x, y, block->align));
        block->height += block->size * LINE_SPACING;
        text += length + (text[length] != '\0');
    }
}

void panel_card(cairo_surface_t *surface, const char *heading, const char *text) {
    const double heading_size = 56;
    panel p = begin(surface);
    paragraph body = {text, 20, LAYOUT_WIDTH - 8 * MARGIN, 0.5, 0, 0};
    set_color(p.pen, SHADE, 0.7);
    cairo_paint(p.pen);
    set_font(p.pen, "sans-serif", false, body.size);
    put_paragraph(p.pen, &body, 0, -1);
    double top = fmax(heading_size, (p.height - body.height + heading_size) / 2);
    set_color(p.pen, INK, 1);
    put_paragraph(p.pen, &body, p.width / 2, top + MARGIN);
    set_font(p.pen, "sans-serif", true, heading_size);
    set_color(p.pen, ACCENT, 1);
    put_text(p.pen, heading, -1, p.width / 2, top, 0.5);
    cairo_destroy(p.pen);
}

void panel_note(cairo_surface_t *surface, const char *text) {
    panel p = begin(surface);
    paragraph note = {text, 14, p.width - 4 * MARGIN, 0, 0, 0};
    set_font(p.pen, "monospace", false, note.size);
    put_paragraph(p.pen, &note, 0, -1);
    fill_box(p.pen, MARGIN / 2, MARGIN / 2, note.width + MARGIN, note.height + MARGIN, SHADE, 0.88);
    set_color(p.pen, INK, 1);
    put_paragraph(p.pen, &note, MARGIN, MARGIN);
    cairo_destroy(p.pen);
}

void panel_bar(cairo_surface_t *surface, double share, const char *label) {
    const double thickness = 6;
    panel p = begin(surface);
    double top = p.height - BAR_HEIGHT;
    double length = p.width - 2 * MARGIN;
    fill_box(p.pen, -MARGIN, top, p.width + 2 * MARGIN, 2 * BAR_HEIGHT, SHADE, 0.85);
    fill_box(p.pen, MARGIN, top + 2 * thickness, length, thickness, INK, 0.2);
    fill_box(p.pen, MARGIN, top + 2 * thickness, length * share, thickness, ACCENT, 1);
    set_font(p.pen, "monospace", false, 14);
    set_color(p.pen, INK, 1);
    put_text(p.pen, label, -1, MARGIN, p.height - 2.5 * thickness, 0);
    set_color(p.pen, QUIET_INK, 1);
    put_text(p.pen, "F1: keys", -1, p.width - MARGIN, p.height - 2.5 * thickness, 1);
    cairo_destroy(p.pen);
}

bool panel_bar_at(cairo_surface_t *surface, sr_point at_px, double *share) {
    double scale = scale_of(surface);
    double length = cairo_image_surface_get_width(surface) / scale - 2 * MARGIN;
    *share = fmax(0, fmin((at_px.x / scale - MARGIN) / length, 1));
    return at_px.y >= cairo_image_surface_get_height(surface) - BAR_HEIGHT * scale;
}

typedef struct field_list {
    panel panel;
    int index, first, rows;
    double row_height;
} field_list;

static bool show_field(void *user, const sr_value *value) {
    field_list *list = user;
    int row = list->index++ - list->first;
    if (row >= 0) {
        char text[SR_VALUE_TEXT_SIZE];
        double y = MARGIN / 2 + (row + 1) * list->row_height;
        double right = list->panel.width - MARGIN;
        set_color(list->panel.pen, QUIET_INK, 1);
        put_text(list->panel.pen, value->path, -1, right - FIELDS_WIDTH + MARGIN, y, 0);
        set_color(list->panel.pen, INK, 1);
        put_text(list->panel.pen, sr_value_format(value, text), -1, right, y, 1);
    }
    return row + 1 < list->rows;
}

void panel_fields(cairo_surface_t *surface, sr_run *run, int *first) {
    const double size = 13;
    panel p = begin(surface);
    double height = p.height - BAR_HEIGHT - MARGIN;
    field_list list = {p, 0, *first > 0 ? *first : 0, 0, size * LINE_SPACING};
    list.rows = (int)((height - MARGIN / 2) / list.row_height);
    fill_box(p.pen, p.width - FIELDS_WIDTH - MARGIN / 2, MARGIN / 2, FIELDS_WIDTH, height, SHADE,
             0.88);
    set_font(p.pen, "monospace", false, size);
    sr_run_values(run, show_field, &list);
    *first = list.index > list.rows ? list.index - list.rows : 0;
    cairo_destroy(p.pen);
}

void panel_stick(cairo_surface_t *surface, const sr_drag_stick *stick) {
    cairo_t *pen = cairo_create(surface);
    set_color(pen, INK, 0.1);
    cairo_arc(pen, stick->centre_px.x, stick->centre_px.y, stick->radius_px, 0, 2 * M_PI);
    cairo_fill(pen);
    set_color(pen, INK, 0.35);
    cairo_arc(pen, stick->knob_px.x, stick->knob_px.y, stick->radius_px * 0.42, 0, 2 * M_PI);
    cairo_fill(pen);
    cairo_destroy(pen);
}
