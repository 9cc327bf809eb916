/* A finished sweep in each of its forms. `expected` is NULL where nothing was expected. */
#ifndef APP_SWEEP_REPORT_H
#define APP_SWEEP_REPORT_H

#include "sweep/expect.h"

#include <jansson.h>

void sweep_print(const sweep *s, const expectation *expected);
json_t *sweep_json(const sweep *s, const expectation *expected);
bool sweep_write_svg(const sweep *s, const expectation *expected, const char *path,
                     sr_error *error);

#endif
