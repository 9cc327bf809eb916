/* What every command shares: its declaration, its parsed arguments and the ways to end. */
#ifndef APP_CLI_CLI_H
#define APP_CLI_CLI_H

#include "common/exit.h"
#include "common/words.h"
#include "internal.h"

#include <jansson.h>

#define CLI_ANY_NUMBER (-1)

typedef struct cli_args cli_args;

/* A list of these ends with a NULL name. Every command also takes --help and --json. */
typedef struct cli_option {
    const char *name;
    const char *value; /* what help calls its value, such as "N"; NULL for a flag */
    const char *help;
    char letter;
    bool repeats;
} cli_option;

/* Help, the man page and shell completion are all made from these. */
typedef struct cli_command {
    const char *name;
    const char *operands; /* such as "GAME REPLAY..." */
    int min_operands, max_operands;
    const char *summary; /* one line, in lower case */
    const char *details; /* optional paragraphs */
    const char *example; /* a whole command line */
    const cli_option *options;
    int (*run)(const cli_args *args);
    const struct cli_command *const *subcommands; /* in place of `run`; ends with NULL */
} cli_command;

/* The program itself, whose subcommands are the table in main.c. */
extern const cli_command samerun_command;

/* A subcommand by name, or NULL. */
const cli_command *cli_find(const cli_command *group, const char *name);

/* Finds the command that `argv` names, parses the rest and runs it. Returns the exit status. */
int cli_main(const cli_command *root, int argc, char **argv);

int cli_operand_count(const cli_args *args);
/* NULL past the last. */
const char *cli_operand(const cli_args *args, int index);

bool cli_flag(const cli_args *args, const char *name);
/* NULL if the option was not given. */
const char *cli_value(const cli_args *args, const char *name);
/* The values of an option that repeats, and each of them; NULL past the last. */
const words *cli_values(const cli_args *args, const char *name);
const char *cli_value_at(const cli_args *args, const char *name, int index);

/* These leave `*value` alone if the option was not given. For a bad value they say why, as
 * cli_usage does, and return false. */
bool cli_integer(const cli_args *args, const char *name, int64_t min, int64_t max, int64_t *value);
bool cli_real(const cli_args *args, const char *name, double min, double max, double *value);
bool cli_seed(const cli_args *args, const char *name, uint64_t *value);
/* `choices` ends with NULL; `*value` becomes an index into it. */
bool cli_choice(const cli_args *args, const char *name, const char *const *choices, int *value);

/* Print a failure on standard error, and with --json as {"ok": false, "reason", "message"} on
 * standard output too. They return the exit status: EXIT_USAGE, or what suits the error. */
int cli_usage(const cli_args *args, const char *format, ...) SR_PRINTF(2);
int cli_error(const cli_args *args, const sr_error *error);

/* Hands the call, with its options and operands, to a command of the npm package. It returns only
 * if that cannot be started. */
int cli_run_javascript(const cli_args *args, const char *command);

/* Prints an object on one line of standard output, and frees it. */
void cli_print_json(json_t *object);

#endif
