#include "check/coverage.h"

#include "check/calls.h"
#include "common/file.h"
#include "common/list.h"

#define MAX_MAP_BYTES ((size_t)1 << 30)
#define SIMULATING (1u << SR_PROBE_INIT | 1u << SR_PROBE_STEP)

/* The object under a key, which is made if there is none. */
static json_t *object_at(json_t *parent, const char *key) {
    if (!json_object_get(parent, key)) {
        json_object_set_new_nocheck(parent, key, json_object());
    }
    return json_object_get(parent, key);
}

static void read_line(code_map *code, workshop *shop, char *line) {
    char tag = strsep(&line, "\t")[0];
    code->has_floats |= tag == 'F';
    code->has_library_fusing |= tag == 'L';
    if (tag == 'S' && line) {
        json_t *mentioned = object_at(code->mentions, strsep(&line, "\t"));
        while (line) {
            json_object_set_nocheck(mentioned, strsep(&line, "\t"), json_true());
        }
    } else if (tag == 'B' && line) {
        code_block block = {.id = (uint32_t)strtoul(strsep(&line, "\t"), NULL, 10)};
        block.symbol = strsep(&line, "\t");
        block.function = strsep(&line, "\t");
        const char *path = strsep(&line, "\t");
        block.lines = line;
        block.file = line ? owners_find(&shop->files, path) : NULL;
        if (block.file && block.file->shown) {
            LIST_ADD(code->blocks, code->block_count) = block;
        }
    }
}

void code_map_read(code_map *code, workshop *shop, const program *built) {
    *code = (code_map){.mentions = json_object()};
    for (size_t i = 0; i < built->maps.count; i++) {
        sr_bytes map = {0};
        if (file_read(built->maps.items[i], MAX_MAP_BYTES, &map, NULL)) {
            for (char *rest = (char *)words_add(&code->texts, "%s", (const char *)map.data);
                 rest;) {
                read_line(code, shop, strsep(&rest, "\n"));
            }
        }
        file_free(map);
    }
}

void code_map_free(code_map *code) {
    json_decref(code->mentions);
    words_free(&code->texts);
    free(code->blocks);
}

bool code_map_defines(const code_map *code, const char *symbol) {
    char *key = word_format("@%s", symbol);
    bool found = json_object_get(code->mentions, key);
    free(key);
    return found;
}

/* Those symbols, which this frees, and all that they mention in turn. The caller releases them. */
static json_t *follow_mentions(const code_map *code, const char **waiting, size_t count) {
    json_t *reachable = json_object();
    for (size_t i = 0; i < count; i++) {
        const char *used;
        json_t *unused;
        if (json_object_get(reachable, waiting[i])) {
            continue;
        }
        json_object_set_nocheck(reachable, waiting[i], json_true());
        json_object_foreach(json_object_get(code->mentions, waiting[i]), used, unused) {
            LIST_ADD(waiting, count) = used;
        }
    }
    free(waiting);
    return reachable;
}

bool code_map_uses_system(const code_map *code) {
    const char **roots = NULL;
    size_t count = 0;
    LIST_ADD(roots, count) = "@sr_module_game";
    json_t *reachable = follow_mentions(code, roots, count);
    const char *used;
    json_t *unused;
    bool found = false;
    json_object_foreach(reachable, used, unused) {
        call_class is;
        found |= !json_object_get(code->mentions, used) && calls_classify_external(used + 1, &is) &&
                 is.kind == LEAK_ENVIRONMENT && !is.is_varied;
    }
    json_decref(reachable);
    return found;
}

static int compare_with_block(const void *id, const void *block) {
    uint32_t ids[] = {*(const uint32_t *)id, ((const code_block *)block)->id};
    return (ids[0] > ids[1]) - (ids[0] < ids[1]);
}

