#include "array_door.h"

uint8_t memory[SR_TRACK_SHIFT + GAME_BYTES], data[DATA_BYTES];
size_t moved_bytes;

static void read_memory(void *instance, uint32_t place, void *to, size_t size) {
    (void)instance;
    moved_bytes += size;
    memcpy(to, memory + place, size);
}

static void write_memory(void *instance, uint32_t place, const void *from, size_t size) {
    (void)instance;
    moved_bytes += size;
    memcpy(memory + place, from, size);
}

static uint32_t grow_memory(void *instance, uint32_t wasm_pages) {
    (void)instance;
    return wasm_pages == 0 ? SR_TRACK_SHIFT_PAGES + WASM_PAGES : UINT32_MAX;
}

static sr_segment segment = {DATA_ADDRESS, {data, sizeof data}};
static const sr_door_tracking door = {.image = {WASM_PAGES, WASM_PAGES, 1, &segment},
                                      .read = read_memory,
                                      .write = write_memory,
                                      .grow = grow_memory};

sr_pages *array_door_start(void) {
    for (size_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)(i % 251 + 1);
    }
    memset(memory, 0, sizeof memory);
    memcpy(memory + SR_TRACK_SHIFT + DATA_ADDRESS, data, sizeof data);
    return sr_pages_create(&door, NULL);
}
