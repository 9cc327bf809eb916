/* Text in a CSV file. */
#ifndef APP_COMMON_CSV_H
#define APP_COMMON_CSV_H

#include <stdio.h>

/* Writes one cell, quoted if it needs to be. Quotes do not stop a spreadsheet from running a cell
 * that starts like a formula, so such a cell gets an apostrophe first. */
void csv_write_text(const char *text, FILE *out);

#endif
