/* How a development build learns call sites. A traced function is hidden by a macro of its own
 * name, which hands the site to a wrapper as one more argument. The wrapper announces the site only
 * once all arguments are evaluated, so nested calls each keep their own.
 *
 * While a traced call lasts, whatever it calls in turn is put down to it. A source file that
 * defines traced functions sets SR_UNTRACED before its first #include. */
#ifndef SAMERUN_DETAIL_TRACE_H
#define SAMERUN_DETAIL_TRACE_H

#include <samerun/dev.h>

#if SR_DEV

SR_BEGIN_DECLS

typedef struct sr_dev_call {
    const char *function;
    sr_site site;
} sr_dev_call;

/* Bracket a traced call. Only the outermost pair on a thread counts. */
SR_API void sr_dev_enter(const sr_dev_call *call);
SR_API void sr_dev_leave(const sr_dev_call *call);

SR_END_DECLS

#define SR_HERE __FILE__, __LINE__
#define SR_UNPACK(...) __VA_ARGS__

/* Defines NAME_traced(file, line, parameters...). Both lists come in parentheses. */
#define SR_TRACED(type, name, parameters, arguments)                                               \
    static inline type name##_traced(const char *sr_file, int sr_line, SR_UNPACK parameters) {     \
        const sr_dev_call sr_call = {#name, {sr_file, sr_line}};                                   \
        sr_dev_enter(&sr_call);                                                                    \
        type sr_returned = name arguments;                                                         \
        sr_dev_leave(&sr_call);                                                                    \
        return sr_returned;                                                                        \
    }

/* The same for a function that returns nothing. */
#define SR_TRACED_VOID(name, parameters, arguments)                                                \
    static inline void name##_traced(const char *sr_file, int sr_line, SR_UNPACK parameters) {     \
        const sr_dev_call sr_call = {#name, {sr_file, sr_line}};                                   \
        sr_dev_enter(&sr_call);                                                                    \
        name arguments;                                                                            \
        sr_dev_leave(&sr_call);                                                                    \
    }

#endif

#endif
