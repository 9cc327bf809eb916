/* Unoptimised code evaluates an expression as a tree: each operand's instructions, then the one
 * that takes them. The trees are joined bottom up, each with a list of its instructions, and where
 * the order is open the operands' lists are joined last to first. */
#include "check/ir/order.h"

#include "common/list.h"

#include <string.h>

#define NONE SIZE_MAX
#define LOOK_BACK 400 /* instructions; no expression is longer */

typedef struct tree {
    size_t parent;      /* itself for a root, of which alone the rest is kept */
    size_t next;        /* the instruction after this one in the reversed order */
    size_t first, head; /* its first instruction as written, and as reversed */
    size_t size;
    bool calls, reads;
    int open_at; /* a location, or -1 */
} tree;

typedef struct forest {
    const ir_module *module;
    const ir_function *function;
    const ir_block *block;
    bool is_cxx;
    tree *trees;
    size_t *roots; /* of the branches that are being joined */
} forest;

/* Structs and references pass from one part of an expression to the next through these. */
static bool is_temporary(span name) {
    return span_starts(name, "%agg.tmp") || span_starts(name, "%ref.tmp") ||
           span_starts(name, "%coerce") || span_starts(name, "%.compoundliteral");
}

/* The root of the tree that gives `name` to the instruction `user`, or NONE. */
static size_t find_source(const forest *all, size_t user, span name) {
    for (size_t i = user; i-- > 0 && user - i < LOOK_BACK;) {
        const ir_instruction *each = &all->block->instructions[i];
        if (span_is_in(each->opcode, " alloca phi ") && !each->control) {
            break;
        }
        if (span_equals(each->result, name) ||
            (is_temporary(name) && ir_mentions(each->body, name))) {
            while (all->trees[i].parent != i) {
                i = all->trees[i].parent;
            }
            return i;
        }
    }
    return NONE;
}

/* In C++ braces and overloaded operators are calls too, and those have an order. */
static bool is_written_with_parentheses(const forest *all, const ir_instruction *call) {
    const char *line =
        owned_file_line(all->function->file, ir_node_number(all->module, call->location, "line"));
    int column = ir_node_number(all->module, call->location, "column");
    if (column < 1 || (size_t)column > strcspn(line, "\n")) {
        return false;
    }
    const char *name = line + column - 1;
    return !strchr("<>=([", *name) && name[strcspn(name, "({[=;,+-*/|&\n")] == '(';
}

static bool leaves_order_open(const forest *all, const ir_instruction *user, const size_t *roots) {
    if (span_is(user->opcode, "call")) {
        return !all->is_cxx || span_starts(user->callee, "llvm.fmuladd") ||
               is_written_with_parentheses(all, user);
    }
    if (span_is_in(user->opcode, " store getelementptr shl lshr ashr ")) {
        return !all->is_cxx;
    }
    /* A compound assignment takes its right side first, and in C++ it must. */
    bool is_compound = all->trees[roots[0]].first > all->trees[roots[1]].first;
    return !(all->is_cxx && is_compound) &&
           span_is_in(user->opcode,
                      " add sub mul sdiv udiv srem urem and or xor fadd fsub fmul fdiv icmp fcmp ");
}

/* One operand must call something, and another be able to notice. */
static bool can_tell_order(const forest *all, const size_t *roots, size_t count) {
    size_t callers = 0;
    size_t sensitive = 0;
    for (size_t i = 0; i < count; i++) {
        callers += all->trees[roots[i]].calls;
        sensitive += all->trees[roots[i]].calls || all->trees[roots[i]].reads;
    }
    return callers > 0 && sensitive > 1;
}

static size_t find_branches(const forest *all, size_t user, size_t *roots) {
    size_t count = 0;
    /* A conditional's branches and labels take in all that it has so far, which keeps its order. */
    size_t control = all->block->instructions[user].control;
    for (size_t i = control - 1; control && i < user; i++) {
        roots[count] = i;
        count += all->trees[i].parent == i;
    }
    span rest = all->block->instructions[user].body;
    for (span name; ir_next_name(&rest, '%', &name);) {
        roots[count] = find_source(all, user, name);
        bool is_new = roots[count] != NONE;
        for (size_t i = 0; i < count; i++) {
            is_new &= roots[i] != roots[count];
        }
        count += is_new;
    }
    return count;
}

static void sort_branches(const forest *all, size_t *roots, size_t count, bool backwards) {
    for (size_t i = 1; i < count; i++) {
        for (size_t at = i;
             at > 0 && (all->trees[roots[at]].first < all->trees[roots[at - 1]].first) != backwards;
             at--) {
            size_t moved = roots[at];
            roots[at] = roots[at - 1];
            roots[at - 1] = moved;
        }
    }
}

/* The object of a method is evaluated before the arguments. */
static bool starts_with_object(const forest *all, size_t user) {
    const ir_instruction *call = &all->block->instructions[user];
    span first = call->operands[0];
    return all->is_cxx && span_is(call->opcode, "call") && !span_starts(call->callee, "_ZL") &&
           memmem(first.start, (size_t)first.length, "dereferenceable",
                  strlen("dereferenceable")) &&
           find_source(all, user, ir_value_of(first)) != NONE;
}

