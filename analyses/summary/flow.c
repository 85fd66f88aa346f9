#include "analyses/summary/flow.h"

typedef struct {
    InstructionOrder *sources; /* For each instruction, those that can precede it. */
    uint32_t *rank;            /* Its place in the order. */
} Graph;

bool cannot_summarize(Error *error, Location location, const char *what) {
    error->is_incomplete = true;
    return error_set(error, "%s:%u: cannot summarize %s", location.file ? location.file->path : "?",
                     location.line, what);
}

static bool is_before(Position a, Position b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

uint32_t statement_at(const StatementList *statements, Location location) {
    Position position = {location.line, location.column};
    uint32_t low = 0, high = (uint32_t)statements->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(is_before(position, statements->items[middle].begin) ? &high : &low) = middle;
    }
    while (low && !is_before(position, statements->items[low].end))
        low = statements->items[low].parent;
    return low;
}

uint32_t common_statement(const StatementList *statements, uint32_t a, uint32_t b) {
    while (a != b) {
        uint32_t *later = a > b ? &a : &b;
        *later = statements->items[*later].parent;
    }
    return a;
}

static void order_instructions(Flow *flow, Graph *graph) {
    const Function *function = flow->function;
    uint8_t *tried = xcalloc(function->length, sizeof *tried);
    InstructionOrder path = {0}, finished = {0};
    PUSH(path, 0);
    flow->predecessors[0] = 1;
    while (path.count) {
        uint32_t at = TOP(path), successors[2];
        if (tried[at] == function_successors(function, at, successors)) {
            PUSH(finished, at);
            path.count--;
            continue;
        }
        uint32_t next = successors[tried[at]++];
        if (next >= function->length)
            continue;
        PUSH(graph->sources[next], at);
        if (flow->predecessors[next]++ == 0)
            PUSH(path, next);
    }
    while (finished.count) {
        graph->rank[TOP(finished)] = (uint32_t)flow->order.count;
        PUSH(flow->order, POP(finished));
    }
    STACK_FREE(path);
    STACK_FREE(finished);
    free(tried);
}

/* Code with no place of its own belongs with the code before it. So does the jump that follows a
 * join, which clang places in one of the arms. */
static void place_instructions(Flow *flow, const Graph *graph) {
    FOR_EACH (at, flow->order) {
        Location location = flow->function->locations[*at];
        const Instruction *instruction = &flow->function->code[*at];
        const InstructionOrder *sources = &graph->sources[*at];
        bool has_place = location.line && location.file == flow->function->location.file;
        uint32_t own = has_place ? statement_at(flow->statements, location) : 0;
        bool is_filler = instruction->opcode == DO_JUMP ||
                         (instruction->opcode == DO_CHECK && instruction->a < 0 &&
                          flow->statements->items[own].kind < STATEMENT_BREAK);
        flow->statement_of[*at] = own;
        if (has_place && !is_filler)
            continue;
        bool is_head = false;
        FOR_EACH (source, *sources)
            is_head |= graph->rank[*source] >= graph->rank[*at];
        if (is_head || !sources->count)
            continue;
        if (!has_place || instruction->opcode == DO_JUMP)
            own = flow->statement_of[sources->items[0]];
        FOR_EACH (source, *sources)
            own = common_statement(flow->statements, own, flow->statement_of[*source]);
        flow->statement_of[*at] = own;
    }
}

/* Walks back from the ways back to `head`. Outer loops must have been found before. */
static bool find_loop(Flow *flow, const Graph *graph, uint32_t head, Error *error) {
    InstructionOrder pending = {0};
    FOR_EACH (source, graph->sources[head])
        if (graph->rank[*source] >= graph->rank[head])
            PUSH(pending, *source);
    if (!pending.count)
        return true;
    Loop *loop = arena_new(&flow->arena, 1, sizeof *loop);
    const Loop *outer = flow->loop_of[head];
    *loop = (Loop){.head = head,
                   .statement = flow->statement_of[head],
                   .outer = outer,
                   .depth = outer ? outer->depth + 1 : 1};
    flow->loop_of[head] = loop;
    bool has_one_entry = true;
    while (pending.count && has_one_entry) {
        uint32_t at = POP(pending);
        has_one_entry = graph->rank[at] >= graph->rank[head];
        if (flow->loop_of[at] == loop)
            continue;
        flow->loop_of[at] = loop;
        loop->statement =
            common_statement(flow->statements, loop->statement, flow->statement_of[at]);
        FOR_EACH (source, graph->sources[at])
            PUSH(pending, *source);
    }
    STACK_FREE(pending);
    Location location = flow->function->locations[head];
    if (!has_one_entry)
        return cannot_summarize(error, location, "a loop that a jump enters in its middle");
    return loop->depth <= MAX_LOOP_DEPTH ||
           cannot_summarize(error, location, "loops nested more than 200 deep");
}

bool flow_analyze(Flow *flow, const Function *function, const StatementList *statements,
                  Error *error) {
    *flow = (Flow){.function = function, .statements = statements};
    size_t length = function->length;
    if (length > MAX_SUMMARY_INSTRUCTIONS)
        return cannot_summarize(error, function->location,
                                "a function of over 200000 instructions");
    flow->loop_of = arena_new(&flow->arena, length, sizeof(Loop *));
    flow->statement_of = arena_new(&flow->arena, length, sizeof(uint32_t));
    flow->predecessors = arena_new(&flow->arena, length, sizeof(uint32_t));
    Graph graph = {arena_new(&flow->arena, length, sizeof(InstructionOrder)),
                   arena_new(&flow->arena, length, sizeof(uint32_t))};
    order_instructions(flow, &graph);
    place_instructions(flow, &graph);
    bool ok = true;
    FOR_EACH (at, flow->order)
        ok = ok && find_loop(flow, &graph, *at, error);
    FOR_EACH (at, flow->order) {
        for (const Loop *loop = flow->loop_of[*at]; ok && loop; loop = loop->outer)
            PUSH(flow->loop_of[loop->head]->members, *at);
        STACK_FREE(graph.sources[*at]);
    }
    return ok;
}

void flow_free(Flow *flow) {
    FOR_EACH (at, flow->order)
        if (flow->loop_of[*at])
            STACK_FREE(flow->loop_of[*at]->members);
    STACK_FREE(flow->order);
    arena_free(&flow->arena);
}

bool loop_holds(const Flow *flow, const Loop *loop, uint32_t at) {
    const Loop *inner = at < flow->function->length ? flow->loop_of[at] : NULL;
    while (inner && inner != loop)
        inner = inner->outer;
    return inner != NULL;
}
