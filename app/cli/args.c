/* Finds a command and parses its arguments. */
#include "build/javascript.h"
#include "cli/help.h"

#include "common/json.h"
#include "common/progress.h"
#include "common/words.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_OPTIONS 48
#define OPERAND 1        /* what getopt_long returns for one, given a leading '-' */
#define FIRST_LONG 0x100 /* past every letter */

struct cli_args {
    const cli_command *command;
    const char *path;
    bool json;
    int option_count;
    const cli_option *options[MAX_OPTIONS];
    words values[MAX_OPTIONS];
    words operands;
};

void cli_print_json(json_t *object) {
    progress_clear();
    json_dumpf(object, stdout, JSON_LINE);
    json_decref(object);
    putchar('\n');
    fflush(stdout);
}

static void print_failure(const cli_args *args, const char *reason, const char *message) {
    progress_clear();
    fprintf(stderr, "%s: %s\n", args->path, message);
    if (args->json) {
        cli_print_json(json_of_failure(reason, message));
    }
}

int cli_usage(const cli_args *args, const char *format, ...) {
    char message[4 * SR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_failure(args, "usage", message);
    return EXIT_USAGE;
}

int cli_error(const cli_args *args, const sr_error *error) {
    print_failure(args, sr_status_name(error->status), error->message);
    return exit_status_of(error->status);
}

int cli_run_javascript(const cli_args *args, const char *command) {
    words call = {0};
    words_add(&call, "%s", command);
    for (int i = 0; i < args->option_count; i++) {
        const cli_option *option = args->options[i];
        for (size_t k = 0; k < args->values[i].count; k++) {
            words_add(&call, "--%s%s%s", option->name, option->value ? "=" : "",
                      option->value ? args->values[i].items[k] : "");
        }
    }
    words_add(&call, "--");
    for (size_t i = 0; i < args->operands.count; i++) {
        words_add(&call, "%s", args->operands.items[i]);
    }
    sr_error error;
    javascript_exec(&call, &error);
    words_free(&call);
    return cli_error(args, &error);
}

int cli_operand_count(const cli_args *args) {
    return (int)args->operands.count;
}

const char *cli_operand(const cli_args *args, int index) {
    return (size_t)index < args->operands.count ? args->operands.items[index] : NULL;
}

/* An option that the command does not have reads as not given, so that commands can share code. */
const words *cli_values(const cli_args *args, const char *name) {
    static const words none = {0};
    for (int i = 0; i < args->option_count; i++) {
        if (strcmp(args->options[i]->name, name) == 0) {
            return &args->values[i];
        }
    }
    return &none;
}

const char *cli_value_at(const cli_args *args, const char *name, int index) {
    const words *values = cli_values(args, name);
    return (size_t)index < values->count ? values->items[index] : NULL;
}

const char *cli_value(const cli_args *args, const char *name) {
    return cli_value_at(args, name, 0);
}

bool cli_flag(const cli_args *args, const char *name) {
    return cli_value(args, name) != NULL;
}

bool cli_integer(const cli_args *args, const char *name, int64_t min, int64_t max, int64_t *value) {
    const char *text = cli_value(args, name);
    if (!text) {
        return true;
    }
    char *end;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || number < min || number > max) {
        cli_usage(args, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                  name, min, max, text);
        return false;
    }
    *value = number;
    return true;
}

bool cli_real(const cli_args *args, const char *name, double min, double max, double *value) {
    const char *text = cli_value(args, name);
    if (!text) {
        return true;
    }
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end != '\0' || !(number >= min && number <= max)) {
        cli_usage(args, "--%s takes a number from %g to %g, not \"%s\"", name, min, max, text);
        return false;
    }
    *value = number;
    return true;
}

bool cli_seed(const cli_args *args, const char *name, uint64_t *value) {
    const char *text = cli_value(args, name);
    if (text && !seed_parse(text, value)) {
        cli_usage(args, "--%s takes a whole number from 0 to %" PRIu64 ", not \"%s\"", name,
                  UINT64_MAX, text);
        return false;
    }
    return true;
}

bool cli_choice(const cli_args *args, const char *name, const char *const *choices, int *value) {
    const char *text = cli_value(args, name);
    sr_error valid = {0};
    for (int i = 0; text && choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *value = i;
            return true;
        }
        sr_error_append(&valid, "%s%s", i > 0 ? ", " : "", choices[i]);
    }
    if (text) {
        cli_usage(args, "--%s cannot be \"%s\"; it is one of: %s", name, text, valid.message);
    }
    return !text;
}

static void add_options(cli_args *args, const cli_option *list) {
    for (; list && list->name; list++) {
        assert(args->option_count < MAX_OPTIONS);
        args->options[args->option_count++] = list;
    }
}

static int refuse_option(const cli_args *args, const char *word) {
    char valid[MAX_OPTIONS * SR_NAME_SIZE];
    size_t used = 0;
    for (int i = 0; i < args->option_count && used < sizeof valid; i++) {
        used += (size_t)snprintf(valid + used, sizeof valid - used, "%s--%s", i > 0 ? ", " : "",
                                 args->options[i]->name);
    }
    return cli_usage(args, "there is no option %s; there are: %s", word, valid);
}

/* The option that getopt_long found in `word`, or -1. It would also take any start of a long name,
 * and a script that relied on one would break when an option is added. */
