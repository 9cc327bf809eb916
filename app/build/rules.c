#include "build/rules.h"

#include "common/file.h"
#include "common/process.h"
#include "internal.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAX_INPUT_BYTES ((size_t)1 << 30)

/* Adds the paths after the colon of a makefile's rule, as compilers write it. */
static void add_dependencies(char *text, words *paths) {
    char *in = strstr(text, ": ");
    for (in = in ? in + 1 : text + strlen(text); *in;) {
        char *path = in;
        char *out = in;
        for (; *in && *in != ' ' && *in != '\n' && strncmp(in, "\\\n", 2) != 0; in++) {
            bool escape =
                (*in == '\\' && (in[1] == ' ' || in[1] == '#')) || strncmp(in, "$$", 2) == 0;
            in += escape;
            *out++ = *in;
        }
        if (out > path) {
            words_add(paths, "%.*s", (int)(out - path), path);
        }
        in += *in != '\0';
    }
}

static words inputs_of(const rule *step) {
    words named = {0};
    char *list_path = word_format("%s.d", step->output);
    sr_bytes list = {0};
    if (file_read(list_path, MAX_INPUT_BYTES, &list, NULL)) {
        add_dependencies((char *)list.data, &named);
        file_free(list);
    }
    free(list_path);

    words inputs = {0};
    words_add_all(&inputs, &step->inputs);
    for (size_t i = 0; i < named.count; i++) {
        bool elsewhere = step->folder && named.items[i][0] != '/';
        words_add(&inputs, "%s%s%s", elsewhere ? step->folder : "", elsewhere ? "/" : "",
                  named.items[i]);
    }
    words_free(&named);
    return inputs;
}

static bool changed_after(const char *path, struct timespec time) {
    struct stat status;
    return stat(path, &status) != 0 || status.st_ctim.tv_sec > time.tv_sec ||
           (status.st_ctim.tv_sec == time.tv_sec && status.st_ctim.tv_nsec > time.tv_nsec);
}

static bool hash_file(const char *path, uint64_t *hash) {
    sr_bytes content = {0};
    if (!file_read(path, MAX_INPUT_BYTES, &content, NULL)) {
        return false;
    }
    *hash = XXH3_64bits_withSeed(content.data, content.size, *hash);
    file_free(content);
    return true;
}

/* Hashes the command, its output and its inputs. Fails if a file is missing, or if an input was
 * saved after `started` (which may be NULL), when the output may be of its earlier content. */
static bool fingerprint(const rule *step, const struct timespec *started, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < step->argv.count; i++) {
        *hash = XXH3_64bits_withSeed(step->argv.items[i], strlen(step->argv.items[i]), *hash);
    }
    words inputs = inputs_of(step);
    bool ok = hash_file(step->output, hash);
    for (size_t i = 0; ok && i < inputs.count; i++) {
        ok = hash_file(inputs.items[i], hash) &&
             !(started && changed_after(inputs.items[i], *started));
    }
    words_free(&inputs);
    return ok;
}

static bool is_fresh(const rule *step) {
    char *path = word_format("%s.stamp", step->output);
    sr_bytes stamp = {0};
    uint64_t hash = 0;
    bool fresh = file_read(path, sizeof hash, &stamp, NULL) && stamp.size == sizeof hash &&
                 fingerprint(step, NULL, &hash) && memcmp(stamp.data, &hash, sizeof hash) == 0;
    file_free(stamp);
    free(path);
    return fresh;
}

/* Without a stamp the rule only runs again, so a failure here is no error. */
static void write_stamp(const rule *step, struct timespec started) {
    char *path = word_format("%s.stamp", step->output);
    uint64_t hash = 0;
    if (fingerprint(step, &started, &hash)) {
        file_write(path, (sr_bytes){(const uint8_t *)&hash, sizeof hash}, NULL);
    }
    free(path);
}

/* One mistake fails a source in each of its builds, so only the first purpose's errors show. */
static bool settle(const rule *const *stale, const process_result *results, size_t count,
                   struct timespec started, FILE *log, sr_error *error) {
    const rule *failed = NULL;
    for (size_t i = 0; i < count; i++) {
        const rule *step = stale[i];
        bool made = process_succeeded(&results[i]);
        if (made) {
            write_stamp(step, started);
        } else if (!failed) {
            failed = step;
            if (results[i].end == PROCESS_EXITED) {
                sr_error_set(error, SR_ERROR_BAD_GAME, "could not build %s", step->purpose);
            } else {
                process_fail(&results[i], step->argv.items[0], SR_ERROR_SYSTEM, error);
            }
        }
        if (made ? step->shows_warnings : step->purpose == failed->purpose) {
            fputs(results[i].output, log);
        }
    }
    return !failed;
}

bool rules_run(const rule *rules, size_t count, FILE *log, size_t *ran, sr_error *error) {
    if (count == 0) {
        return true;
    }
    const rule **stale = calloc(count, sizeof(const rule *));
    process_desc *descs = calloc(count, sizeof *descs);
    process_result *results = calloc(count, sizeof *results);
    bool ok = (stale && descs && results) || sr_fail_memory(error);
    size_t stale_count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        if (!is_fresh(&rules[i])) {
            stale[stale_count] = &rules[i];
            descs[stale_count++] = (process_desc){.argv = words_array(&rules[i].argv),
                                                  .folder = rules[i].folder,
                                                  .merge_errors = true};
        }
    }
    struct timespec started;
    clock_gettime(CLOCK_REALTIME, &started);
    ok = ok && process_run_all(descs, results, stale_count, 0, error) &&
         settle(stale, results, stale_count, started, log, error);
    for (size_t i = 0; i < stale_count; i++) {
        process_result_free(&results[i]);
    }
    *ran += stale_count;
    free(results);
    free(descs);
    free(stale);
    return ok;
}

void rule_free(rule *step) {
    words_free(&step->argv);
    words_free(&step->inputs);
    free(step->output);
}