static void join(const forest *all, size_t user) {
    const ir_instruction *made = &all->block->instructions[user];
    size_t *roots = all->roots;
    size_t count = find_branches(all, user, roots);
    size_t kept = count > 0 && starts_with_object(all, user);
    bool is_open =
        can_tell_order(all, roots + kept, count - kept) && leaves_order_open(all, made, roots);
    sort_branches(all, roots, count, false);
    sort_branches(all, roots + kept, count - kept, is_open);
    tree joined = {
        .parent = user,
        .next = NONE,
        .first = user,
        .head = count > 0 ? all->trees[roots[0]].head : user,
        .size = 1,
        .calls = span_is(made->opcode, "call") && !span_starts(made->callee, "llvm."),
        .reads = span_is(made->opcode, "load") &&
                 !ir_function_has_local(all->function, made->operands[1]),
        .open_at = is_open ? made->location : -1,
    };
    for (size_t i = 0; i < count; i++) {
        tree *branch = &all->trees[roots[i]];
        branch->parent = user;
        branch->next = i + 1 < count ? all->trees[roots[i + 1]].head : user;
        joined.first = branch->first < joined.first ? branch->first : joined.first;
        joined.size += branch->size;
        joined.calls |= branch->calls;
        joined.reads |= branch->reads;
        joined.open_at = branch->open_at >= 0 ? branch->open_at : joined.open_at;
    }
    all->trees[user] = joined;
}

static bool is_used_outside(const forest *all, size_t first, size_t last, span name) {
    const ir_function *function = all->function;
    for (const ir_block *block = all->block;
         name.length > 0 && block < function->blocks + function->block_count; block++) {
        for (size_t i = 0; i < block->count; i++) {
            const ir_instruction *each = &block->instructions[i];
            bool is_inside = block == all->block && i >= first && i <= last;
            if (!is_inside &&
                memmem(each->body.start, (size_t)each->body.length, name.start,
                       (size_t)name.length) &&
                ir_mentions(each->body, name)) {
                return true;
            }
        }
    }
    return false;
}

/* Empty where it is not simply a number's. */
static span result_type(const ir_instruction *made) {
    span type = ir_type_of(made->operands[0]);
    if (span_is_in(made->opcode, " icmp fcmp ")) {
        type = span_starts(type, "<") ? (span){0} : span_of("i1");
    } else if (span_is_in(made->opcode,
                          " trunc zext sext fptosi fptoui sitofp uitofp fpext fptrunc ")) {
        type = ir_value_of(made->body);
    } else if (span_is(made->opcode, "call") && made->callee.length > 0) {
        type =
            ir_value_of((span){made->body.start, (int)(made->callee.start - 2 - made->body.start)});
    } else if (!span_is_in(made->opcode,
                           " phi load add sub mul sdiv udiv srem urem and or xor shl lshr"
                           " ashr fadd fsub fmul fdiv ")) {
        type = (span){0};
    }
    return ir_integer_bits(type) > 0 || span_is_in(type, " float double ") ? type : (span){0};
}

static bool describe(const forest *all, size_t root, open_expression *found) {
    const tree *whole = &all->trees[root];
    const ir_instruction *instructions = all->block->instructions;
    *found = (open_expression){.first = whole->first, .last = root, .location = whole->open_at};
    if (whole->parent != root || whole->open_at < 0 || whole->size != root - whole->first + 1) {
        return false;
    }
    for (size_t i = whole->first; i < root; i++) {
        if (!span_is(instructions[i].opcode, "label") &&
            is_used_outside(all, whole->first, root, instructions[i].result)) {
            return false;
        }
    }
    if (!span_is(instructions[root].opcode, "label") &&
        is_used_outside(all, whole->first, root, instructions[root].result)) {
        found->type = result_type(&instructions[root]);
        if (found->type.length == 0) {
            return false;
        }
    }
    size_t count = 0;
    for (size_t at = whole->head; at != NONE; at = all->trees[at].next) {
        LIST_ADD(found->reversed, count) = at;
    }
    return true;
}

open_expression *ir_find_open_expressions(const ir_module *module, const ir_function *function,
                                          const ir_block *block, bool is_cxx, size_t *count) {
    forest all = {module,
                  function,
                  block,
                  is_cxx,
                  list_allocate(block->count + 1, sizeof(tree)),
                  list_allocate(block->count + 1, sizeof(size_t))};
    open_expression *found = NULL;
    *count = 0;
    for (size_t i = 0; i + 1 < block->count; i++) {
        join(&all, i);
    }
    for (size_t i = 0; i + 1 < block->count; i++) {
        open_expression each;
        if (describe(&all, i, &each)) {
            LIST_ADD(found, *count) = each;
        }
    }
    free(all.roots);
    free(all.trees);
    return found;
}
