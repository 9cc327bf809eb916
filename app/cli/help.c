#include "cli/help.h"

#include "common/words.h"

#include <stdlib.h>
#include <string.h>

#define LINE_WIDTH 100
#define OPTION_COLUMN 28
#define COMMAND_COLUMN 14

const cli_option cli_common_options[] = {
    {.name = "json", .help = "print the result as JSON"},
    {.name = "help", .letter = 'h', .help = "show this help"},
    {0},
};

/* Goes on from `column`, and starts each further line there. */
static void print_wrapped(const char *text, int column, FILE *out) {
    int used = column;
    while (*text) {
        int length = (int)strcspn(text + 1, " \n") + 1;
        bool breaks = *text == '\n' || (*text == ' ' && used + length > LINE_WIDTH);
        if (breaks) {
            fprintf(out, "\n%*s", column, "");
            used = column;
            text++;
        } else {
            used += fprintf(out, "%.*s", length, text);
            text += length;
        }
    }
    fputc('\n', out);
}

static void print_entry(const char *label, const char *text, int column, FILE *out) {
    int used = fprintf(out, "  %s", label);
    if (used >= column - 1) {
        fputc('\n', out);
        used = 0;
    }
    fprintf(out, "%*s", column - used, "");
    print_wrapped(text, column, out);
}

/* Such as "-o, --output FILE"; to be freed. */
static char *option_label(const cli_option *option) {
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    return word_format("%s--%s%s%s", option->letter ? letter : "", option->name,
                       option->value ? " " : "", option->value ? option->value : "");
}

static const char *operands_of(const cli_command *command) {
    return command->subcommands ? "COMMAND" : command->operands ? command->operands : "";
}

static void print_options(const cli_option *option, FILE *out) {
    for (; option && option->name; option++) {
        char *label = option_label(option);
        print_entry(label, option->help, OPTION_COLUMN, out);
        free(label);
    }
}

void help_print(const cli_command *command, const char *path, FILE *out) {
    const char *operands = operands_of(command);
    fprintf(out, "%s: %s\n\nUsage: %s %s%s[OPTIONS]\n", path, command->summary, path, operands,
            operands[0] ? " " : "");
    if (command->details) {
        fputc('\n', out);
        print_wrapped(command->details, 0, out);
    }
    if (command->subcommands) {
        fputs("\nCommands, each with its own --help:\n", out);
        for (const cli_command *const *sub = command->subcommands; *sub; sub++) {
            print_entry((*sub)->name, (*sub)->summary, COMMAND_COLUMN, out);
        }
    } else {
        fputs("\nOptions:\n", out);
        print_options(command->options, out);
        print_options(cli_common_options, out);
    }
    if (command->example) {
        fprintf(out, "\nExample:\n  %s\n", command->example);
    }
}

/* Calls `print` for a command and all below it. */
static void print_tree(const cli_command *command, const char *path,
                       void (*print)(const cli_command *, const char *)) {
    print(command, path);
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++) {
        char *sub_path = word_format("%s %s", path, (*sub)->name);
        print_tree(*sub, sub_path, print);
        free(sub_path);
    }
}

/* A request, then text in which nothing is taken for one. */
static void print_roff(const char *request, const char *text) {
    printf("%s\\&", request);
    for (; *text; text++) {
        const char *escaped = *text == '\\' ? "\\e" : *text == '-' ? "\\-" : NULL;
        if (escaped || *text == '\n') {
            fputs(escaped ? escaped : "\n.br\n\\&", stdout);
        } else {
            putchar(*text);
        }
    }
    putchar('\n');
}

static void print_man_section(const cli_command *command, const char *path) {
    char *title = word_format("%s %s", path, operands_of(command));
    print_roff(".SS ", title);
    free(title);
    print_roff("", command->summary);
    if (command->details) {
        print_roff(".PP\n", command->details);
    }
    for (const cli_option *option = command->options; option && option->name; option++) {
        char *label = option_label(option);
        print_roff(".TP\n.B ", label);
        print_roff("", option->help);
        free(label);
    }
    if (command->example) {
        print_roff(".PP\nExample:\n.B ", command->example);
    }
}

static void print_man_page(void) {
    printf(".TH SAMERUN 1 \"\" \"Samerun " SR_VERSION "\"\n.SH NAME\nsamerun \\- %s\n"
           ".SH SYNOPSIS\n.B samerun\nCOMMAND [OPTIONS]\n.SH COMMANDS\n",
           samerun_command.summary);
    print_tree(&samerun_command, samerun_command.name, print_man_section);
}