void coverage_add(code_map *code, const trial *played) {
    for (const record *each = played->records; each < played->records + played->record_count;
         each++) {
        uint32_t id = (uint32_t)each->bits;
        if (each->tag == SR_PROBE_COVERED && (each->type & SIMULATING) && code->block_count > 0) {
            code_block *block =
                bsearch(&id, code->blocks, code->block_count, sizeof *block, compare_with_block);
            if (block) {
                block->has_run = true;
            }
        }
    }
}

static int next_line(const char **lines) {
    char *rest;
    int line = (int)strtol(*lines, &rest, 10);
    *lines = rest;
    return line;
}

bool coverage_has_line(const code_map *code, check_place place) {
    for (const code_block *block = code->blocks; block < code->blocks + code->block_count;
         block++) {
        bool is_there = block->has_run && strcmp(block->file->shown, place.file) == 0;
        for (const char *lines = block->lines; is_there && *lines;) {
            if (next_line(&lines) == place.line) {
                return true;
            }
        }
    }
    return false;
}

/* The symbols that have run in `init` or `step`, and all that those mention in turn. The caller
 * releases them. */
static json_t *find_reachable(const code_map *code) {
    const char **waiting = NULL;
    size_t count = 0;
    for (size_t i = 0; i < code->block_count; i++) {
        if (code->blocks[i].has_run) {
            LIST_ADD(waiting, count) = code->blocks[i].symbol;
        }
    }
    return follow_mentions(code, waiting, count);
}

bool coverage_is_whole(const code_map *code) {
    json_t *reachable = find_reachable(code);
    bool is_whole = true;
    for (size_t i = 0; i < code->block_count; i++) {
        is_whole &= code->blocks[i].has_run || !json_object_get(reachable, code->blocks[i].symbol);
    }
    json_decref(reachable);
    return is_whole;
}

bool coverage_write(const code_map *code, const char *path, sr_error *error) {
    uint32_t *ids = list_allocate(code->block_count + 1, sizeof *ids);
    size_t count = 0;
    for (size_t i = 0; i < code->block_count; i++) {
        ids[count] = code->blocks[i].id;
        count += code->blocks[i].has_run;
    }
    bool ok = file_write(path, (sr_bytes){(const uint8_t *)ids, count * sizeof *ids}, error);
    free(ids);
    return ok;
}

/* Whether `key`, which this frees, is new to the set. */
static bool add_once(json_t *set, char *key) {
    bool is_new = !json_object_get(set, key);
    json_object_set_nocheck(set, key, json_true());
    free(key);
    return is_new;
}

/* An inline function has blocks in each source that uses it, so lines and functions are known by
 * their files. */
static void report_block(const code_block *block, json_t *seen, check_report *report) {
    check_coverage *coverage = &report->coverage;
    const char *file = block->file->shown;
    bool is_new_function = add_once(seen, word_format("%s %s", file, block->symbol));
    for (const char *lines = block->lines; *lines;) {
        int line = next_line(&lines);
        if (!add_once(seen, word_format("%s:%d", file, line))) {
            continue;
        }
        coverage->lines++;
        coverage->reached += block->has_run;
        if (block->has_run) {
            continue;
        }
        check_place place = {words_add(&report->texts, "%s", file),
                             words_add(&report->texts, "%s", block->function), line, 0};
        LIST_ADD(coverage->missed_lines, coverage->missed_line_count) = place;
        if (is_new_function) {
            LIST_ADD(coverage->missed_functions, coverage->missed_function_count) = place;
            is_new_function = false;
        }
    }
}

void coverage_report(const code_map *code, check_report *report) {
    json_t *reachable = find_reachable(code);
    json_t *seen = json_object();
    for (int has_run = 1; has_run >= 0; has_run--) {
        for (const code_block *block = code->blocks; block < code->blocks + code->block_count;
             block++) {
            if (block->has_run == has_run && json_object_get(reachable, block->symbol)) {
                report_block(block, seen, report);
            }
        }
    }
    json_decref(seen);
    json_decref(reachable);
}
