/* A leak check's report, for people and for programs. */
#ifndef APP_CLI_CHECK_PRINT_H
#define APP_CLI_CHECK_PRINT_H

#include "check/check.h"

#include <jansson.h>

/* The number of warnings, or of leaks proper. */
size_t check_count(const check_report *report, bool warnings);

void check_print(const check_desc *desc, const check_report *report, bool lists_probes);
json_t *check_json(const check_desc *desc, const check_report *report);

/* The report as a log of SARIF 2.1.0, which code hosts show beside the source. */
json_t *check_sarif(const check_desc *desc, const check_report *report);

/* What the leak is, with both values if there are any. It lasts as long as `texts` and the leak. */
const char *check_leak_message(words *texts, const check_leak *leak);

#endif
