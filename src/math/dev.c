#include <samerun/dev.h>

#if SR_DEV

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

static THREAD_LOCAL sr_dev_sink current_sink;
static THREAD_LOCAL void *current_user;

void sr_dev_set_sink(sr_dev_sink sink, void *user) {
    current_sink = sink;
    current_user = user;
}

void sr_dev_report(const sr_dev_event *event) {
    if (current_sink) {
        current_sink(current_user, event);
    }
}

#endif
