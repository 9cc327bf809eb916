#include "module.h"

#include "base/fail.h"
#include "view/serve.h"

void sr_module_start(sr_module *module, const sr_game *game, void *memory) {
    module->guest = sr_guest_create(game, memory, &module->error);
}

void sr_module_stop(sr_module *module) {
    if (module->frame) {
        sr_frame_destroy(module->frame);
    }
    if (module->guest) {
        sr_guest_destroy(module->guest);
    }
}

static sr_bytes refuse(sr_module *module) {
    sr_writer out = sr_writer_over(module->refusal, sizeof module->refusal);
    sr_reply_put_error(&out, &module->error);
    return sr_writer_bytes(&out);
}

sr_bytes sr_module_answer(sr_module *module, sr_op op, sr_bytes request) {
    if (!module->guest) {
        return refuse(module);
    }
    if (op != SR_OP_DRAW) {
        return sr_guest_call(module->guest, op, request);
    }
    if (!module->frame) {
        module->frame = sr_frame_create();
    }
    if (!module->frame) {
        (void)sr_fail_memory(&module->error);
        return refuse(module);
    }
    return sr_frame_serve(module->frame, module->guest, request);
}
