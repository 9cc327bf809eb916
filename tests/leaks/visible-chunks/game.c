/* Only the chunks that `draw` did not cull are simulated. */
#include <samerun/samerun.h>

#define CHUNKS 8
#define CHUNK_PX 256

SR_STRUCT(chunk, (u16, growth));
SR_STRUCT(forest, (chunk, chunks, CHUNKS));

static bool is_culled[CHUNKS];

static bool is_active(int index) {
#ifdef MENDED
    return index * CHUNK_PX < 956;
#else
    return !is_culled[index];
#endif
}

static void step(void *state, sr_ctx *ctx) {
    for (int i = 0; i < CHUNKS; i++) {
        if (is_active(i)) {
            ((forest *)state)->chunks[i].growth++;
        }
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    for (uint32_t i = 0; i < CHUNKS; i++) {
        uint32_t width = sr_frame_screen(frame)->width;
        is_culled[i] = i * CHUNK_PX >= width; /* LEAK: screen chunks[2].growth */
    }
}

SR_GAME(game, .name = "visible-chunks", .draw = draw, .step = step, .schema = SR_SCHEMA_OF(forest));
