#include "solver/heap/node_loads.h"

Symbolic new_node(SymbolicWalk *walk, NodeLoads *loads) {
    Term node = walk_anything(walk, 64);
    PUSH(*loads, (NodeLoad){.variable = node, .width = 64});
    return (Symbolic){.term = node, .base = node};
}

Term node_load(SymbolicWalk *walk, NodeLoads *loads, Term node, int64_t offset, unsigned width) {
    FOR_EACH (load, *loads)
        if (load->node == node && load->offset == offset && load->width == width)
            return load->variable;
    PUSH(*loads, (NodeLoad){node, walk_anything(walk, width), offset, width});
    return TOP(*loads).variable;
}

const NodeLoad *load_that_gave(const NodeLoads *loads, Term term) {
    FOR_EACH (load, *loads)
        if (load->variable == term)
            return load;
    return NULL;
}

bool leads_into_input(const NodeLoads *loads, Symbolic pointer) {
    return !pointer.index && load_that_gave(loads, pointer.base);
}

WalkStep step_node_load(SymbolicWalk *walk, NodeLoads *loads, WalkedPath *path,
                        const Instruction *load) {
    Symbolic pointer = walk_operand(walk, path, load->a);
    if (!leads_into_input(loads, pointer))
        return STEP_USUAL;
    Term value = node_load(walk, loads, pointer.base, pointer.offset + load->offset, load->width);
    walk_set_result(path, load, (Symbolic){.term = value, .base = load->width == 64 ? value : 0});
    return STEP_TAKEN;
}

/* A wide number that has a floor is far below its top bit, so its sign does not matter. */
bool floor_to_try(NodeLoad load, unsigned turn, Floor *floor) {
    floor->offset = load.offset;
    floor->width = load.width;
    floor->is_signed = turn < 2;
    floor->least = !(turn & 1);
    return turn < (load.width < 32 ? 3U : 2U);
}
