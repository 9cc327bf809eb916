#include "wasm/values.h"

#include "common/list.h"

/* Stands for any value whose bits are settled already, and for one in code that cannot be reached.
 */
#define SETTLED 0u
#define NOT_FLOAT UINT32_MAX

/* Bounds the memory that following one function takes: 16 bytes each. */
#define MAX_VALUES (1u << 24)

/* The result of an instruction, or either of two values where two ways through the code meet. */
typedef struct value {
    uint32_t either, or_else;
    uint32_t made_at; /* 1 more than its instruction's place in the code, or 0 */
    bool seen;
} value;

typedef struct label {
    uint32_t op;
    bool has_result;
    uint32_t stack_base;
    uint32_t result;
    uint32_t *at_target;  /* the float locals after the block, or at the top of the loop */
    uint32_t *if_skipped; /* the same where an `if` is false, until its `else` */
} label;

typedef struct follower {
    const sr_wasm_module *module;
    uint32_t local_count, float_count;
    uint32_t *slots;  /* for each local, its place in `floats` or NOT_FLOAT */
    uint32_t *floats; /* what each float local holds here */
    value *values;
    uint32_t *stack;
    label *labels;
    uint32_t value_count, stack_size, label_count;
    uint32_t most_operands;
} follower;

sr_wasm_value_type wasm_arithmetic_type(uint32_t op) {
    if ((op >= SR_WASM_F32_ABS && op <= SR_WASM_F32_COPYSIGN) || op == SR_WASM_F32_DEMOTE) {
        return SR_WASM_F32;
    }
    if ((op >= SR_WASM_F64_ABS && op <= SR_WASM_F64_COPYSIGN) || op == SR_WASM_F64_PROMOTE) {
        return SR_WASM_F64;
    }
    return SR_WASM_NOTHING;
}

static uint32_t add_value(follower *self, value added) {
    LIST_ADD(self->values, self->value_count) = added;
    return self->value_count - 1;
}

static uint32_t merge(follower *self, uint32_t known, uint32_t other) {
    if (other == SETTLED || other == known) {
        return known;
    }
    if (known == SETTLED) {
        return other;
    }
    return add_value(self, (value){.either = known, .or_else = other});
}

static label *innermost(follower *self) {
    return &self->labels[self->label_count - 1];
}

/* Each instruction pushes one value at most, so the stack has room. */
static void push(follower *self, uint32_t pushed) {
    self->stack[self->stack_size++] = pushed;
    if (self->stack_size > self->most_operands) {
        self->most_operands = self->stack_size;
    }
}

static uint32_t top(follower *self) {
    return self->stack_size > innermost(self)->stack_base ? self->stack[self->stack_size - 1]
                                                          : SETTLED;
}

static uint32_t pop(follower *self) {
    uint32_t popped = top(self);
    self->stack_size -= self->stack_size > innermost(self)->stack_base;
    return popped;
}

static void expose(follower *self, uint32_t exposed) {
    self->values[exposed].seen = true;
}

static uint32_t *new_floats(const follower *self) {
    return list_allocate((size_t)self->float_count + 1, sizeof(uint32_t));
}

static void open_label(follower *self, uint32_t op, bool has_result) {
    label *opened = &self->labels[self->label_count++];
    *opened =
        (label){op, has_result, self->stack_size, SETTLED, new_floats(self), new_floats(self)};
    for (uint32_t i = 0; i < self->float_count; i++) {
        if (op == SR_WASM_IF) {
            opened->if_skipped[i] = self->floats[i];
        } else if (op == SR_WASM_LOOP) {
            /* What the branches back to here bring is added as they are met. */
            opened->at_target[i] = self->floats[i] =
                add_value(self, (value){.either = self->floats[i]});
        }
    }
}

static void branch(follower *self, label *target) {
    for (uint32_t i = 0; i < self->float_count; i++) {
        uint32_t known = target->at_target[i];
        if (target->op != SR_WASM_LOOP) {
            target->at_target[i] = merge(self, known, self->floats[i]);
        } else if (self->floats[i] != known) {
            uint32_t merged = merge(self, self->values[known].or_else, self->floats[i]);
            self->values[known].or_else = merged;
        }
    }
    if (target->has_result && target->op != SR_WASM_LOOP) {
        target->result = merge(self, target->result, top(self));
    }
}

