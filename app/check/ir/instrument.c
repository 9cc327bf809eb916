#include "check/ir/instrument.h"

#include "check/ir/conditionals.h"
#include "check/ir/hooks.h"
#include "check/ir/order.h"
#include "check/probe/protocol.h"
#include "common/file.h"
#include "common/list.h"

#include <inttypes.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAX_IR_BYTES ((size_t)1 << 30)

typedef struct block_plan {
    open_expression *open;
    size_t open_count;
} block_plan;

/* Most locals are given their value at once, and need no filling. */
static bool is_set_at_once(const ir_block *block, size_t fill) {
    const ir_instruction *made = &block->instructions[fill];
    span local = ir_value_of(made->operands[1]);
    bool is_scalar = made->is_auto_init && span_is(made->opcode, "store");
    for (size_t i = fill + 1; is_scalar && i < block->count && !block->instructions[i].control;
         i++) {
        const ir_instruction *next = &block->instructions[i];
        if (ir_mentions(next->body, local)) {
            return span_is(next->opcode, "store") &&
                   span_equals(next->operands[1], made->operands[1]);
        }
    }
    return false;
}

/* Jumps and the shared exit of a function stand at closing braces, which are no lines of code. */
static bool is_statement(const ir_block *block, const ir_instruction *each) {
    return each->location >= 0 && !span_is(block->label, "return") &&
           !span_starts(each->body, "br label") && !span_is(each->body, "ret void") &&
           !span_is(each->opcode, "unreachable");
}

/* This goes at the block's end, so that the last block to report is the one that returns. */
static void write_coverage(ir_writer *out, const ir_block *block, size_t branch) {
    const ir_function *function = out->function;
    size_t first = branch;
    while (first > 0 && !span_is(block->instructions[first].opcode, "label")) {
        first--;
    }
    int last_line = 0;
    for (const ir_instruction *each = block->instructions + first;
         each <= block->instructions + branch; each++) {
        int line =
            is_statement(block, each) ? ir_node_number(out->module, each->location, "line") : 0;
        if (line > 0 && last_line == 0) {
            fprintf(out->map, "B\t%u\t%.*s\t%.*s\t%s", out->next_id, SPAN(function->name),
                    SPAN(ir_node_text(out->module, function->subprogram, "name")),
                    function->file->path);
        }
        if (line > 0 && line != last_line) {
            fprintf(out->map, "\t%d", line);
        }
        last_line = line > 0 ? line : last_line;
        out->location = line > 0 ? each->location : out->location;
    }
    if (last_line == 0) {
        return;
    }
    unsigned name = out->next_name++;
    fputc('\n', out->map);
    fprintf(
        out->globals,
        "@sr.%u = private global [2 x i32] [i32 %u, i32 0], section \"sr_probe_blocks\", align 4\n",
        name, out->next_id++);
    ir_write(out, "call void @sr_probe_ran(i32* bitcast ([2 x i32]* @sr.%u to i32*))", name);
}

static void write_inner_coverage(ir_writer *out, const ir_block *block, size_t index) {
    if (span_is(block->instructions[index].opcode, "br")) {
        write_coverage(out, block, index);
    }
}

/* Writes a copy of an instruction in which the expression's own values have `prefix`. */
static void write_renamed(ir_writer *out, const ir_block *block, const open_expression *open,
                          size_t index, const char *prefix, size_t renamed_from) {
    file_draft copy;
    if (!file_draft_open(&copy, NULL)) {
        out_of_memory();
    }
    span rest = span_of(block->instructions[index].text);
    const char *done = rest.start;
    for (span name; ir_next_name(&rest, '%', &name);) {
        for (size_t i = renamed_from; i <= open->last; i++) {
            if (span_equals(block->instructions[i].result, name)) {
                const char *at = name.start + 1 + (name.start[1] == '"');
                fprintf(copy.stream, "%.*s%s", (int)(at - done), done, prefix);
                done = at;
            }
        }
    }
    fputs(done, copy.stream);
    fflush(copy.stream);
    ir_instruction renamed = ir_instruction_read(copy.text);
    ir_write_hooked(out, &renamed);
    file_draft_drop(&copy);
}

/* An order may have had blocks of its own, so it is left from one whose name is known. */
static void write_exit(ir_writer *out, const char *order, unsigned id) {
    fprintf(out->code, "  br label %%sr.%s.exit.%u\nsr.%s.exit.%u:\n  br label %%sr.join.%u\n",
            order, id, order, id, id);
}

