#include <samerun/detail/trace.h>
#include <samerun/dev.h>

#if SR_DEV

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

static THREAD_LOCAL sr_dev_sink current_sink;
static THREAD_LOCAL void *current_user;
static THREAD_LOCAL const sr_dev_call *outermost_call;

void sr_dev_set_sink(sr_dev_sink sink, void *user) {
    current_sink = sink;
    current_user = user;
    outermost_call = NULL; /* an earlier sink may have left by longjmp */
}

void sr_dev_report(const sr_dev_event *event) {
    if (current_sink) {
        current_sink(current_user, event);
    }
}

void sr_dev_note(sr_dev_kind kind, const char *function, const void *subject, int64_t first,
                 int64_t second, int64_t third) {
    if (!current_sink) {
        return;
    }
    sr_dev_event event = {kind, function, {NULL, 0}, subject, {first, second, third}};
    if (outermost_call) {
        event.function = outermost_call->function;
        event.site = outermost_call->site;
    }
    sr_dev_report(&event);
}

void sr_dev_enter(const sr_dev_call *call) {
    if (!outermost_call) {
        outermost_call = call;
    }
}

void sr_dev_leave(const sr_dev_call *call) {
    if (outermost_call == call) {
        outermost_call = NULL;
    }
}

#endif
