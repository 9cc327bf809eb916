#include "wasm/calls.h"

#include "common/list.h"

/* A function or, after those, a type: what a call through a pointer goes to first. */
typedef struct node {
    uint32_t *callees;
    uint32_t callee_count, next_callee;
    uint32_t order, lowest; /* of Tarjan's search; an order of 0 is one that it has not reached */
    bool is_open;           /* reached, and not yet in a component */
    bool in_cycle;
    uint64_t fixed_bytes; /* of itself and all that it calls */
} node;

typedef struct graph {
    const sr_wasm_module *module;
    const uint32_t *frame_bytes;
    node *nodes;
    uint32_t *type_nodes; /* equal types share one */
    uint32_t *path, *open;
    uint32_t path_size, open_count, reached;
} graph;

static bool same_bytes(sr_bytes a, sr_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static void number_types(graph *self) {
    const sr_wasm_type *types = self->module->types;
    for (uint32_t i = 0; i < self->module->type_count; i++) {
        uint32_t first = 0;
        while (!same_bytes(types[first].params, types[i].params) ||
               !same_bytes(types[first].results, types[i].results)) {
            first++;
        }
        self->type_nodes[i] = self->module->function_count + first;
    }
}

static void add_call(graph *self, uint32_t from, uint32_t to) {
    node *caller = &self->nodes[from];
    LIST_ADD(caller->callees, caller->callee_count) = to;
    caller->in_cycle |= from == to;
}

static void add_calls_of(graph *self, uint32_t function) {
    sr_reader in = sr_reader_over(self->module->functions[function].code);
    sr_wasm_instruction instruction;
    while (in.left > 0 && sr_wasm_get_instruction(&in, &instruction, NULL)) {
        if (instruction.op == SR_WASM_CALL) {
            add_call(self, function, instruction.index);
        } else if (instruction.op == SR_WASM_CALL_INDIRECT) {
            add_call(self, function, self->type_nodes[instruction.index]);
        }
    }
}

static bool add_table(graph *self, sr_error *error) {
    const sr_wasm_module *module = self->module;
    sr_reader in = sr_reader_over(module->sections[SR_WASM_ELEMENTS]);
    for (uint32_t segments = sr_wasm_get_count(&in); segments > 0 && !in.failed; segments--) {
        if (sr_wasm_get_number(&in) != 0) {
            return sr_wasm_malformed(error);
        }
        sr_wasm_get_constant(&in);
        for (uint32_t count = sr_wasm_get_number(&in); count > 0 && !in.failed; count--) {
            uint32_t function = sr_wasm_get_number(&in);
            if (function >= module->function_count) {
                return sr_wasm_malformed(error);
            }
            add_call(self, self->type_nodes[module->functions[function].type], function);
        }
    }
    return sr_reader_done(&in) || sr_wasm_malformed(error);
}

static void reach(graph *self, uint32_t index) {
    node *reached = &self->nodes[index];
    reached->order = reached->lowest = ++self->reached;
    reached->is_open = true;
    self->path[self->path_size++] = self->open[self->open_count++] = index;
}

/* The open nodes from `first` on call each other, and whatever else they call is closed already. */
static void close_component(graph *self, uint32_t first) {
    uint32_t start = self->open_count - 1;
    while (self->open[start] != first) {
        start--;
    }
    bool is_cycle = self->open_count - start > 1 || self->nodes[first].in_cycle;
    uint64_t bytes = 0;
    for (uint32_t i = start; i < self->open_count; i++) {
        const node *member = &self->nodes[self->open[i]];
        for (uint32_t k = 0; k < member->callee_count; k++) {
            uint64_t below = self->nodes[member->callees[k]].fixed_bytes;
            bytes = below > bytes ? below : bytes;
        }
    }
    if (!is_cycle && first < self->module->function_count) {
        bytes += self->frame_bytes[first];
    }
    while (self->open_count > start) {
        node *member = &self->nodes[self->open[--self->open_count]];
        member->is_open = false;
        member->in_cycle = is_cycle;
        member->fixed_bytes = bytes;
    }
}

/* Tarjan's search for strongly connected components, with a stack of its own. */
static void search_from(graph *self, uint32_t root) {
    reach(self, root);
    while (self->path_size > 0) {
        uint32_t index = self->path[self->path_size - 1];
        node *caller = &self->nodes[index];
        if (caller->next_callee == caller->callee_count) {
            self->path_size--;
            if (caller->lowest == caller->order) {
                close_component(self, index);
            }
            continue;
        }
        const node *callee = &self->nodes[caller->callees[caller->next_callee]];
        if (callee->order == 0) {
            reach(self, caller->callees[caller->next_callee]);
            continue;
        }
        if (callee->is_open && callee->lowest < caller->lowest) {
            caller->lowest = callee->lowest;
        }
        caller->next_callee++;
    }
}

bool wasm_calls_find_recursion(const sr_wasm_module *module, const uint32_t *frame_bytes,
                               bool *recursive, uint64_t *fixed_bytes, sr_error *error) {
    size_t count = (size_t)module->function_count + module->type_count + 1;
    graph self = {.module = module,
                  .frame_bytes = frame_bytes,
                  .nodes = list_allocate(count, sizeof *self.nodes),
                  .type_nodes = list_allocate(count, sizeof *self.type_nodes),
                  .path = list_allocate(count, sizeof *self.path),
                  .open = list_allocate(count, sizeof *self.open)};
    number_types(&self);
    for (uint32_t i = 0; i < module->function_count; i++) {
        add_calls_of(&self, i);
    }
    bool ok = add_table(&self, error);
    *fixed_bytes = 0;
    for (uint32_t i = 0; i < module->function_count; i++) {
        if (self.nodes[i].order == 0) {
            search_from(&self, i);
        }
        recursive[i] = self.nodes[i].in_cycle;
        if (self.nodes[i].fixed_bytes > *fixed_bytes) {
            *fixed_bytes = self.nodes[i].fixed_bytes;
        }
    }
    for (size_t i = 0; i < count; i++) {
        free(self.nodes[i].callees);
    }
    free(self.open);
    free(self.path);
    free(self.type_nodes);
    free(self.nodes);
    return ok;
}
