/* Charts as one SVG file that needs no script, font or style sheet from elsewhere. */
#ifndef APP_COMMON_CHART_H
#define APP_COMMON_CHART_H

#include <samerun/error.h>

/* Points in order of x. A y that is not finite leaves a gap. */
typedef struct chart_line {
    const char *name; /* for the legend; optional */
    const double *x, *y;
    const double *low, *high; /* if given, the points are dots with these error bars */
    size_t count;
} chart_line;

/* A dashed line across the panel. */
typedef struct chart_rule {
    bool upright;
    double at;
    const char *label; /* optional */
} chart_rule;

typedef struct chart_panel {
    const char *title, *x_label;
    const char *const *x_names; /* if given, the names of x = 0, 1, … for the first line's points */
    bool logarithmic;           /* on both axes; what is not above 0 lies on the edge */
    bool percent;               /* y is a share from 0 to 1 */
    const chart_line *lines;
    size_t line_count;
    const chart_rule *rules;
    size_t rule_count;
} chart_panel;

/* Writes the panels one above the other. */
bool chart_write(const char *path, const char *title, const chart_panel *panels, size_t count,
                 sr_error *error);

#endif