/* Text in which no character is taken for Markdown, outside `code`. */
static void print_markdown(const char *text) {
    bool in_code = false;
    for (; *text; text++) {
        in_code ^= *text == '`';
        printf("%s%c", !in_code && strchr("*<_", *text) ? "\\" : "", *text);
    }
}

/* An option that an earlier command has too is explained there, and here only named. */
static void print_markdown_options(const cli_option *option) {
    static json_t *explained;
    explained = explained ? explained : json_object();
    words repeated = {0};
    for (const char *gap = "\n"; option && option->name; option++) {
        char *label = option_label(option);
        char *whole = word_format("%s %s", label, option->help);
        if (json_object_get(explained, whole)) {
            words_add(&repeated, "`--%s`", option->name);
        } else {
            json_object_set_new(explained, whole, json_true());
            printf("%s- `%s`: ", gap, label);
            print_markdown(option->help);
            putchar('\n');
            gap = "";
        }
        free(whole);
        free(label);
    }
    for (size_t i = 0; i < repeated.count; i++) {
        printf("%s%s%s", i == 0 ? "\nAs above: " : ", ", repeated.items[i],
               i + 1 == repeated.count ? ".\n" : "");
    }
    words_free(&repeated);
}

static void print_markdown_section(const cli_command *command, const char *path) {
    const char *operands = operands_of(command);
    printf("\n## `%s%s%s`\n\n%c", path, operands[0] ? " " : "", operands,
           command->summary[0] - 'a' + 'A');
    print_markdown(command->summary + 1);
    puts(".");
    if (command->details) {
        putchar('\n');
        print_markdown(command->details);
        putchar('\n');
    }
    print_markdown_options(command->options);
    if (command->example) {
        printf("\n    %s\n", command->example);
    }
}

static void print_markdown_page(void) {
    puts("# Commands\n\nThis page is the output of `samerun help --markdown`.");
    print_tree(&samerun_command, samerun_command.name, print_markdown_section);
}

static void print_completion_case(const cli_command *command, const char *path) {
    printf("        [%s]='", path);
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++) {
        printf("%s ", (*sub)->name);
    }
    for (const cli_option *option = command->options; option && option->name; option++) {
        printf("--%s ", option->name);
    }
    printf("%s--help'\n", command->subcommands ? "" : "--json ");
}

static void print_completion(void) {
    puts("_samerun() {\n    local -A offers=(");
    print_tree(&samerun_command, samerun_command.name, print_completion_case);
    puts("    )\n"
         "    local path=samerun word current=${COMP_WORDS[COMP_CWORD]}\n"
         "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
         "        [[ $word =~ ^[a-z-]+$ && ${offers[$path $word]-} ]] || break\n"
         "        path+=\" $word\"\n"
         "    done\n"
         "    # After a command, anything but an option is a file.\n"
         "    if [[ $current == -* || ${offers[$path]} != -* ]]; then\n"
         "        mapfile -t COMPREPLY < <(compgen -W \"${offers[$path]}\" -- \"$current\")\n"
         "    fi\n"
         "}\n"
         "complete -o default -F _samerun samerun");
}

static int show_command(const cli_args *args) {
    const cli_command *command = &samerun_command;
    sr_error path = {0};
    sr_error_append(&path, "%s", command->name);
    for (int i = 0; i < cli_operand_count(args); i++) {
        command = cli_find(command, cli_operand(args, i));
        if (!command) {
            return cli_usage(args, "there is no command \"%s\"; `%s --help` lists them",
                             cli_operand(args, i), path.message);
        }
        sr_error_append(&path, " %s", command->name);
    }
    help_print(command, path.message, stdout);
    return EXIT_HOLDS;
}

static int run(const cli_args *args) {
    if (cli_flag(args, "man")) {
        print_man_page();
    } else if (cli_flag(args, "markdown")) {
        print_markdown_page();
    } else if (cli_flag(args, "bash")) {
        print_completion();
    } else {
        return show_command(args);
    }
    return EXIT_HOLDS;
}

const cli_command help_command = {
    .name = "help",
    .operands = "[COMMAND...]",
    .max_operands = CLI_ANY_NUMBER,
    .summary = "explain a command",
    .example = "samerun help record",
    .options =
        (const cli_option[]){
            {.name = "man", .help = "print the man page"},
            {.name = "markdown", .help = "print the reference of all commands"},
            {.name = "bash", .help = "print the script that completes commands in bash"},
            {0},
        },
    .run = run,
};