static int option_index(const cli_args *args, int found, const char *word) {
    for (int i = 0; i < args->option_count; i++) {
        const cli_option *option = args->options[i];
        bool whole_name = found == FIRST_LONG + i && strcspn(word + 2, "=") == strlen(option->name);
        if (whole_name || (option->letter && found == option->letter)) {
            return i;
        }
    }
    return -1;
}

static int take_option(cli_args *args, int found, const char *word) {
    bool misused = found == ':' || found == '?';
    int index = option_index(args, misused ? optopt : found, word);
    if (index < 0) {
        return refuse_option(args, word);
    }
    const cli_option *option = args->options[index];
    if (misused) {
        return option->value ? cli_usage(args, "--%s needs its %s", option->name, option->value)
                             : cli_usage(args, "--%s takes no value", option->name);
    }
    if (option->value && !option->repeats && args->values[index].count > 0) {
        return cli_usage(args, "--%s is given twice", option->name);
    }
    words_add(&args->values[index], "%s", option->value ? optarg : "");
    return EXIT_HOLDS;
}

static int parse(cli_args *args, int argc, char **argv) {
    struct option table[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 3] = "-:";
    for (int i = 0; i < args->option_count; i++) {
        const cli_option *option = args->options[i];
        table[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, FIRST_LONG + i};
        if (option->letter) {
            sprintf(letters + strlen(letters), "%c%s", option->letter, option->value ? ":" : "");
        }
    }
    int status = EXIT_HOLDS;
    while (status == EXIT_HOLDS) {
        const char *word = optind < argc ? argv[optind] : "";
        int found = getopt_long(argc, argv, letters, table, NULL);
        if (found == -1) {
            break;
        }
        if (found == OPERAND) {
            words_add(&args->operands, "%s", optarg);
        } else {
            status = take_option(args, found, word);
        }
    }
    words_add_array(&args->operands, (const char *const *)argv + optind);
    return status;
}

static bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* The option, if any, by which a command would write over a file that it reads. */
static const char *overwriting_option(const cli_args *args) {
    static const char *const writers[] = {"output", "csv", "svg"};
    static const char *const readers[] = {"inputs", "setup", "db"};
    for (size_t w = 0; w < sizeof writers / sizeof writers[0]; w++) {
        const char *written = cli_value(args, writers[w]);
        bool clashes = false;
        for (int i = 0; i < cli_operand_count(args); i++) {
            clashes |= same_file(written, cli_operand(args, i));
        }
        for (size_t r = 0; r < sizeof readers / sizeof readers[0]; r++) {
            clashes |= same_file(written, cli_value(args, readers[r]));
        }
        if (clashes) {
            return writers[w];
        }
    }
    return NULL;
}

static int parse_and_run(cli_args *args, int argc, char **argv) {
    const cli_command *command = args->command;
    add_options(args, command->options);
    add_options(args, cli_common_options);
    int status = parse(args, argc, argv);
    if (status != EXIT_HOLDS) {
        return status;
    }
    if (cli_flag(args, "help")) {
        help_print(command, args->path, stdout);
        return EXIT_HOLDS;
    }
    int count = cli_operand_count(args);
    bool too_many = command->max_operands != CLI_ANY_NUMBER && count > command->max_operands;
    if (count < command->min_operands || too_many) {
        const char *operands = command->operands && command->operands[0] ? command->operands : NULL;
        return cli_usage(args, "too %s arguments: it takes %s, as in `%s`; see `%s --help`",
                         too_many ? "many" : "few", operands ? operands : "only options",
                         command->example, args->path);
    }
    const char *writer = overwriting_option(args);
    return writer ? cli_usage(args, "--%s would write over %s, which this command reads", writer,
                              cli_value(args, writer))
                  : command->run(args);
}

static int refuse_command(const cli_args *args, const char *word) {
    if (word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)) {
        help_print(args->command, args->path, stdout);
        return EXIT_HOLDS;
    }
    if (!word) {
        help_print(args->command, args->path, stderr);
        return EXIT_USAGE;
    }
    sr_error valid = {0};
    for (const cli_command *const *sub = args->command->subcommands; *sub; sub++) {
        sr_error_append(&valid, "%s%s", valid.message[0] ? ", " : "", (*sub)->name);
    }
    return cli_usage(args, "there is no command \"%s\"; there are: %s", word, valid.message);
}

const cli_command *cli_find(const cli_command *group, const char *name) {
    for (const cli_command *const *sub = group->subcommands; name && sub && *sub; sub++) {
        if (strcmp((*sub)->name, name) == 0) {
            return *sub;
        }
    }
    return NULL;
}

int cli_main(const cli_command *root, int argc, char **argv) {
    words paths = {0};
    cli_args args = {.command = root, .path = root->name};
    /* Known before parsing, so that even a wrong call is answered in JSON. */
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        args.json |= strcmp(argv[i], "--json") == 0;
    }
    for (const cli_command *sub; (sub = cli_find(args.command, argv[1])); argc--, argv++) {
        args.command = sub;
        args.path = words_add(&paths, "%s %s", args.path, sub->name);
    }
    int status = args.command->subcommands ? refuse_command(&args, argv[1])
                                           : parse_and_run(&args, argc, argv);
    progress_clear();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write the output: %s\n", args.path, strerror(errno));
        status = EXIT_USAGE;
    }
    for (int i = 0; i < args.option_count; i++) {
        words_free(&args.values[i]);
    }
    words_free(&args.operands);
    words_free(&paths);
    return status;
}
