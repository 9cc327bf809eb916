/* On Linux this header brings these others, and programs have come to rely on that. The C library
 * for wasm leaves out temporary files and realpath. */
#include_next <stdlib.h>

#ifndef SR_POSIX_STDLIB_H
#define SR_POSIX_STDLIB_H

#include <endian.h>
#include <sys/select.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

int mkstemp(char *pattern);
char *mkdtemp(char *pattern);
char *realpath(const char *path, char *resolved);

#ifdef __cplusplus
}
#endif

#endif
