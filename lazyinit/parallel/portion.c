/* A group of shards, at first all, unfolds its subtrees breadth first until it has many, and deals
 * them at random to its two halves. Each half does the same, down to single shards. Small subtrees
 * end while large ones keep branching, so the deal is fair, and a shard unfolds only log N times.
 */
#include "lazyinit/parallel/portion.h"

#include "solver/heap/memo.h"
#include "support/stop.h"

/* More subtrees in a deal make it fairer, but every shard of the group pays for each. */
enum { SUBTREES_PER_DEAL = 512, MAX_NODES = 1 << 22 };

/* The path of its parent and one more choice. Node 0 stands before the root, which is node 1. */
typedef struct {
    Choice choice;
    uint64_t name; /* A hash of the ranks that lead here. */
    uint32_t parent, rank;
    bool is_fork, is_end, is_marked;
} Node;

typedef struct {
    uint32_t node;
    ExplorerMark mark; /* At the node's decision. */
} NodeMark;

typedef STACK(uint32_t) NodeList;

struct Portion {
    Explorer *explorer;
    STACK(Node) nodes;
    NodeList subtrees, trail;
    STACK(NodeMark) marks;
    ChoiceList choices;
};

enum { BEFORE_ROOT, ROOT };

static void mark_node(Portion *portion, uint32_t node) {
    portion->nodes.items[node].is_marked = true;
    PUSH(portion->marks, (NodeMark){node, explorer_mark(portion->explorer)});
}

/* Goes back only as far as the way to the last node and the way to this one differ. */
static bool go_to(Portion *portion, uint32_t target) {
    Node *nodes = portion->nodes.items;
    uint32_t node = target;
    for (portion->trail.count = 0; !nodes[node].is_marked; node = nodes[node].parent)
        PUSH(portion->trail, node);
    while (TOP(portion->marks).node != node)
        nodes[POP(portion->marks).node].is_marked = false;
    explorer_undo(portion->explorer, TOP(portion->marks).mark);
    for (;;) {
        node = POP(portion->trail);
        if (node != ROOT)
            explorer_take(portion->explorer, nodes[node].choice);
        if (node == target)
            return true;
        if (explorer_run(portion->explorer) != STEP_DECISION)
            return false;
        if (nodes[node].is_fork)
            mark_node(portion, node);
    }
}

static uint32_t add_child(Portion *portion, uint32_t parent, uint32_t rank) {
    const Node *above = &portion->nodes.items[parent];
    uint64_t name = above->is_fork ? scramble(above->name + 1, rank) : above->name;
    PUSH(portion->nodes,
         (Node){
             .choice = portion->choices.items[rank], .name = name, .parent = parent, .rank = rank});
    return (uint32_t)portion->nodes.count - 1;
}

/* Appends what the subtree comes to at its next fork, and returns how many of those may go on. */
static size_t unfold(Portion *portion, uint32_t node, NodeList *subtrees) {
    ChoiceList *choices = &portion->choices;
    while (explorer_run(portion->explorer) == STEP_DECISION) {
        choices->count = 0;
        explorer_choices(portion->explorer, choices);
        if (choices->count != 1) {
            portion->nodes.items[node].is_fork = true;
            for (uint32_t rank = 0; rank < choices->count; rank++) {
                uint32_t child = add_child(portion, node, rank);
                PUSH(*subtrees, child);
            }
            return choices->count;
        }
        node = add_child(portion, node, 0);
        explorer_take(portion->explorer, choices->items[0]);
    }
    portion->nodes.items[node].is_end = true;
    PUSH(*subtrees, node);
    return 0;
}

static size_t count_open(const Portion *portion) {
    size_t open = 0;
    FOR_EACH (subtree, portion->subtrees)
        open += !portion->nodes.items[*subtree].is_end;
    return open;
}

static bool needs_more(const Portion *portion, size_t open) {
    return open > 0 && open < SUBTREES_PER_DEAL && portion->nodes.count < MAX_NODES && !stop_reason;
}

static void unfold_enough(Portion *portion) {
    for (size_t open = count_open(portion); needs_more(portion, open);) {
        NodeList next = {0};
        FOR_EACH (subtree, portion->subtrees) {
            if (!portion->nodes.items[*subtree].is_end && !stop_reason && go_to(portion, *subtree))
                open += unfold(portion, *subtree, &next) - 1;
            else
                PUSH(next, *subtree);
        }
        STACK_FREE(portion->subtrees);
        portion->subtrees = next;
    }
}

/* Keeps the subtrees of the lower or the upper half of a group. Returns a hash of all of them. */
static uint64_t deal(Portion *portion, uint32_t lower, uint32_t upper, bool keeps_lower) {
    uint64_t hash = 0, open = count_open(portion), group = lower + upper;
    uint64_t left[2] = {open, portion->subtrees.count - open};
    uint64_t due[2] = {left[0] * lower / group, left[1] * lower / group};
    size_t kept = 0;
    FOR_EACH (subtree, portion->subtrees) {
        const Node *node = &portion->nodes.items[*subtree];
        hash = scramble(hash + group, node->name);
        bool is_lower = hash % left[node->is_end] < due[node->is_end];
        left[node->is_end]--;
        due[node->is_end] -= is_lower;
        hash += is_lower;
        if (is_lower == keeps_lower)
            portion->subtrees.items[kept++] = *subtree;
    }
    portion->subtrees.count = kept;
    return hash;
}

Portion *portion_new(Explorer *explorer, Shard shard, uint64_t *seal) {
    if (!shard.count)
        return NULL;
    Portion *portion = xcalloc(1, sizeof *portion);
    portion->explorer = explorer;
    PUSH(portion->nodes, (Node){0});
    PUSH(portion->nodes, (Node){.parent = BEFORE_ROOT});
    PUSH(portion->subtrees, ROOT);
    mark_node(portion, BEFORE_ROOT);
    for (uint32_t place = shard.index - 1, group = shard.count; group > 1;) {
        uint32_t lower = group / 2, upper = group - lower;
        bool is_lower = place < lower;
        unfold_enough(portion);
        uint64_t hash = deal(portion, lower, upper, is_lower);
        *seal += is_lower ? hash * upper : -(hash * lower);
        place -= is_lower ? 0 : lower;
        group = is_lower ? lower : upper;
    }
    return portion;
}

void portion_free(Portion *portion) {
    if (!portion)
        return;
    explorer_undo(portion->explorer, portion->marks.items[0].mark);
    explorer_release(portion->explorer, portion->marks.items[0].mark);
    STACK_FREE(portion->nodes);
    STACK_FREE(portion->subtrees);
    STACK_FREE(portion->trail);
    STACK_FREE(portion->marks);
    STACK_FREE(portion->choices);
    free(portion);
}

size_t portion_size(const Portion *portion) {
    return portion->subtrees.count;
}

bool portion_enter(Portion *portion, size_t subtree) {
    return go_to(portion, portion->subtrees.items[subtree]);
}

void portion_position(const Portion *portion, size_t subtree, ValueList *position) {
    const Node *nodes = portion->nodes.items;
    ValueList backwards = {0};
    for (uint32_t node = portion->subtrees.items[subtree]; node != ROOT; node = nodes[node].parent)
        if (nodes[nodes[node].parent].is_fork)
            PUSH(backwards, nodes[node].rank);
    while (backwards.count)
        PUSH(*position, POP(backwards));
    STACK_FREE(backwards);
}