/* Both orders are written, and the probe picks one each time. */
static void write_both_orders(ir_writer *out, const ir_block *block, const open_expression *open) {
    unsigned id = out->next_name++;
    out->location = open->location;
    ir_write(out, "%%sr.asked.%u = call i32 @sr_probe_reverses()", id);
    ir_write(out, "%%sr.reverses.%u = trunc i32 %%sr.asked.%u to i1", id, id);
    ir_write(out, "br i1 %%sr.reverses.%u, label %%sr.back.%u, label %%sr.forth.%u", id, id, id);
    fprintf(out->code, "sr.forth.%u:\n", id);
    for (size_t i = open->first; i <= open->last; i++) {
        write_inner_coverage(out, block, i);
        write_renamed(out, block, open, i, "forth.", open->last + (open->type.length == 0));
    }
    write_exit(out, "forth", id);
    fprintf(out->code, "sr.back.%u:\n", id);
    for (size_t i = 0; i <= open->last - open->first; i++) {
        write_renamed(out, block, open, open->reversed[i], "back.", open->first);
    }
    write_exit(out, "back", id);
    fprintf(out->code, "sr.join.%u:\n", id);
    if (open->type.length > 0) {
        span result = block->instructions[open->last].result;
        span name = {result.start + 1, result.length - 1};
        fprintf(out->code,
                "  %.*s = phi %.*s [ %%forth.%.*s, %%sr.forth.exit.%u ], [ %%back.%.*s, "
                "%%sr.back.exit.%u ]\n",
                SPAN(result), SPAN(open->type), SPAN(name), id, SPAN(name), id);
    }
}

/* A block that has been split is left from its last part, "sr.end.N". */
static void write_phi(ir_writer *out, const block_plan *plans, const char *text) {
    span rest = span_of(text);
    for (span name; ir_next_name(&rest, '%', &name);) {
        for (size_t i = 0; i < out->function->block_count; i++) {
            span label = {name.start + 1, name.length - 1};
            if (plans[i].open_count > 0 &&
                span_equals(out->function->blocks[i].last_label, label)) {
                fprintf(out->code, "%.*s%%sr.end.%zu", (int)(name.start - text), text, i);
                text = rest.start;
            }
        }
    }
    fprintf(out->code, "%s\n", text);
}

static void write_work(ir_writer *out) {
    unsigned name = out->next_name++;
    ir_write(out, "%%sr.work.%u = load i64, i64* @sr_probe_work", name);
    ir_write(out, "%%sr.more.%u = add i64 %%sr.work.%u, 1", name, name);
    ir_write(out, "store i64 %%sr.more.%u, i64* @sr_probe_work", name);
}

static void write_block(ir_writer *out, const block_plan *plans, size_t index) {
    const ir_block *block = &out->function->blocks[index];
    const block_plan *plan = &plans[index];
    const open_expression *open = plan->open;
    if (block->label.length > 0) {
        fprintf(out->code, "%.*s:\n", SPAN(block->label));
    }
    bool can_add = true;
    for (size_t i = 0; i + 1 < block->count; i++) {
        const ir_instruction *each = &block->instructions[i];
        can_add = !span_is(each->opcode, "musttail");
        if (open && open < plan->open + plan->open_count && open->first == i) {
            write_both_orders(out, block, open);
            i = open++->last;
        } else if (span_is(each->opcode, "phi") && !each->control) {
            write_phi(out, plans, each->text);
        } else if (!is_set_at_once(block, i)) {
            write_inner_coverage(out, block, i);
            ir_write_hooked(out, each);
        }
    }
    if (plan->open_count > 0) {
        fprintf(out->code, "  br label %%sr.end.%zu\nsr.end.%zu:\n", index, index);
    }
    out->location = -1;
    if (can_add && out->job->watches && out->function->file->owner == OWNER_AUTHOR) {
        write_coverage(out, block, block->count - 1);
    } else if (can_add && out->job->watches) {
        write_work(out);
    }
    ir_write_hooked(out, &block->instructions[block->count - 1]);
}

static void map_mentions(FILE *map, span text) {
    for (span name; ir_next_name(&text, '@', &name);) {
        if (!span_starts(name, "@llvm.") && !span_starts(name, "@.str")) {
            fprintf(map, "\t%.*s", SPAN(name));
        }
    }
}

