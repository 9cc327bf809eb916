#include "game/exports.h"

#include "module.h"

#include <stdlib.h>

uint32_t sr_module_abi_version(void) {
    return SR_ABI_VERSION;
}

void *sr_module_open(void) {
    sr_module *module = calloc(1, sizeof *module);
    if (module) {
        sr_module_start(module, sr_module_game, NULL);
    }
    return module;
}

void sr_module_close(void *instance) {
    sr_module_stop(instance);
    free(instance);
}

const uint8_t *sr_module_call(void *instance, uint32_t op, const uint8_t *request,
                              size_t request_size, size_t *reply_size) {
    sr_bytes reply = sr_module_answer(instance, (sr_op)op, (sr_bytes){request, request_size});
    *reply_size = reply.size;
    return reply.data;
}

#if SR_DEV
void sr_module_set_sink(sr_dev_sink sink, void *user) {
    sr_dev_set_sink(sink, user);
}
#endif