static bool branch_to(follower *self, uint32_t depth) {
    if (depth >= self->label_count) {
        return false;
    }
    branch(self, &self->labels[self->label_count - 1 - depth]);
    return true;
}

static void leave_for_good(follower *self) {
    memset(self->floats, 0, self->float_count * sizeof *self->floats);
    self->stack_size = innermost(self)->stack_base;
}

static void begin_else(follower *self) {
    label *block = innermost(self);
    branch(self, block);
    leave_for_good(self);
    uint32_t *unreachable = self->floats;
    self->floats = block->if_skipped;
    block->if_skipped = unreachable;
}

static void close_label(follower *self) {
    label *block = innermost(self);
    if (block->op == SR_WASM_LOOP) {
        block->result = top(self);
    } else {
        branch(self, block);
        for (uint32_t i = 0; i < self->float_count; i++) {
            self->floats[i] = merge(self, block->at_target[i], block->if_skipped[i]);
        }
    }
    self->stack_size = block->stack_base;
    if (block->has_result) {
        push(self, block->result);
    }
    if (--self->label_count == 0 && block->has_result) {
        expose(self, block->result);
    }
    free(block->at_target);
    free(block->if_skipped);
}

static bool follow_table(follower *self, const sr_wasm_instruction *table) {
    sr_reader labels = sr_reader_over(table->labels);
    bool ok = true;
    while (ok && labels.left > 0 && self->value_count < MAX_VALUES) {
        ok = branch_to(self, sr_wasm_get_number(&labels));
    }
    leave_for_good(self);
    return ok;
}

static bool follow_call(follower *self, const sr_wasm_instruction *call) {
    const sr_wasm_module *module = self->module;
    bool is_direct = call->op == SR_WASM_CALL;
    if (call->index >= (is_direct ? module->function_count : module->type_count)) {
        return false;
    }
    const sr_wasm_type *type =
        &module->types[is_direct ? module->functions[call->index].type : call->index];
    for (size_t i = 0; i < type->params.size; i++) {
        expose(self, pop(self));
    }
    if (type->results.size > 0) {
        push(self, SETTLED);
    }
    return true;
}

static bool follow_local(follower *self, const sr_wasm_instruction *instruction, uint32_t operand) {
    if (instruction->index >= self->local_count) {
        return false;
    }
    uint32_t slot = self->slots[instruction->index];
    if (slot != NOT_FLOAT && instruction->op != SR_WASM_LOCAL_GET) {
        self->floats[slot] = operand;
    }
    if (instruction->pushes) {
        push(self, slot == NOT_FLOAT ? SETTLED : self->floats[slot]);
    }
    return true;
}

static bool shows_last_operand(uint32_t op) {
    return op == SR_WASM_F32_STORE || op == SR_WASM_F64_STORE || op == SR_WASM_I32_REINTERPRET ||
           op == SR_WASM_I64_REINTERPRET || op == SR_WASM_F32_COPYSIGN ||
           op == SR_WASM_F64_COPYSIGN || op == SR_WASM_GLOBAL_SET;
}

static bool follow(follower *self, const sr_wasm_instruction *instruction, uint32_t place) {
    uint32_t op = instruction->op;
    uint32_t operands[3] = {0}; /* from the last to the first */
    for (int i = 0; i < instruction->pops; i++) {
        operands[i] = pop(self);
    }
    bool ok = true;
    switch (op) {
    case SR_WASM_BLOCK:
    case SR_WASM_LOOP:
    case SR_WASM_IF:
        open_label(self, op, instruction->index != SR_WASM_NOTHING);
        return true;
    case SR_WASM_ELSE:
        begin_else(self);
        return true;
    case SR_WASM_END:
        close_label(self);
        return true;
    case SR_WASM_BR_IF:
        return branch_to(self, instruction->index);
    case SR_WASM_BR:
    case SR_WASM_RETURN:
        ok = branch_to(self, op == SR_WASM_BR ? instruction->index : self->label_count - 1);
        leave_for_good(self);
        return ok;
    case SR_WASM_UNREACHABLE:
        leave_for_good(self);
        return true;
    case SR_WASM_BR_TABLE:
        return follow_table(self, instruction);
    case SR_WASM_CALL:
    case SR_WASM_CALL_INDIRECT:
        return follow_call(self, instruction);
    case SR_WASM_LOCAL_GET:
    case SR_WASM_LOCAL_SET:
    case SR_WASM_LOCAL_TEE:
        return follow_local(self, instruction, operands[0]);
    case SR_WASM_SELECT:
        push(self, merge(self, operands[1], operands[2]));
        return true;
    default:
        break;
    }
    if (shows_last_operand(op)) {
        expose(self, operands[0]);
    }
    if (instruction->pushes) {
        bool is_arithmetic = wasm_arithmetic_type(op) != SR_WASM_NOTHING;
        push(self, is_arithmetic ? add_value(self, (value){.made_at = place + 1}) : SETTLED);
    }
    return true;
}

