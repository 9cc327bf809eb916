#include "check/ir/conditionals.h"

#include "common/list.h"

#include <string.h>

static bool is_named(const ir_block *block, const char *names) {
    span name = block->label;
    while (name.length > 0 && name.start[name.length - 1] >= '0' &&
           name.start[name.length - 1] <= '9') {
        name.length--;
    }
    return span_is_in(name, names);
}

/* The block that ends the conditional whose second block is `first`, or 0 if there is none. */
static size_t find_end(const ir_function *function, size_t first) {
    int depth = 0;
    for (size_t i = first; i < function->block_count; i++) {
        const ir_block *block = &function->blocks[i];
        if (is_named(block, " cond.true land.rhs lor.rhs ")) {
            depth++;
        } else if (is_named(block, " cond.end land.end lor.end ") && depth > 0) {
            depth--;
            if (depth == 0) {
                return i;
            }
        } else if (!is_named(block, " land.lhs.true lor.lhs.false ") &&
                   !(depth > 0 && is_named(block, " cond.false "))) {
            break;
        }
    }
    return 0;
}

static bool is_within(const ir_function *function, span name, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++) {
        if (span_equals(function->blocks[i].label, (span){name.start + 1, name.length - 1})) {
            return true;
        }
    }
    return false;
}

/* Whether no branch leaves those blocks, as one does in `if (a || (b ? c : d))`. */
static bool is_closed(const ir_function *function, const ir_block *before, size_t first,
                      size_t last) {
    bool closed = true;
    for (size_t i = first; closed && i <= last; i++) {
        const ir_block *block = i == first ? before : &function->blocks[i - 1];
        const ir_instruction *branch = &block->instructions[block->count - 1];
        closed = span_is(branch->opcode, "br");
        span rest = branch->body;
        for (span name; closed && ir_next_name(&rest, '%', &name);) {
            bool is_target =
                span_starts((span){name.start - strlen("label "), (int)strlen("label ")}, "label ");
            closed = !is_target || is_within(function, name, first, last);
        }
    }
    return closed;
}

static void add(ir_block *block, const char *text, size_t control) {
    ir_instruction read = ir_instruction_read(text);
    read.control = control;
    LIST_ADD(block->instructions, block->count) = read;
}

static const char *rename_source(words *texts, const char *phi, span old, const char *name) {
    span rest = span_of(phi);
    for (span each; ir_next_name(&rest, '%', &each);) {
        if (span_equals((span){each.start + 1, each.length - 1}, old)) {
            return words_add(texts, "%.*s%s%s", (int)(each.start - phi), phi, name, rest.start);
        }
    }
    return phi;
}

/* What comes before the conditional may be split, so its first branch gets a block to itself. */
static void join(ir_function *function, ir_block *joined, size_t first, size_t last) {
    words *texts = &function->texts;
    const char *branch = joined->instructions[--joined->count].text;
    const char *start = words_add(texts, "%%sr.from.%zu", first);
    size_t control = joined->count + 1;
    add(joined, words_add(texts, "  br label %s", start), control);
    add(joined, words_add(texts, "  %s = label", start), control);
    add(joined, branch, control);
    for (size_t i = first; i <= last; i++) {
        const ir_block *block = &function->blocks[i];
        add(joined, words_add(texts, "  %%%.*s = label", SPAN(block->label)), control);
        for (size_t at = 0; at < block->count; at++) {
            const ir_instruction *each = &block->instructions[at];
            if (span_is(each->opcode, "phi")) {
                add(joined, rename_source(texts, each->text, joined->last_label, start), control);
            } else {
                add(joined, each->text, i < last && at + 1 == block->count ? control : 0);
            }
        }
        free(block->instructions);
    }
    joined->last_label = function->blocks[last].label;
}

void ir_join_conditionals(ir_function *function) {
    size_t kept = 0;
    for (size_t i = 0; i < function->block_count; i++) {
        size_t end = kept > 0 ? find_end(function, i) : 0;
        if (end > 0 && is_closed(function, &function->blocks[kept - 1], i, end)) {
            join(function, &function->blocks[kept - 1], i, end);
            i = end;
        } else {
            function->blocks[kept++] = function->blocks[i];
        }
    }
    function->block_count = kept;
}
