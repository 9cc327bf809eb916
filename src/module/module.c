#include "module/module.h"

#include "run/fail.h"
#include "view/serve.h"

void sr_module_start(sr_module *module, void *memory) {
    module->instance = sr_instance_create(sr_module_game, memory, &module->error);
}

void sr_module_stop(sr_module *module) {
    if (module->frame) {
        sr_frame_destroy(module->frame);
    }
    if (module->instance) {
        sr_instance_destroy(module->instance);
    }
}

static sr_bytes refuse(sr_module *module) {
    sr_writer out = sr_writer_over(module->refusal, sizeof module->refusal);
    sr_reply_put_error(&out, &module->error);
    return sr_writer_bytes(&out);
}

sr_bytes sr_module_answer(sr_module *module, sr_op op, sr_bytes request) {
    if (!module->instance) {
        return refuse(module);
    }
    if (op != SR_OP_DRAW) {
        return sr_instance_call(module->instance, op, request);
    }
    if (!module->frame) {
        module->frame = sr_frame_create();
    }
    if (!module->frame) {
        (void)sr_fail_memory(&module->error);
        return refuse(module);
    }
    return sr_frame_serve(module->frame, module->instance, request);
}
