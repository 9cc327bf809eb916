/* Names and texts. They come from replays and modules and go to files, pages and terminals, so each
 * is checked where it comes in. */
#ifndef SR_BASE_NAMES_H
#define SR_BASE_NAMES_H

#include <samerun/value.h>

#define SR_NAME_RULE "1 to 31 letters, digits, _ or -"

/* Each reads at most `size` bytes, NUL included, and is false for NULL. */
bool sr_is_name(const char *name);
bool sr_is_identifier(const char *name, size_t size); /* a member of a C struct: a.b too */
bool sr_is_one_line(const char *text, size_t size);   /* no control characters */

/* Copies a name that sr_is_name has accepted, and zeroes the rest. */
void sr_name_copy(char to[SR_NAME_SIZE], const char *name);

#endif
