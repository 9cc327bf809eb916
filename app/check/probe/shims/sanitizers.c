/* Turns the reports of AddressSanitizer and UndefinedBehaviorSanitizer into records. */
#include "../probe.h"

#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' interface */

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);
const char *__asan_get_report_description(void);
int __asan_get_report_access_type(void);
size_t __asan_get_report_access_size(void);

const char *__asan_default_options(void) {
    return "detect_leaks=0:symbolize=0:detect_stack_use_after_return=0:allocator_may_return_null=1";
}

const char *__ubsan_default_options(void) {
    return "symbolize=0";
}

void __ubsan_on_report(void) {
    const char *kind;
    const char *message;
    const char *file;
    unsigned line;
    unsigned column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    sr_probe_put_here((sr_probe_record){.tag = SR_PROBE_UNDEFINED, .name = kind, .text = message});
    sr_probe_output_flush();
}

void __asan_on_error(void) {
    char text[128];
    snprintf(text, sizeof text, "%s, in a %s of %zu bytes", __asan_get_report_description(),
             __asan_get_report_access_type() ? "write" : "read", __asan_get_report_access_size());
    sr_probe_put_here((sr_probe_record){.tag = SR_PROBE_BAD_MEMORY, .text = text});
    sr_probe_output_flush();
}

/* NOLINTEND(bugprone-reserved-identifier) */
