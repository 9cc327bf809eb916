#include "check/ir/text.h"

#include "common/list.h"

#include <ctype.h>
#include <string.h>

/* Words that may stand between an opcode and its first type. */
static const char flags[] =
    " volatile nsw nuw exact inbounds nneg disjoint samesign fast nnan ninf nsz"
    " arcp contract afn reassoc eq ne ugt uge ult ule sgt sge slt sle oeq ogt"
    " oge olt ole one ord ueq une uno noundef zeroext signext ";

span span_of(const char *text) {
    return (span){text, (int)strlen(text)};
}

bool span_equals(span a, span b) {
    return a.length == b.length &&
           (a.length == 0 || memcmp(a.start, b.start, (size_t)a.length) == 0);
}

bool span_is(span part, const char *text) {
    return span_equals(part, span_of(text));
}

bool span_starts(span part, const char *text) {
    span start = span_of(text);
    return part.length >= start.length && span_equals((span){part.start, start.length}, start);
}

bool span_is_in(span part, const char *list) {
    for (const char *at = list + 1; *at; at += strcspn(at, " ") + 1) {
        if (span_equals(part, (span){at, (int)strcspn(at, " ")})) {
            return true;
        }
    }
    return false;
}

static span span_after(span whole, int length) {
    length = length < whole.length ? length : whole.length;
    return (span){whole.start + length, whole.length - length};
}

/* The length up to the first `stop` outside brackets and quotes, or to an unmatched bracket. */
static int length_until(span text, char stop) {
    int depth = 0;
    bool is_quoted = false;
    for (int i = 0; i < text.length; i++) {
        char c = text.start[i];
        is_quoted ^= c == '"';
        if (!is_quoted && depth == 0 && c == stop) {
            return i;
        }
        depth += is_quoted ? 0 : (strchr("([{<", c) != NULL) - (strchr(")]}>", c) != NULL);
        if (depth < 0) {
            return i;
        }
    }
    return text.length;
}

span ir_type_of(span operand) {
    int length = length_until(operand, ' ');
    while (span_starts(span_after(operand, length), " (")) {
        length += 1 + length_until(span_after(operand, length + 1), ' '); /* a function's type */
    }
    return (span){operand.start, length};
}

span ir_value_of(span operand) {
    const char *space = operand.length ? memrchr(operand.start, ' ', (size_t)operand.length) : NULL;
    return space ? span_after(operand, (int)(space + 1 - operand.start)) : operand;
}

bool ir_is_pointer(span type) {
    return span_is(type, "ptr") || (type.length > 0 && type.start[type.length - 1] == '*');
}

int ir_integer_bits(span type) {
    char *end = NULL;
    long bits = span_starts(type, "i") ? strtol(type.start + 1, &end, 10) : 0;
    return end == type.start + type.length ? (int)bits : 0;
}

bool ir_next_name(span *rest, char sigil, span *name) {
    bool is_quoted = false;
    for (int i = 0; i < rest->length; i++) {
        is_quoted ^= rest->start[i] == '"';
        if (is_quoted || rest->start[i] != sigil) {
            continue;
        }
        const char *start = rest->start + i;
        const char *end = start[1] == '"' ? strchrnul(start + 2, '"') : start;
        for (end += *end != '\0'; isalnum((unsigned char)*end) || (*end && strchr("-$._", *end));) {
            end++;
        }
        *name = (span){start, (int)(end - start)};
        *rest = span_after(*rest, i + name->length);
        return true;
    }
    return false;
}

bool ir_mentions(span text, span name) {
    for (span each; ir_next_name(&text, '%', &each);) {
        if (span_equals(each, name)) {
            return true;
        }
    }
    return false;
}

/* A call's arguments are in the parentheses that follow a name with no space between. */
static span find_arguments(span rest, span *callee) {
    while (rest.length > 0) {
        span word = {rest.start, length_until(rest, ' ')};
        int name_length = length_until(word, '(');
        if (strchr("@%", word.start[0]) && name_length < word.length) {
            *callee = word.start[0] == '@' ? (span){word.start + 1, name_length - 1} : (span){0};
            return (span){word.start + name_length + 1, word.length - name_length - 2};
        }
        rest = span_after(rest, word.length + 1);
    }
    return rest;
}

static void read_operands(ir_instruction *read) {
    span rest = span_after(read->body, read->opcode.length + 1);
    if (span_is(read->opcode, "call")) {
        rest = find_arguments(rest, &read->callee);
    } else {
        for (span word; word = ir_type_of(rest), span_is_in(word, flags);) {
            rest = span_after(rest, word.length + 1);
        }
    }
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        read->operands[i] = (span){rest.start, length_until(rest, ',')};
        rest = span_after(rest, read->operands[i].length + 2);
    }
}

ir_instruction ir_instruction_read(const char *text) {
    ir_instruction read = {.text = text, .location = -1};
    span rest = span_of(text + strspn(text, " "));
    if (span_starts(rest, "%")) {
        ir_next_name(&rest, '%', &read.result);
        rest = span_after(rest, (int)strlen(" = "));
    }
    const char *attachments = strstr(rest.start, ", !");
    read.body = attachments ? (span){rest.start, (int)(attachments - rest.start)} : rest;
    read.opcode = (span){rest.start, length_until(read.body, ' ')};
    const char *location = attachments ? strstr(attachments, "!dbg !") : NULL;
    read.location = location ? (int)strtol(location + strlen("!dbg !"), NULL, 10) : -1;
    read.is_auto_init = attachments && strstr(attachments, "!annotation");
    read_operands(&read);
    return read;
}

