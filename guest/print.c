/* A native module's printf goes to standard error, since standard output is the host's: a stray
 * line there would break `--json`. These are hidden, so only the game's own calls reach them. */
#undef _FORTIFY_SOURCE

#include <stdarg.h>
#include <stdio.h>

#define REPLACES(name) __asm__(#name) __attribute__((visibility("hidden"), weak))

int sr_module_vprintf(const char *format, va_list values) REPLACES(vprintf);
int sr_module_printf(const char *format, ...) REPLACES(printf);
int sr_module_puts(const char *line) REPLACES(puts);
int sr_module_putchar(int character) REPLACES(putchar);

int sr_module_vprintf(const char *format, va_list values) {
    return vfprintf(stderr, format, values);
}

int sr_module_printf(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int written = vfprintf(stderr, format, values);
    va_end(values);
    return written;
}

int sr_module_puts(const char *line) {
    return fprintf(stderr, "%s\n", line);
}

int sr_module_putchar(int character) {
    return fputc(character, stderr);
}
