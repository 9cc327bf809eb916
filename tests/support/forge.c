/* forge [--desync] HONEST > FORGED: the same replay with a higher score claimed, or with other
 * checkpoints, and its checksums made right, so that only running it can tell. */
#include "common/file.h"
#include "replay/section.h"

#include <stdio.h>

#define STOLEN_POINTS 1000

int main(int argc, char **argv) {
    sr_bytes honest;
    sr_error error;
    bool ok = file_read(argv[argc - 1], SR_MAX_REPLAY_BYTES, &honest, &error);
    sr_reader in = sr_reader_over(honest);
    if (!ok || !sr_preamble_get(&in, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    sr_writer out = {0};
    sr_preamble_put(&out);
    for (sr_section next; (next = sr_section_get(&in, false)).state == SR_SECTION_WHOLE;) {
        sr_claim claim = {0};
        if (next.tag == SR_SECTION_TICKS && argc > 2) {
            sr_reader ticks = sr_reader_over(next.payload);
            sr_get_varint(&ticks);
            *(uint8_t *)ticks.data ^= 1;
        }
        if (next.tag == SR_SECTION_END && sr_end_get(next.payload, &claim)) {
            claim.result.score += STOLEN_POINTS;
            sr_end_put(&out, &claim);
        } else {
            sr_section_put(&out, next.tag, next.payload, (sr_bytes){0});
        }
    }
    ok = fwrite(out.data, out.size, 1, stdout) == 1;
    sr_writer_free(&out);
    file_free(honest);
    return ok ? 0 : 1;
}