static void read_node(ir_module *module, const char *line) {
    size_t number = strtoul(line + 1, NULL, 10);
    while (module->node_count <= number) {
        LIST_ADD(module->nodes, module->node_count) = "";
    }
    module->nodes[number] = line;
}

/* The places of variables are of no use here, and are written differently by each release. */
static bool is_about_a_variable(const char *line) {
    return line[0] == ' ' && (strstr(line, "#dbg_") || strstr(line, "call void @llvm.dbg."));
}

void ir_module_read(ir_module *module, char *text, owners *files) {
    *module = (ir_module){.files = files};
    for (char *line; (line = strsep(&text, "\n"));) {
        span rest = span_of(line);
        span name;
        if (is_about_a_variable(line)) {
            continue;
        }
        if (module->line_count > 0 && (span_starts(rest, "   ") || span_starts(rest, "  ]"))) {
            line[-1] = ' ';
            continue;
        }
        LIST_ADD(module->lines, module->line_count) = line;
        if (line[0] == '!' && isdigit((unsigned char)line[1])) {
            read_node(module, line);
        } else if (span_starts(rest, "declare ") && ir_next_name(&rest, '@', &name)) {
            words_add(&module->declared, "%.*s", name.length - 1, name.start + 1);
        }
    }
    words_sort(&module->declared);
}

void ir_module_free(ir_module *module) {
    words_free(&module->declared);
    free(module->nodes);
    free(module->lines);
}

static int compare_with_word(const void *name, const void *word) {
    return strcmp(name, *(char *const *)word);
}

bool ir_module_declares(const ir_module *module, const char *name) {
    return module->declared.count > 0 &&
           bsearch(name, module->declared.items, module->declared.count, sizeof(char *),
                   compare_with_word);
}

static const char *node_value(const ir_module *module, int node, const char *key) {
    const char *text = node >= 0 && (size_t)node < module->node_count ? module->nodes[node] : "";
    size_t length = strlen(key);
    for (const char *at = text; (at = strstr(at, key)); at++) {
        if (strchr(" (", at[-1]) && at[length] == ':') {
            return at + length + strlen(": ");
        }
    }
    return NULL;
}

int ir_node_number(const ir_module *module, int node, const char *key) {
    const char *value = node_value(module, node, key);
    return value ? (int)strtol(value + (*value == '!'), NULL, 10) : -1;
}

span ir_node_text(const ir_module *module, int node, const char *key) {
    const char *value = node_value(module, node, key);
    return value ? (span){value + 1, (int)strcspn(value + 1, "\"")} : span_of("");
}

/* Bytes that are not plain ASCII are written as \XX. */
static void unescape(char *text) {
    char *out = text;
    for (; *text; text++) {
        bool is_hex = text[0] == '\\' && isxdigit((unsigned char)text[1]) && text[2];
        *out++ = (char)(is_hex ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text);
        text += is_hex ? 2 : text[0] == '\\' && text[1] == '\\';
    }
    *out = '\0';
}

static const owned_file *file_of(const ir_module *module, int subprogram) {
    int node = ir_node_number(module, subprogram, "file");
    span name = ir_node_text(module, node, "filename");
    span folder = ir_node_text(module, node, "directory");
    char *path = name.length == 0 || name.start[0] == '/'
                     ? word_format("%.*s", SPAN(name))
                     : word_format("%.*s/%.*s", SPAN(folder), SPAN(name));
    unescape(path);
    const owned_file *file = owners_find(module->files, path);
    free(path);
    return file;
}

void ir_function_read(const ir_module *module, size_t *line, ir_function *function) {
    *function = (ir_function){.header = module->lines[*line]};
    span rest = span_of(function->header);
    ir_next_name(&rest, '@', &function->name);
    const char *subprogram = strstr(rest.start, "!dbg !");
    function->subprogram = subprogram ? (int)strtol(subprogram + strlen("!dbg !"), NULL, 10) : -1;
    function->file = file_of(module, function->subprogram);
    for ((*line)++; *line < module->line_count && module->lines[*line][0] != '}'; (*line)++) {
        const char *text = module->lines[*line];
        if (text[0] && (text[0] != ' ' || function->block_count == 0)) {
            span label = {text, text[0] == ' ' ? 0 : length_until(span_of(text), ':')};
            LIST_ADD(function->blocks, function->block_count) =
                (ir_block){.label = label, .last_label = label};
        }
        if (text[0] == ' ') {
            ir_block *block = &function->blocks[function->block_count - 1];
            LIST_ADD(block->instructions, block->count) = ir_instruction_read(text);
        }
    }
}

void ir_function_free(ir_function *function) {
    for (size_t i = 0; i < function->block_count; i++) {
        free(function->blocks[i].instructions);
    }
    free(function->blocks);
    words_free(&function->texts);
}

bool ir_function_has_local(const ir_function *function, span operand) {
    span name = ir_value_of(operand);
    const ir_block *entry = function->blocks;
    for (size_t i = 0; i < entry->count && span_is(entry->instructions[i].opcode, "alloca"); i++) {
        if (span_equals(entry->instructions[i].result, name)) {
            return true;
        }
    }
    return false;
}
