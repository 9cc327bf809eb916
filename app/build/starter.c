#include "build/starter.h"

#include "build/project.h"
#include "common/file.h"
#include "common/process.h"
#include "common/sdk.h"
#include "internal.h"
#include "loader/loader.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_TEMPLATE_BYTES = 1 << 20
};

#define TEMPLATE_NAME "starter"
#define TEMPLATE_PROGRAM "'samerun'"

static char *last_part_of(const char *folder) {
    char *path = realpath(folder, NULL);
    path = path ? path : word_format("%s", folder);
    for (size_t end = strlen(path); end > 0 && path[end - 1] == '/'; end--) {
        path[end - 1] = '\0';
    }
    char *part = word_format("%s", basename(path));
    free(path);
    return part;
}

bool starter_name_of(const char *folder, char name[SR_NAME_SIZE], sr_error *error) {
    char *part = last_part_of(folder);
    bool keep_as_is = sr_is_name(part) && part[0] != '-';
    bool fits = true;
    size_t length = 0;
    for (const unsigned char *c = (const unsigned char *)part; *c && fits; c++) {
        if (!keep_as_is && !isalnum(*c)) {
            fits = isascii(*c);
            continue;
        }
        bool starts_word = !keep_as_is && length > 0 && !isalnum(c[-1]) && c[-1] != '\'';
        fits = length + starts_word + 1 < SR_NAME_SIZE;
        if (fits && starts_word) {
            name[length++] = '-';
        }
        if (fits) {
            name[length++] = (char)(keep_as_is ? *c : tolower(*c));
        }
    }
    name[length] = '\0';
    bool ok =
        (fits && length > 0) || sr_fail(error, SR_ERROR_INVALID,
                                        "\"%s\" makes no name for a game, which is " SR_NAME_RULE
                                        ", in ASCII; keep the folder and add --name NAME",
                                        part);
    free(part);
    return ok;
}

static bool is_in_the_way(const char *file) {
    static const char *const ours[] = {"samerun.json", "test.sh", "replays", "build"};
    return SR_LIST_FIND(ours, file) >= 0 || word_ends_with(file, ".c") ||
           project_source_is_cxx(file);
}

static bool check_is_free(const char *folder, sr_error *error) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno == ENOENT || sr_fail(error, SR_ERROR_SYSTEM, "cannot make a game in %s: %s",
                                          folder, strerror(errno));
    }
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(listing));) {
        ok = !is_in_the_way(entry->d_name) ||
             sr_fail(error, SR_ERROR_SYSTEM,
                     "%s already holds %s, so nothing was written; choose a new or an empty folder",
                     folder, entry->d_name);
    }
    closedir(listing);
    return ok;
}

/* Frees `text`, and returns it with every `from` replaced. */
static char *replace_all(char *text, const char *from, const char *to) {
    size_t done = 0;
    for (const char *found; (found = strstr(text + done, from));) {
        size_t before = (size_t)(found - text);
        char *changed = word_format("%.*s%s%s", (int)before, text, to, found + strlen(from));
        free(text);
        text = changed;
        done = before + strlen(to);
    }
    return text;
}

/* What the test calls this program, as one word of the shell: its path, unless PATH finds it. */
static char *program_word(void) {
    char *path = process_exists("samerun") ? NULL : realpath("/proc/self/exe", NULL);
    words texts = {0};
    char *word = word_format("%s", words_quoted(&texts, path ? path : "samerun"));
    words_free(&texts);
    free(path);
    return word;
}

static bool write_text(const char *path, const char *text, sr_error *error) {
    return file_write(path, bytes_of_text(text), error);
}

static bool copy_template(const char *from, const char *to, const char *name, sr_error *error) {
    sr_bytes bytes;
    if (!file_read(from, MAX_TEMPLATE_BYTES, &bytes, error)) {
        return false;
    }
    char *program = program_word();
    char *text = replace_all(word_format("%s", (const char *)bytes.data), TEMPLATE_NAME, name);
    text = replace_all(text, TEMPLATE_PROGRAM, program);
    bool ok = write_text(to, text, error);
    free(text);
    free(program);
    file_free(bytes);
    return ok;
}

static bool make_executable(const char *path, sr_error *error) {
    struct stat status;
    return (stat(path, &status) == 0 &&
            chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0) ||
           sr_fail(error, SR_ERROR_SYSTEM, "cannot make %s executable: %s", path, strerror(errno));
}

bool starter_write(const char *folder, const char *name, sr_error *error) {
    if (!sr_is_name(name) || name[0] == '-') {
        return sr_fail(error, SR_ERROR_INVALID,
                       "\"%s\" is no name for a game: use " SR_NAME_RULE ", and no - in front",
                       name);
    }
    const char *sdk = sdk_folder(error);
    if (!sdk || !check_is_free(folder, error)) {
        return false;
    }
    words texts = {0};
    const char *test = words_add(&texts, "%s/test.sh", folder);
    const char *ignore = words_add(&texts, "%s/.gitignore", folder);
    const char *workflows = words_add(&texts, "%s/.github/workflows", folder);
    const char *workflow = words_add(&texts, "%s/samerun.yml", workflows);
    struct stat status;
    bool ok =
        file_make_folders(words_add(&texts, "%s/replays", folder), error) &&
        copy_template(words_add(&texts, "%s/starter/starter.c", sdk),
                      words_add(&texts, "%s/%s.c", folder, name), name, error) &&
        copy_template(words_add(&texts, "%s/starter/test.sh", sdk), test, name, error) &&
        make_executable(test, error) &&
        write_text(words_add(&texts, "%s/samerun.json", folder),
                   words_add(&texts, "{\"name\": \"%s\"}\n", name), error) &&
        (lstat(ignore, &status) == 0 || write_text(ignore, "/build/\n", error)) &&
        file_make_folders(workflows, error) &&
        (lstat(workflow, &status) == 0 ||
         copy_template(words_add(&texts, "%s/starter/check.yml", sdk), workflow, name, error));
    words_free(&texts);
    return ok;
}

static bool record_expert(const sr_game *game, const char *folder, sr_error *error) {
    sr_run *run = sr_run_create(&(sr_run_desc){.game = game, .seed = 1, .pilot = "expert"}, error);
    if (!run) {
        return false;
    }
    while (sr_run_step(run)) {
    }
    sr_bytes replay = sr_run_finish(run, error);
    char *path = word_format("%s/" STARTER_REPLAY, folder);
    bool ok = replay.size > 0 && file_write(path, replay, error);
    free(path);
    sr_run_destroy(run);
    return ok;
}

bool starter_record(const char *folder, sr_error *error) {
    loaded_game *loaded = loader_open_plain(folder, error);
    bool ok = loaded && record_expert(loader_game(loaded), folder, error);
    loader_close(loaded);
    return ok;
}
