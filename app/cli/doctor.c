#include "cli/cli.h"

#include "common/json.h"
#include "doctor/doctor.h"

typedef struct tally {
    json_t *findings; /* NULL without --json */
    int missing_required, missing_optional;
} tally;

static void print_finding(const doctor_finding *found) {
    const char *state = found->works ? "ok" : found->is_required ? "MISSING" : "missing";
    printf("%-8s %-11s %s\n", state, found->name, found->detail);
    if (!found->works) {
        printf("%20s It is needed to %s.\n", "", found->purpose);
    }
    if (!found->works && found->debian) {
        printf("%20s On Debian or Ubuntu: sudo apt install %s\n", "", found->debian);
        printf("%20s Anywhere else: conda install -c conda-forge %s\n", "", found->conda);
    }
    fflush(stdout);
}

static void take_finding(void *user, const doctor_finding *found) {
    tally *all = user;
    all->missing_required += !found->works && found->is_required;
    all->missing_optional += !found->works && !found->is_required;
    if (!all->findings) {
        print_finding(found);
        return;
    }
    json_array_append_new(all->findings,
                          json_pack("{ss sb sb ss so ss? ss?}", "name", found->name, "ok",
                                    found->works, "required", found->is_required, "purpose",
                                    found->purpose, "detail", json_of_text(found->detail), "debian",
                                    found->debian, "conda", found->conda));
}

static int run(const cli_args *args) {
    tally all = {.findings = cli_flag(args, "json") ? json_array() : NULL};
    sr_error error;
    if (!doctor_examine(take_finding, &all, &error)) {
        json_decref(all.findings);
        return cli_error(args, &error);
    }
    if (all.findings) {
        cli_print_json(
            json_pack("{sb so}", "ok", all.missing_required == 0, "tools", all.findings));
    } else {
        puts(all.missing_required   ? "\nSamerun cannot build and verify games here yet."
             : all.missing_optional ? "\nSamerun works here, apart from what is marked missing."
                                    : "\nSamerun has all that it needs.");
    }
    return all.missing_required ? EXIT_AGAINST : EXIT_HOLDS;
}

const cli_command doctor_command = {
    .name = "doctor",
    .summary = "say which tools are missing, and how to get them",
    .details = "Tries each compiler and tool, then builds a small game and runs it in the sandbox. "
               "The exit status is 1 if something that every game needs is missing. With --json: "
               "ok, and tools, each with name, ok, required, purpose, detail, debian and conda.",
    .example = "samerun doctor",
    .run = run,
};
