#include "common/chart.h"

#include "common/file.h"
#include "common/markup.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH_PX = 960,
    HEAD_PX = 52,
    PANEL_PX = 330,
    PLOT_PX = 230,
    ABOVE_PLOT_PX = 34
};
enum {
    LEFT_PX = 92,
    RIGHT_PX = 36,
    LEGEND_PX = 190,
    LEGEND_ROW_PX = 18,
    LETTER_PX = 7
};
enum {
    TICKS_WANTED = 6,
    MAX_TICKS = 16,
    LABEL_ROWS = 3
};

/* Okabe and Ito's colours, which stay apart for colour-blind readers. */
static const char *const COLORS[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                     "#56b4e9", "#d55e00", "#444444"};
#define RULE_COLOR "#c2352b"

/* `low` and `high` are logarithms on a logarithmic axis. */
typedef struct axis {
    double low, high;
    double from_px, to_px;
    bool logarithmic;
} axis;

typedef struct plot {
    FILE *out;
    const chart_panel *panel;
    axis x, y;
} plot;

static double scaled(const axis *along, double value) {
    return along->logarithmic ? log10(value) : value;
}

static double pixel(const axis *along, double value) {
    if (along->logarithmic && value <= 0) {
        return along->from_px;
    }
    double share = (scaled(along, value) - along->low) / (along->high - along->low);
    return along->from_px + share * (along->to_px - along->from_px);
}

static void include(axis *along, double value) {
    if (isfinite(scaled(along, value))) {
        along->low = fmin(along->low, scaled(along, value));
        along->high = fmax(along->high, scaled(along, value));
    }
}

/* Also gives room to an axis that holds one value, or none. */
static void pad(axis *along, double share) {
    if (along->low > along->high) {
        along->low = along->high = 0;
    }
    double span = along->high - along->low;
    bool flat = span <= 1e-12 * fabs(along->high);
    double margin = flat ? fmax(fabs(along->high) / 10, 1) : span * share;
    along->low -= margin;
    along->high += margin;
}

static void fit_axes(plot *p) {
    const chart_panel *panel = p->panel;
    for (size_t i = 0; i < panel->line_count; i++) {
        const chart_line *line = &panel->lines[i];
        for (size_t j = 0; j < line->count; j++) {
            include(&p->x, line->x[j]);
            include(&p->y, line->low ? line->low[j] : line->y[j]);
            include(&p->y, line->high ? line->high[j] : line->y[j]);
        }
    }
    for (size_t i = 0; i < panel->rule_count; i++) {
        include(panel->rules[i].upright ? &p->x : &p->y, panel->rules[i].at);
    }
    if (panel->x_names) {
        p->x.low -= 0.5;
        p->x.high += 0.5;
    }
    pad(&p->x, panel->logarithmic ? 0.08 : 0);
    pad(&p->y, 0.06);
    if (panel->rule_count > 0 && panel->rules[0].upright) {
        p->y.high += 0.05 * (p->y.high - p->y.low); /* room for their labels */
    }
}

static void put_text(FILE *out, double x, double y, const char *attributes, const char *text) {
    fprintf(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    markup_write_text(text, out);
    fputs("</text>\n", out);
}

static void put_segment(FILE *out, double x0, double y0, double x1, double y1, const char *color,
                        const char *attributes) {
    fprintf(out, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' %s/>\n", x0, y0, x1, y1, color,
            attributes);
}

/* Round values along an axis: multiples of 1, 2 or 5 times a power of ten, or such powers. */
static int ticks_of(const axis *along, double ticks[MAX_TICKS]) {
    double rough = (along->high - along->low) / TICKS_WANTED;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 7 * power     ? 10
                           : rough > 3 * power   ? 5
                           : rough > 1.4 * power ? 2
                                                 : 1);
    step = along->logarithmic ? ceil(step) : step;
    int count = 0;
    for (; count < MAX_TICKS; count++) {
        double at = (ceil(along->low / step) + count) * step;
        if (!(at <= along->high)) {
            break;
        }
        ticks[count] = along->logarithmic ? pow(10, at) : at;
    }
    return count;
}

