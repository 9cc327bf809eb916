/* A trace in each of its forms. */
#ifndef APP_TRACE_REPORT_H
#define APP_TRACE_REPORT_H

#include "trace/trace.h"

#include <jansson.h>
#include <stdio.h>

/* A row a tick, with each value's exact digits. */
void trace_print_csv(const trace *t, FILE *out);
bool trace_write_csv(const trace *t, const char *path, sr_error *error);

/* The steps, for people. */
void trace_print_steps(const trace *t, FILE *out);

json_t *trace_json(const trace *t);

/* A panel for each field and, where that has steps, one for its rate. */
bool trace_write_svg(const trace *t, const char *title, const char *path, sr_error *error);

#endif
