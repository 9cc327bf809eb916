/* Text inside HTML or SVG. */
#ifndef APP_COMMON_MARKUP_H
#define APP_COMMON_MARKUP_H

#include <stdio.h>

/* Writes any bytes so that they stay text, in an element or in a quoted attribute. */
void markup_write_text(const char *text, FILE *out);

#endif