static void add_local(follower *self, uint8_t type) {
    bool is_float = type == SR_WASM_F32 || type == SR_WASM_F64;
    self->slots[self->local_count++] = is_float ? self->float_count++ : NOT_FLOAT;
}

static void number_locals(follower *self, const sr_wasm_function *function) {
    self->slots = list_allocate((size_t)function->local_count + 1, sizeof *self->slots);
    sr_bytes params = self->module->types[function->type].params;
    for (size_t i = 0; i < params.size; i++) {
        add_local(self, params.data[i]);
    }
    sr_reader in = sr_reader_over(function->locals);
    for (uint32_t groups = sr_wasm_get_number(&in); groups > 0; groups--) {
        uint32_t count = sr_wasm_get_number(&in);
        for (uint8_t type = sr_get_u8(&in); count > 0; count--) {
            add_local(self, type);
        }
    }
    self->floats = new_floats(self);
}

/* Whatever a seen value may be is seen too. */
static void spread(follower *self, bool *seen) {
    uint32_t *waiting = list_allocate(self->value_count, sizeof *waiting);
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->value_count; i++) {
        if (self->values[i].seen) {
            waiting[count++] = i;
        }
    }
    while (count > 0) {
        const value *next = &self->values[waiting[--count]];
        if (next->made_at) {
            seen[next->made_at - 1] = true;
        }
        const uint32_t sources[] = {next->either, next->or_else};
        for (int i = 0; i < 2; i++) {
            if (!self->values[sources[i]].seen) {
                expose(self, sources[i]);
                waiting[count++] = sources[i];
            }
        }
    }
    free(waiting);
}

static bool follow_code(follower *self, sr_bytes code, sr_error *error) {
    sr_reader in = sr_reader_over(code);
    while (self->label_count > 0) {
        uint32_t place = (uint32_t)(code.size - in.left);
        sr_wasm_instruction instruction;
        if (!sr_wasm_get_instruction(&in, &instruction, error)) {
            return false;
        }
        if (!follow(self, &instruction, place)) {
            return sr_wasm_malformed(error);
        }
        if (self->value_count + (uint64_t)self->label_count * self->float_count >= MAX_VALUES) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "a function of the game has too many branches and floats; split it");
        }
    }
    return in.left == 0 || sr_wasm_malformed(error);
}

bool wasm_values_follow(const sr_wasm_module *module, const sr_wasm_function *function,
                        wasm_values *values, sr_error *error) {
    size_t room = function->code.size + 1;
    follower self = {.module = module,
                     .stack = list_allocate(room, sizeof *self.stack),
                     .labels = list_allocate(room, sizeof *self.labels)};
    add_value(&self, (value){0}); /* SETTLED */
    number_locals(&self, function);
    open_label(&self, SR_WASM_BLOCK, module->types[function->type].results.size > 0);
    bool ok = follow_code(&self, function->code, error);
    *values = (wasm_values){list_allocate(room, sizeof(bool)), self.most_operands};
    spread(&self, values->seen);

    for (uint32_t i = 0; i < self.label_count; i++) {
        free(self.labels[i].at_target);
        free(self.labels[i].if_skipped);
    }
    free(self.labels);
    free(self.stack);
    free(self.values);
    free(self.floats);
    free(self.slots);
    return ok;
}
