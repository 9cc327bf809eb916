/* A leak check's report, for people and for programs. */
#ifndef APP_CLI_CHECK_PRINT_H
#define APP_CLI_CHECK_PRINT_H

#include "check/leaks/check.h"

#include <jansson.h>

/* The number of warnings, or of leaks proper. */
size_t check_count(const check_report *report, bool warnings);

void check_print(const check_desc *desc, const check_report *report, bool lists_probes);
json_t *check_json(const check_desc *desc, const check_report *report);

#endif
