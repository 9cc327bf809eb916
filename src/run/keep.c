/* An instance's states in memory: versions of a tracked instance's pages, or else what it saves. */
#include "base/fail.h"
#include "game/guest.h"
#include "run/instance.h"

bool sr_instance_keeps_all(const sr_instance *instance) {
    return instance->pages || instance->game.schema;
}

static bool keep_pages(sr_instance *instance, sr_keep *keep, sr_error *error) {
    sr_pages *pages = instance->pages;
    /* First, so that the pages which only the old state had are used for the new one. */
    sr_instance_drop(instance, keep);
    if (!sr_pages_sync(pages, error)) {
        return false;
    }
    keep->version = sr_page_tree_retain(pages->present);
    keep->cost_bytes = pages->copied_bytes;
    pages->copied_bytes = 0;
    return true;
}

static bool keep_saved(sr_instance *instance, uint32_t tick, sr_keep *keep, sr_error *error) {
    sr_writer_clear(&keep->request);
    sr_put_u32(&keep->request, tick);
    bool ok = sr_instance_save(instance, &keep->request, error);
    instance->saved_bytes += keep->request.size - keep->cost_bytes;
    keep->cost_bytes = keep->request.size;
    return ok;
}

bool sr_instance_keep(sr_instance *instance, uint32_t tick, sr_keep *keep, sr_error *error) {
    bool ok = instance->pages ? keep_pages(instance, keep, error)
                              : keep_saved(instance, tick, keep, error);
    keep->hash = instance->hash;
    keep->score = instance->score;
    keep->ended = instance->ended;
    keep->state_address = instance->state_address;
    keep->has_previous = instance->has_previous;
    return ok;
}

bool sr_instance_return(sr_instance *instance, const sr_keep *keep, sr_error *error) {
    instance->hash = keep->hash;
    if (!instance->pages) {
        return sr_instance_load(instance, sr_writer_bytes(&keep->request), error);
    }
    sr_pages_return(instance->pages, keep->version);
    instance->score = keep->score;
    instance->ended = keep->ended;
    instance->state_address = keep->state_address;
    instance->has_previous = keep->has_previous;
    return true;
}

void sr_instance_drop(sr_instance *instance, sr_keep *keep) {
    if (instance->pages) {
        sr_page_tree_release(&instance->pages->pool, keep->version);
    } else {
        instance->saved_bytes -= keep->cost_bytes;
    }
    sr_writer_free(&keep->request);
    *keep = (sr_keep){0};
}

bool sr_instance_reserve(sr_instance *instance, sr_keep *keeps, uint32_t count, sr_error *error) {
    /* A game that has no snapshots says so now, and not in its first tick. */
    if (!sr_instance_keep(instance, 0, &keeps[0], error)) {
        return false;
    }
    size_t room = instance->game.schema
                      ? sizeof(uint32_t) + instance->game.state_bytes + SR_OUTCOME_BYTES
                      : sr_room_to_save(keeps[0].request.size);
    for (uint32_t i = 0; i < count && !instance->pages; i++) {
        sr_writer *request = &keeps[i].request;
        if (!sr_writer_reserve(request, room - request->size)) {
            return sr_fail_memory(error);
        }
    }
    return true;
}

size_t sr_keep_cost(const sr_keep *keep) {
    return keep->cost_bytes;
}

size_t sr_instance_kept_bytes(const sr_instance *instance) {
    if (!instance->pages) {
        return instance->saved_bytes;
    }
    size_t used = instance->pages->pool.used_bytes;
    size_t one_copy = sr_pages_size(instance->pages);
    return used > one_copy ? used - one_copy : 0;
}
