#include "client/memory.h"

#include "client/http.h"
#include "common/file.h"
#include "common/json.h"
#include "common/process.h"
#include "common/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_FILE_BYTES ((size_t)2 * SR_MAX_REPLAY_BYTES)

/* The object under `key`, made if there is none. */
static json_t *member(json_t *holder, const char *key) {
    if (!json_is_object(json_object_get(holder, key))) {
        json_object_set_new(holder, key, json_object());
    }
    return json_object_get(holder, key);
}

static bool make_private_folder(const char *folder, sr_error *error) {
    bool made = file_make_folders(folder, error);
    chmod(folder, S_IRWXU);
    return made;
}

static bool write_private(const char *path, const json_t *json, sr_error *error) {
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS));
    bool saved = text ? file_write(path, bytes_of_text(text), error) : sr_fail_memory(error);
    chmod(path, S_IRUSR | S_IWUSR);
    free(text);
    return saved;
}

/* One file for each service. */
static char *default_path(const char *url, sr_error *error) {
    const char *state = process_setting("XDG_STATE_HOME");
    const char *home = process_setting("HOME");
    char *folder = state ? word_format("%s/samerun", state)
                         : word_format("%s/.local/state/samerun", home ? home : ".");
    char *name = http_escape(url);
    char *path =
        make_private_folder(folder, error) ? word_format("%s/%s.json", folder, name) : NULL;
    free(name);
    free(folder);
    return path;
}

static json_t *read_file(const client_memory *self, sr_error *error) {
    json_t *file = access(self->path, F_OK) == 0 ? json_read_file(self->path, MAX_FILE_BYTES, error)
                                                 : json_pack("{s:s}", "url", self->url);
    /* A token must never go to another service than the one that gave it. */
    if (file && strcmp(json_text_at(file, "url"), self->url) != 0) {
        sr_error_set(error, SR_ERROR_INVALID, "%s does not hold players of %s: name another file",
                     self->path, self->url);
        json_decref(file);
        return NULL;
    }
    return file;
}

static void take_player(client_memory *self, json_t *file) {
    json_decref(self->player);
    self->player = json_incref(member(member(file, "players"), json_string_value(self->name)));
    member(self->player, "tickets");
}

bool memory_open(client_memory *self, const char *url, const char *path, const char *name,
                 sr_error *error) {
    *self = (client_memory){.url = url};
    self->path = path ? word_format("%s", path) : default_path(url, error);
    json_t *file = self->path ? read_file(self, error) : NULL;
    if (!file) {
        return false;
    }
    const char *login = process_setting("USER");
    if (!name) {
        name = json_text_at(file, "last");
        name = *name ? name : login;
    }
    self->name = json_string(name ? name : "Player");
    if (self->name) {
        take_player(self, file);
    }
    json_decref(file);
    return self->name || sr_fail(error, SR_ERROR_INVALID, "a player's name must be UTF-8");
}

void memory_close(client_memory *self) {
    json_decref(self->player);
    json_decref(self->name);
    free(self->path);
}

bool memory_lock(client_memory *self, sr_error *error) {
    /* The file is replaced as it is written, so the lock is on its folder. */
    char *path = word_format("%s", self->path);
    self->lock = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(path);
    if (self->lock < 0) {
        return sr_fail(error, SR_ERROR_SYSTEM, "cannot write %s: %s", self->path, strerror(errno));
    }
    flock(self->lock, LOCK_EX);
    self->file = read_file(self, error);
    if (!self->file) {
        close(self->lock);
        return false;
    }
    take_player(self, self->file);
    return true;
}

bool memory_unlock(client_memory *self, sr_error *error) {
    json_object_set(self->file, "last", self->name);
    bool saved = write_private(self->path, self->file, error);
    json_decref(self->file);
    self->file = NULL;
    close(self->lock);
    return saved;
}

static char *entry_path(const client_memory *self, const char *key) {
    return word_format("%s.unsent/%s", self->path, key);
}

bool memory_keep_entry(const client_memory *self, json_t *entry, sr_error *error) {
    char *folder = entry_path(self, "");
    char *path = entry_path(self, json_text_at(entry, "key"));
    json_object_set(entry, "name", self->name);
    bool kept = make_private_folder(folder, error) && write_private(path, entry, error);
    free(path);
    free(folder);
    return kept;
}

void memory_forget_entry(const client_memory *self, const json_t *entry) {
    char *path = entry_path(self, json_text_at(entry, "key"));
    unlink(path);
    free(path);
}

json_t *memory_kept_entries(const client_memory *self) {
    json_t *entries = json_array();
    char *folder = entry_path(self, "");
    struct dirent **files = NULL;
    int count = scandir(folder, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = entry_path(self, files[i]->d_name);
        json_t *entry = json_read_file(path, MAX_FILE_BYTES, NULL);
        if (json_equal(json_object_get(entry, "name"), self->name) &&
            strcmp(json_text_at(entry, "key"), files[i]->d_name) == 0) {
            json_array_append(entries, entry);
        }
        json_decref(entry);
        free(path);
        free(files[i]);
    }
    free((void *)files);
    free(folder);
    return entries;
}