static void write_function(ir_writer *out, ir_function *function) {
    out->function = function;
    bool reorders = out->job->watches && function->file->owner == OWNER_AUTHOR;
    if (reorders) {
        ir_join_conditionals(function);
    }
    block_plan *plans = list_allocate(function->block_count + 1, sizeof *plans);
    fprintf(out->map, "S\t%.*s", SPAN(function->name));
    for (size_t i = 0; i < function->block_count; i++) {
        const ir_block *block = &function->blocks[i];
        for (size_t at = 0; at < block->count; at++) {
            map_mentions(out->map, block->instructions[at].body);
        }
        plans[i].open = reorders ? ir_find_open_expressions(out->module, function, block,
                                                            out->job->is_cxx, &plans[i].open_count)
                                 : NULL;
    }
    fputc('\n', out->map);
    fprintf(out->code, "%s\n", function->header);
    for (size_t i = 0; i < function->block_count; i++) {
        write_block(out, plans, i);
    }
    fputs("}\n", out->code);
    for (size_t i = 0; i < function->block_count; i++) {
        for (size_t at = 0; at < plans[i].open_count; at++) {
            free(plans[i].open[at].reversed);
        }
        free(plans[i].open);
    }
    free(plans);
}

static void write_module(ir_writer *out) {
    const ir_module *module = out->module;
    for (size_t i = 0; i < module->line_count; i++) {
        span line = span_of(module->lines[i]);
        if (span_starts(line, "define ")) {
            ir_function function;
            ir_function_read(module, &i, &function);
            write_function(out, &function);
            ir_function_free(&function);
            continue;
        }
        fprintf(out->code, "%s\n", line.start);
        if (span_starts(line, "@llvm.global_ctors")) {
            fputs("S\t@sr_module_game", out->map); /* they run whenever the game does */
            map_mentions(out->map, line);
            fputc('\n', out->map);
        } else if (span_starts(line, "@") && !span_starts(line, "@.str") &&
                   !span_starts(line, "@llvm.") && !strstr(line.start, " = external ")) {
            fputc('S', out->map);
            map_mentions(out->map, line);
            fputc('\n', out->map);
        }
    }
    fflush(out->globals);
    fputs(out->has_floats ? "F\n" : "", out->map);
    fputs(out->has_library_fusing ? "L\n" : "", out->map);
}

/* The result's first line, to be freed. It changes with the source, and with this program. */
static char *heading_for(const instrument_job *job, sr_bytes source) {
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    return word_format("; %016" PRIx64 " %u %d%d %jd\n", XXH3_64bits(source.data, source.size),
                       job->unit, job->watches, job->traces, (intmax_t)program.st_size);
}

static bool file_starts_with(const char *path, const char *heading) {
    char start[128] = "";
    FILE *file = fopen(path, "rb");
    bool same = file && fgets(start, sizeof start, file) && strcmp(start, heading) == 0;
    if (file) {
        fclose(file);
    }
    return same;
}

static bool write_result(const instrument_job *job, owners *files, char *source,
                         const char *heading, sr_error *error) {
    file_draft code;
    file_draft globals;
    file_draft map;
    if (!file_draft_open(&code, NULL) || !file_draft_open(&globals, NULL) ||
        !file_draft_open(&map, NULL)) {
        out_of_memory();
    }
    ir_module module;
    ir_module_read(&module, source, files);
    fputs(heading, code.stream);
    write_module(&(ir_writer){job, &module, .code = code.stream, .globals = globals.stream,
                              .map = map.stream, .next_id = job->unit << SR_PROBE_ID_BITS});
    fprintf(code.stream, "%s%s", globals.text, ir_hook_declarations);
    file_draft_drop(&globals);
    ir_module_free(&module);
    char *map_path = word_format("%s.map", job->result);
    bool ok = file_draft_write(&map, map_path, error);
    free(map_path);
    if (!ok) {
        file_draft_drop(&code);
    }
    return ok && file_draft_write(&code, job->result, error);
}

bool instrument_run(const instrument_job *job, owners *files, sr_error *error) {
    sr_bytes source;
    if (!file_read(job->source, MAX_IR_BYTES, &source, error)) {
        return false;
    }
    char *heading = heading_for(job, source);
    bool ok = file_starts_with(job->result, heading) ||
              write_result(job, files, (char *)source.data, heading, error);
    free(heading);
    file_free(source);
    return ok;
}
