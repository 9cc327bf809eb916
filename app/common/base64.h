/* A setup as the text that stands for it in JSON. */
#ifndef APP_COMMON_BASE64_H
#define APP_COMMON_BASE64_H

#include <jansson.h>
#include <samerun/base.h>

json_t *json_of_base64(sr_bytes bytes);

/* Takes the standard alphabet, with padding. Either way, release the bytes with file_free. */
bool base64_decode(const char *text, sr_bytes *bytes);

#endif
