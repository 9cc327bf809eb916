/* Proves a cause. The reference makes the first N choices of a kind the other way, and the least N
 * that changes the run names the one that matters: this malloc, this multiply-add, this sort. */
#include "check/session.h"

#include <ctype.h>
#include <glob.h>
#include <inttypes.h>
#include <string.h>

#define UNKNOWN_COUNT (UINT64_C(1) << 32)

static trial *play_limited(session *check, const mismatch *parted, uint64_t limit) {
    probe_side how = {&variant_reference, session_text(check, "vary=%s", parted->by->choice), ""};
    trial *played = session_trial(check, &how, parted->run, (uint32_t)(parted->tick + 1), false,
                                  session_text(check, "limit=%" PRIu64, limit));
    session_play(check, "bisecting");
    return played;
}

static bool differs(const mismatch *parted, const trial *played) {
    int32_t tick;
    return (parted->is_in_decisions ? trials_decide_apart : trials_part)(parted->sides[0], played,
                                                                         &tick);
}

/* How many arguments the template has whose "<" is at `open`. */
static int count_arguments(const char *open) {
    int depth = 0;
    int count = 1;
    do {
        depth += (*open == '<') - (*open == '>');
        count += *open == ',' && depth == 1;
    } while (depth > 0 && *++open && *open != ';');
    return count;
}

/* The line that has "CONTAINER<… KEY *…>" with no comparison of its own, or 0. */
static int find_declaration(const owned_file *file, const char *container, const char *key) {
    int arguments = strstr(container, "map<") ? 2 : 1;
    for (const char *at = (const char *)file->text.data; (at = strstr(at, container)); at++) {
        const char *open = at + strlen(container) - 1;
        size_t length = strcspn(open, "*,>;");
        if (open[length] == '*' && memmem(open, length, key, strlen(key)) &&
            count_arguments(open) == arguments) {
            return owned_file_line_of(file, at);
        }
    }
    return 0;
}

static const char *word_before(session *check, const char *start, const char *end) {
    const char *first = end;
    while (first > start && (isalnum((unsigned char)first[-1]) || first[-1] == '_')) {
        first--;
    }
    return session_text(check, "%.*s", (int)(end - first), first);
}

/* A header that only declares types has no code, so nothing has asked about it yet. */
static void meet_headers(session *check) {
    owners *files = &check->shop.files;
    for (size_t i = 0, count = files->file_count; i < count; i++) {
        const char *path = files->files[i]->path;
        glob_t headers = {0};
        if (files->files[i]->owner == OWNER_AUTHOR && strchr(path, '/')) {
            glob(session_text(check, "%.*s/*.h*", (int)(strrchr(path, '/') - path), path), 0, NULL,
                 &headers);
        }
        for (size_t at = 0; at < headers.gl_pathc; at++) {
            owners_find(files, headers.gl_pathv[at]);
        }
        globfree(&headers);
    }
}

/* Where `call`, such as "std::set<unit*, …>::insert(…)", is of a container with a pointer for a
 * key, the fault is in its type. */
static check_place find_container(session *check, const char *call) {
    const char *open = strchr(call, '<');
    const char *star = open ? open + strcspn(open, "*,") : NULL;
    if (!star || *star != '*') {
        return (check_place){0};
    }
    const char *container = session_text(check, "%s<", word_before(check, call, open));
    bool is_const = star - open > 6 && strncmp(star - 6, " const", 6) == 0;
    const char *key = word_before(check, open, is_const ? star - 6 : star);
    meet_headers(check);
    for (size_t i = 0; i < check->shop.files.file_count; i++) {
        const owned_file *file = check->shop.files.files[i];
        int line = file->owner == OWNER_AUTHOR ? find_declaration(file, container, key) : 0;
        if (line > 0) {
            return (check_place){file->shown, "", line, 0};
        }
    }
    return (check_place){0};
}

static bool name_choice(session *check, const probe *by, const trial *played, check_leak *leak) {
    const record *choice = trial_record(played, SR_PROBE_CHOICE);
    const record *use = trial_record(played, SR_PROBE_CHOICE_USE);
    symbols_prepare(&check->shop, played);
    frames made = symbols_frames(&check->shop, played->built, choice ? choice->stack : "");
    frames used = symbols_frames(&check->shop, played->built, use ? use->stack : "");
    if (used.count == 0) {
        bool is_librarys = by->flags & ONLY_WARNS;
        leak->place = is_librarys || made.count == 0 ? made.innermost : made.places[0];
        leak_note_callers(check, leak, &made, 0);
        return leak->place.file;
    }
    check_place type =
        by->kind == LEAK_ADDRESS ? find_container(check, used.system_call) : (check_place){0};
    leak->place = type.file ? type : used.places[0];
    if (type.file) {
        leak_note(check, leak, used.places[0], "the container compares addresses here");
    }
    if (made.count > 0 && !place_is_same_line(made.places[0], leak->place)) {
        leak_note(check, leak, made.places[0],
                  by->kind == LEAK_ADDRESS ? "one of the addresses comes from here"
                                           : "it finds two items equal in this sort");
    }
    return true;
}

bool bisect_choices(session *check, const mismatch *parted, check_leak *leak) {
    const trial *all = play_limited(check, parted, UNKNOWN_COUNT);
    const record *end = trial_record(all, all->is_whole ? SR_PROBE_DONE : SR_PROBE_CRASH);
    if (!differs(parted, all) || differs(parted, play_limited(check, parted, 0))) {
        return false;
    }
    uint64_t harmless = 0;
    uint64_t harmful = end ? end->bits : UNKNOWN_COUNT;
    while (harmful - harmless > 1) {
        uint64_t middle = harmless + (harmful - harmless) / 2;
        *(differs(parted, play_limited(check, parted, middle)) ? &harmful : &harmless) = middle;
    }
    return name_choice(check, parted->by, play_limited(check, parted, harmful), leak);
}