static void put_y_axis(const plot *p) {
    double ticks[MAX_TICKS];
    for (int i = 0, count = ticks_of(&p->y, ticks); i < count; i++) {
        char label[32];
        snprintf(label, sizeof label, "%.10g%s", ticks[i] * (p->panel->percent ? 100 : 1),
                 p->panel->percent ? "%" : "");
        double y = pixel(&p->y, ticks[i]);
        put_segment(p->out, p->x.from_px, y, p->x.to_px, y, "#e4e7ec", "");
        put_text(p->out, p->x.from_px - 8, y + 4, "text-anchor='end'", label);
    }
}

static void put_x_tick(const plot *p, double at, const char *label) {
    double x = pixel(&p->x, at);
    put_segment(p->out, x, p->y.from_px, x, p->y.from_px + 5, "#98a2b3", "");
    put_text(p->out, x, p->y.from_px + 19, "text-anchor='middle'", label);
}

static void put_x_names(const plot *p) {
    double free_from_px = 0;
    for (size_t i = 0; i < p->panel->lines[0].count; i++) {
        double half_px = (double)(strlen(p->panel->x_names[i]) + 1) * LETTER_PX / 2;
        if (pixel(&p->x, (double)i) - half_px >= free_from_px) {
            put_x_tick(p, (double)i, p->panel->x_names[i]);
            free_from_px = pixel(&p->x, (double)i) + half_px;
        }
    }
}

static void put_x_axis(const plot *p) {
    double ticks[MAX_TICKS];
    put_segment(p->out, p->x.from_px, p->y.from_px, p->x.to_px, p->y.from_px, "#98a2b3", "");
    put_text(p->out, (p->x.from_px + p->x.to_px) / 2, p->y.from_px + 40, "text-anchor='middle'",
             p->panel->x_label);
    if (p->panel->x_names) {
        put_x_names(p);
        return;
    }
    for (int i = 0, count = ticks_of(&p->x, ticks); i < count; i++) {
        char label[32];
        snprintf(label, sizeof label, "%.10g", ticks[i]);
        put_x_tick(p, ticks[i], label);
    }
}

static bool is_shown(const plot *p, const chart_line *line, size_t i) {
    return isfinite(pixel(&p->x, line->x[i])) && isfinite(pixel(&p->y, line->y[i]));
}

/* Of the points within half a pixel, only the ends and the extremes are written: the file stays
 * small, and no spike is lost. */
static void put_curve(const plot *p, const chart_line *line, const char *color) {
    fprintf(p->out, "<path stroke='%s' stroke-width='1.7' d='", color);
    for (size_t first = 0, end = 1; first < line->count; first = end++) {
        if (!is_shown(p, line, first)) {
            continue;
        }
        size_t least = first;
        size_t most = first;
        double limit_px = pixel(&p->x, line->x[first]) + 0.5;
        for (; end < line->count && is_shown(p, line, end) && pixel(&p->x, line->x[end]) < limit_px;
             end++) {
            least = line->y[end] < line->y[least] ? end : least;
            most = line->y[end] > line->y[most] ? end : most;
        }
        if (first == 0 || !is_shown(p, line, first - 1)) {
            fprintf(p->out, "M%.1f %.1f", limit_px - 0.5, pixel(&p->y, line->y[first]));
        }
        size_t kept[] = {first, least < most ? least : most, least < most ? most : least, end - 1};
        for (size_t i = 0; i < 4; i++) {
            if (i == 0 || kept[i] != kept[i - 1]) {
                fprintf(p->out, "L%.1f %.1f", pixel(&p->x, line->x[kept[i]]),
                        pixel(&p->y, line->y[kept[i]]));
            }
        }
    }
    fputs("'/>\n", p->out);
}

