/* Progress reports for a program that has no HTTP of its own, and prints them. */
#ifndef APP_CLIENT_RELAY_H
#define APP_CLIENT_RELAY_H

#include <jansson.h>
#include <samerun/error.h>

/* Sends each line of `fd` that is a report, as it arrives, and copies the others to standard error.
 * At the end of the input, returns the text of the receipts as a string. Fails if no line was a
 * report. */
json_t *relay_reports(const char *url, int fd, sr_error *error);

#endif
