/* What is made from the command table: help, the man page and shell completion. */
#ifndef APP_CLI_HELP_H
#define APP_CLI_HELP_H

#include "cli/cli.h"

#include <stdio.h>

/* --json and --help. */
extern const cli_option cli_common_options[];

/* `path` is the words that lead to the command, such as "samerun board add". */
void help_print(const cli_command *command, const char *path, FILE *out);

#endif