static void put_dots(const plot *p, const chart_line *line, const char *color) {
    for (size_t i = 0; i < line->count; i++) {
        if (is_shown(p, line, i)) {
            double x = pixel(&p->x, line->x[i]);
            put_segment(p->out, x, pixel(&p->y, line->low[i]), x, pixel(&p->y, line->high[i]),
                        color, "stroke-width='7' opacity='.3'");
            fprintf(p->out, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>\n", x,
                    pixel(&p->y, line->y[i]), color);
        }
    }
}

/* Upright rules can crowd: a label takes the first row with room, or is left out. */
static void put_rules(const plot *p) {
    const char *dashes = "stroke-dasharray='4 4' opacity='.7'";
    const char *ink = "fill='" RULE_COLOR "'";
    double free_from_px[LABEL_ROWS] = {0};
    for (size_t i = 0; i < p->panel->rule_count; i++) {
        const chart_rule *rule = &p->panel->rules[i];
        double at = pixel(rule->upright ? &p->x : &p->y, rule->at);
        if (!isfinite(at)) {
            continue;
        }
        if (!rule->upright) {
            put_segment(p->out, p->x.from_px, at, p->x.to_px, at, RULE_COLOR, dashes);
            put_text(p->out, p->x.from_px + 5, at - 6, ink, rule->label ? rule->label : "");
            continue;
        }
        put_segment(p->out, at, p->y.from_px, at, p->y.to_px, RULE_COLOR, dashes);
        for (int row = 0; rule->label && row < LABEL_ROWS; row++) {
            double width_px = (double)strlen(rule->label) * LETTER_PX;
            double left_px = fmin(at + 4, WIDTH_PX - width_px);
            if (left_px >= free_from_px[row]) {
                put_text(p->out, left_px, p->y.to_px + 10 + 14 * row, ink, rule->label);
                free_from_px[row] = left_px + width_px;
                break;
            }
        }
    }
}

static void put_panel(FILE *out, const chart_panel *panel, double top_px) {
    bool has_legend = panel->line_count > 1;
    double right_px = WIDTH_PX - (has_legend ? LEGEND_PX : RIGHT_PX);
    double plot_top_px = top_px + ABOVE_PLOT_PX;
    plot p = {out,
              panel,
              {INFINITY, -INFINITY, LEFT_PX, right_px, panel->logarithmic},
              {INFINITY, -INFINITY, plot_top_px + PLOT_PX, plot_top_px, panel->logarithmic}};
    fit_axes(&p);
    put_text(out, LEFT_PX, top_px + 20, "font-size='14' font-weight='bold'", panel->title);
    put_y_axis(&p);
    put_x_axis(&p);
    put_rules(&p);
    for (size_t i = 0; i < panel->line_count; i++) {
        const chart_line *line = &panel->lines[i];
        const char *color = COLORS[i % (sizeof COLORS / sizeof COLORS[0])];
        (line->low ? put_dots : put_curve)(&p, line, color);
        if (has_legend && line->name && i <= PLOT_PX / LEGEND_ROW_PX) {
            double y = plot_top_px + 8 + (double)i * LEGEND_ROW_PX;
            put_segment(out, right_px + 16, y, right_px + 32, y, color, "stroke-width='3'");
            put_text(out, right_px + 40, y + 4, "", line->name);
        }
    }
}

bool chart_write(const char *path, const char *title, const chart_panel *panels, size_t count,
                 sr_error *error) {
    file_draft draft;
    if (!file_draft_open(&draft, error)) {
        return false;
    }
    FILE *out = draft.stream;
    size_t height_px = HEAD_PX + count * PANEL_PX;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' viewBox='0 0 %d %zu' "
            "font-family='system-ui, sans-serif' font-size='12' fill='#344054'>\n"
            "<style>path { fill: none; stroke-linejoin: round; stroke-linecap: round }</style>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n",
            WIDTH_PX, height_px, WIDTH_PX, height_px);
    put_text(out, LEFT_PX, 34, "font-size='18' font-weight='bold' fill='#101828'", title);
    for (size_t i = 0; i < count; i++) {
        put_panel(out, &panels[i], (double)(HEAD_PX + i * PANEL_PX));
    }
    fputs("</svg>\n", out);
    return file_draft_write(&draft, path, error);
}
