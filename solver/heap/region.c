#include "solver/heap/region.h"

#include "solver/heap/effects.h"

enum { UNSEEN = UINT32_MAX };

typedef struct Region {
    bool is_doomed;
    uint32_t join; /* The function's length if the region runs to its end. */
    uint32_t *assigned, assigned_count;
    Effects effects;
} Region;

typedef struct {
    const Program *program;
    const Plan *plan;
    uint32_t end;    /* Stands for having left the function. */
    uint32_t *next;  /* By instruction: the next on one chosen way to the end, or UNSEEN. */
    uint32_t *place; /* By instruction: its place on that way, or UNSEEN. */
    uint32_t *waiting;
    bool *inside;
} Graph;

static unsigned live_successors(const Graph *graph, uint32_t at, uint32_t successors[2]) {
    const Function *function = graph->plan->function;
    if (at == graph->end || always_faults(graph->program, function, &function->code[at]))
        return 0;
    unsigned count = function_successors(function, at, successors), live = 0;
    if (count == 0)
        successors[0] = graph->end;
    if (count < 2)
        return 1;
    for (unsigned side = 0; side < 2; side++)
        if (!site_dooms(&graph->plan->sites[at], side))
            successors[live++] = successors[side];
    return live;
}

/* Picks a shortest way from `start` to the end. Returns false if there is none. */
static bool choose_way(Graph *graph, uint32_t start) {
    uint32_t *from = graph->place, count = 0, successors[2];
    graph->waiting[count++] = start;
    from[start] = start;
    for (uint32_t head = 0; head < count; head++) {
        for (unsigned i = live_successors(graph, graph->waiting[head], successors); i-- > 0;) {
            if (from[successors[i]] == UNSEEN) {
                from[successors[i]] = graph->waiting[head];
                graph->waiting[count++] = successors[i];
            }
        }
    }
    if (from[graph->end] == UNSEEN)
        return false;
    for (uint32_t at = graph->end; at != start; at = from[at])
        graph->next[from[at]] = at;
    memset(graph->place, 0xff, (graph->end + 1) * sizeof *graph->place);
    for (uint32_t at = start, place = 0; at != UNSEEN; at = graph->next[at])
        graph->place[at] = place++;
    return true;
}

/* The join lies on the chosen way: it is the first instruction there that no detour passes by. */
static uint32_t find_join(Graph *graph, uint32_t start, bool to_end) {
    uint32_t furthest = to_end ? graph->place[graph->end] : 0, at = start, successors[2];
    do {
        uint32_t count = 0;
        graph->waiting[count++] = at;
        graph->inside[at] = true;
        while (count) {
            for (unsigned i = live_successors(graph, graph->waiting[--count], successors);
                 i-- > 0;) {
                uint32_t successor = successors[i], place = graph->place[successor];
                if (place != UNSEEN) {
                    furthest = place > furthest ? place : furthest;
                } else if (!graph->inside[successor]) {
                    graph->inside[successor] = true;
                    graph->waiting[count++] = successor;
                }
            }
        }
        at = graph->next[at];
    } while (graph->place[at] < furthest);
    return at;
}

static Region *region_new(Plans *plans, const Plan *plan, uint32_t start, bool to_end) {
    const Function *function = plan->function;
    size_t size = function->length + 1;
    uint32_t *tables = memset(xcalloc(3 * size, sizeof *tables), 0xff, 3 * size * sizeof *tables);
    bool *inside = xcalloc(size + function->register_count, sizeof *inside);
    Graph graph = {plans->program,    plan,  function->length, tables, tables + size,
                   tables + 2 * size, inside};
    Region *region = arena_new(&plans->arena, 1, sizeof *region);
    region->is_doomed = !choose_way(&graph, start);
    if (!region->is_doomed) {
        bool *is_assigned = inside + size;
        region->join = find_join(&graph, start, to_end);
        effects_of_region(plans, function, inside, start, is_assigned, &region->effects);
        region->assigned = arena_new(&plans->arena, function->register_count, sizeof(uint32_t));
        for (uint32_t home = 0; home < function->register_count; home++)
            if (is_assigned[home])
                region->assigned[region->assigned_count++] = home;
    }
    free(tables);
    free(inside);
    return region;
}

/* Sets `address` to 0 if going there would fault, which rejects and so writes nothing that matters.
 */
static bool find_effect(Machine *machine, const Effect *effect, Address *address) {
    Value base = effect->is_constant ? concrete(effect->base)
                                     : machine_operand(machine, (Operand)effect->base);
    *address = 0;
    if (base.kind != VALUE_CONCRETE)
        return effect->is_optional;
    uint32_t at;
    if (effect->is_indirect) {
        const Memory *memory = &machine->memory;
        uint32_t holder = address_object(base.bits + effect->via);
        if (!memory_locate(memory, base.bits + effect->via, 8, false, &at))
            return holder >= memory->objects.count ||
                   !(memory->objects.items[holder].is_havocked ||
                     memory->objects.items[holder].has_open_size);
        if (!machine_read(machine, at, 8, &base) || base.kind != VALUE_CONCRETE)
            return false;
    }
    *address = base.bits + effect->offset;
    return true;
}

static bool havoc_effects(Machine *machine, const Effects *effects) {
    Memory *memory = &machine->memory;
    const Effect *end = effects->items + effects->count;
    Address address;
    for (const Effect *effect = effects->items; effect < end; effect++) {
        uint32_t at;
        if (!find_effect(machine, effect, &address))
            return false;
        if (!effect->size && address_object(address) < memory->objects.count)
            memory_havoc(memory, address_object(address));
        else if (effect->size && memory_locate(memory, address, effect->size, true, &at))
            memory_fill(memory, at, effect->size, 0, TAG_HAVOC);
    }
    /* A pointer that was followed above must not be among the things written. */
    for (const Effect *effect = effects->items; effect < end; effect++)
        if (effect->is_indirect && !find_effect(machine, effect, &address))
            return false;
    return true;
}

Skip region_skip(Plans *plans, Plan *plan, Machine *machine, bool to_end) {
    Frame *frame = machine_frame(machine);
    const Function *function = plan->function;
    Site *site = plan_site(plan, frame->pc);
    if (!site->regions[to_end])
        site->regions[to_end] =
            region_new(plans, plan, (uint32_t)(frame->pc - function->code), to_end);
    const Region *region = site->regions[to_end];
    if (region->is_doomed)
        return SKIP_DOOMED;
    bool leaves = region->join == function->length;
    if (region->effects.is_wild || (leaves && machine->state.depth == 1) ||
        !havoc_effects(machine, &region->effects))
        return SKIP_LOST;
    if (leaves) {
        machine_return_havocked(machine);
        return SKIP_DONE;
    }
    for (uint32_t i = 0; i < region->assigned_count; i++)
        machine_registers(machine)[region->assigned[i]] = havoc();
    frame->pc = function->code + region->join;
    return SKIP_DONE;
}
