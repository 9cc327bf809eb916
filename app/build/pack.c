#include "build/pack.h"

#include "common/file.h"
#include "wasm/file.h"

#include <jansson.h>

#define ALIGNMENT 8
#define WORD_BYTES 4 /* of a pointer or a size in wasm32 */

/* The members of sr_pack, a word each, after its tables. */
enum {
    NAME = EMBEDDED_TABLE_COUNT,
    ENTRY,
    RULES,
    RATE,
    ARGC,
    ARGV,
    HEADER_WORDS
};
enum {
    ASSET_WORDS = 3
};

typedef struct packer {
    sr_writer bytes;
    size_t base;    /* the address of the first of them */
    json_t *placed; /* by path: [address, size] */
} packer;

/* Appends zeros, and returns their address. */
static size_t put_zeros(packer *p, size_t size) {
    size_t address = p->base + p->bytes.size;
    uint8_t *space = sr_put_space(&p->bytes, size);
    if (space) {
        memset(space, 0, size);
    }
    return address;
}

static size_t put_bytes(packer *p, sr_bytes bytes) {
    size_t address = p->base + p->bytes.size;
    sr_put_raw(&p->bytes, bytes.data, bytes.size);
    put_zeros(p, ALIGNMENT - bytes.size % ALIGNMENT);
    return address;
}

static size_t put_words(packer *p, size_t count) {
    return put_zeros(p, (count * WORD_BYTES + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

static void set_word(packer *p, size_t address, size_t index, size_t value) {
    if (!p->bytes.failed) {
        sr_store_le(p->bytes.data + (address - p->base) + index * WORD_BYTES, value, WORD_BYTES);
    }
}

static bool put_content(packer *p, const char *path, size_t entry, sr_error *error) {
    if (!json_object_get(p->placed, path)) {
        sr_bytes content;
        if (!file_read(path, EMBEDDED_MAX_BYTES, &content, error)) {
            return false;
        }
        json_int_t address = (json_int_t)put_bytes(p, content);
        json_object_set_new_nocheck(p->placed, path,
                                    json_pack("[II]", address, (json_int_t)content.size));
        file_free(content);
    }
    const json_t *place = json_object_get(p->placed, path);
    set_word(p, entry, 1, (size_t)json_integer_value(json_array_get(place, 0)));
    set_word(p, entry, 2, (size_t)json_integer_value(json_array_get(place, 1)));
    return true;
}

static bool put_table(packer *p, const embedded *all, embedded_table which, sr_error *error) {
    const embedded_file *files = all->files[which];
    size_t table = put_words(p, (all->counts[which] + 1) * ASSET_WORDS);
    set_word(p, p->base, which, table);
    /* Names lie together, so that listing the files touches few pages. */
    for (size_t i = 0; i < all->counts[which]; i++) {
        set_word(p, table, i * ASSET_WORDS, put_bytes(p, bytes_of_text(files[i].name)));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < all->counts[which]; i++) {
        ok = !files[i].path ||
             put_content(p, files[i].path, table + i * ASSET_WORDS * WORD_BYTES, error);
    }
    return ok;
}

static void put_settings(packer *p, const project *game) {
    size_t name = put_bytes(p, bytes_of_text(game->name));
    size_t argv = put_words(p, game->args.count + 2);
    set_word(p, argv, 0, name);
    for (size_t i = 0; i < game->args.count; i++) {
        set_word(p, argv, i + 1, put_bytes(p, bytes_of_text(game->args.items[i])));
    }
    set_word(p, p->base, NAME, name);
    set_word(p, p->base, ENTRY, game->entry ? put_bytes(p, bytes_of_text(game->entry)) : 0);
    set_word(p, p->base, RULES, game->rules);
    set_word(p, p->base, RATE, game->rate);
    set_word(p, p->base, ARGC, game->args.count + 1);
    set_word(p, p->base, ARGV, argv);
}

bool pack_append(const project *game, sr_bytes module, sr_writer *out, sr_error *error) {
    if (!game->kind && !project_embeds(game) && game->embedded.counts[EMBEDDED_FILES] == 0) {
        sr_put_raw(out, module.data, module.size);
        return !out->failed || sr_fail_memory(error);
    }
    sr_image image;
    bool is_game = wasm_file_image(module, &image, error);
    size_t base = image.initial_pages * WASM_PAGE_BYTES;
    sr_image_free(&image);
    if (!is_game) {
        return false;
    }
    packer p = {.base = base, .placed = json_object()};
    put_words(&p, HEADER_WORDS);
    put_settings(&p, game);
    bool ok = true;
    for (embedded_table table = 0; ok && table < EMBEDDED_TABLE_COUNT; table++) {
        ok = put_table(&p, &game->embedded, table, error);
    }
    ok = ok && (!p.bytes.failed || sr_fail_memory(error)) &&
         wasm_file_append_data(module, sr_writer_bytes(&p.bytes), out, error);
    json_decref(p.placed);
    sr_writer_free(&p.bytes);
    return ok;
}
