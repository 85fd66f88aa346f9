/* A default domain takes in what the invariant tests a field for, however it does so. */
// clang-format off
// RUN: check %s --scope 2 --entry marker_in_helper --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry marker_on_own_stack --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry marker_only_where_tested
// RUN: check %s --scope 2 --entry marker_below_limit --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry sentinel_behind_pointer --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry sentinel_of_other_type --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry head_cast_to_node --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry low_tag --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry low_tag_is_listed
// OUTPUT: marked.next in (marked | null) + (0 | 1) (inferred
// RUN: check %s --scope 2 --entry tag_through_union --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry alignment_is_no_tag
// RUN: check %s --scope 2 --entry number_in_pointer
// STATUS: 3
// OUTPUT: say which count in a .fin file
// RUN: check %s --scope 2 --entry error_code
// STATUS: 3
// RUN: check %s --scope 2 --entry enum_zero --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry enum_in_bits --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry enum_in_range --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry enum_stays_small
// RUN: check %s --scope 2 --entry null_root --json
// STATUS: 1
// JSON: failures[0].kind = null-dereference
// RUN: check %s --scope 2 --entry rejected_null_root
// OUTPUT: strict is never null
// OUTPUT: global calls starts with its initial value
// RUN: check %s --scope 2 --entry marker_in_a_field --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry marker_in_a_result --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry sentinel_from_constructor --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry results_stay_apart
// RUN: check %s --scope 2 --entry high_tag --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 2 --entry wide_tag
// STATUS: 3
// clang-format on
#include <assert.h>
#include <lazyheap.h>

struct item {
    int key;
};

#define GONE ((void *)-1)

static bool is_gone(const void *entry) {
    return entry == GONE;
}

struct table {
    struct item *slots[2], *spare, *small;
};

bool repOK_table(const struct table *table) {
    for (int i = 0; i < 2; i++)
        if (table->slots[i] && !is_gone(table->slots[i]) && table->slots[i]->key < 0)
            return false;
    return (uintptr_t)table->small < 3 || table->small->key > 0;
}

void marker_in_helper(struct table *table) {
    assert(table->slots[1] != GONE);
}

void marker_only_where_tested(struct table *table) {
    assert(table->spare != GONE);
}

void marker_below_limit(struct table *table) {
    assert((uintptr_t)table->small != 2);
}

struct fork {
    struct fork *left, *right;
};

bool repOK_fork(struct fork *root) {
    struct fork *waiting[8] = {root};
    lh_set seen = {0};
    for (int count = 1; count;) {
        struct fork *at = waiting[--count];
        switch ((uintptr_t)at) {
        case 0:
        case 2:
            continue;
        }
        if (!lh_set_add(&seen, at))
            return false;
        waiting[count++] = at->left;
        waiting[count++] = at->right;
    }
    return true;
}

void marker_on_own_stack(struct fork *root) {
    assert((uintptr_t)root <= 2 || (uintptr_t)root->right != 2);
}

struct ends {
    struct item *first, *last;
};

static struct {
    int unused;
    struct item nothing;
} constants;
static struct item *const no_item = &constants.nothing, *changeable = &constants.nothing;

static struct item *deleted(void) {
    static char mark;
    return (struct item *)&mark;
}

bool repOK_ends(const struct ends *ends) {
    return (!ends->first || ends->first == changeable) && (!ends->last || ends->last == deleted());
}

void sentinel_behind_pointer(struct ends *ends) {
    assert(ends->first != no_item);
}

void sentinel_of_other_type(struct ends *ends) {
    assert(!ends->last);
}

struct ring {
    long size;
    struct bead {
        struct bead *next;
    } * first;
};

bool repOK_ring(const struct ring *ring) {
    return !ring->first || ring->first == (struct bead *)&ring->first;
}

void head_cast_to_node(struct ring *ring) {
    assert(!ring->first);
}

struct marked {
    struct marked *next;
};

#define UNMARKED(link) ((struct marked *)((uintptr_t)(link) & ~(uintptr_t)1))

bool repOK_marked(const struct marked *first) {
    return !first || !UNMARKED(first->next) || !UNMARKED(UNMARKED(first->next)->next);
}

void low_tag(struct marked *first) {
    assert(!first || first->next == UNMARKED(first->next));
}

void low_tag_is_listed(struct marked *first) {
    assert(!first || ((uintptr_t)first->next & 6) == 0);
}

struct box {
    struct item *coloured, *aligned, *value, *result;
};

static struct item *without_colour(struct item *item) {
    union {
        struct item *pointer;
        uintptr_t bits;
    } both = {item};
    both.bits &= ~(uintptr_t)3;
    return both.pointer;
}

bool repOK_box(const struct box *box) {
    return without_colour(box->coloured)->key > 0 && (uintptr_t)box->aligned % 4 == 0 &&
           ((uintptr_t)box->value & 1 || !box->value) &&
           ((uintptr_t)box->result > (uintptr_t)-4096 || !box->result);
}

void tag_through_union(struct box *box) {
    assert((uintptr_t)box->coloured % 4 != 3);
}

void alignment_is_no_tag(struct box *box) {
    assert((uintptr_t)box->aligned % 4 == 0);
}

void number_in_pointer(struct box *box) {
    assert((uintptr_t)box->value != 2001);
}

void error_code(struct box *box) {
    assert((intptr_t)box->result != -22);
}

struct door {
    enum state { OPEN = 1, SHUT } state;
    unsigned locked : 1;
    enum side { LEFT = 1, RIGHT } side : 2;
    enum level { LOW = 1, HIGH = 3 } level;
};

static bool is_unused(int state) {
    return !state;
}

bool repOK_door(const struct door *door) {
    return (is_unused(door->state) || door->state == SHUT) && (door->side || door->locked) &&
           door->level <= HIGH;
}

void enum_zero(struct door *door) {
    assert(door->state == SHUT);
}

void enum_in_bits(struct door *door) {
    assert(door->side == LEFT || door->side == RIGHT);
}

void enum_in_range(struct door *door) {
    assert(door->level == LOW || door->level == HIGH || !door->level);
}

void enum_stays_small(struct door *door) {
    assert(door->side <= RIGHT);
}

struct optional {
    int size;
};

bool repOK_optional(const struct optional *optional) {
    return optional ? optional->size >= 0 : true;
}

int null_root(struct optional *optional) {
    return optional->size;
}

struct strict {
    int size;
};

bool repOK_strict(const struct strict *strict) {
    return strict && strict->size >= 0;
}

static int calls;

int rejected_null_root(struct strict *strict) {
    calls++;
    return strict->size;
}

struct holder {
    struct item *value, *gone, *returned, *late, *beside;
};
struct large_result {
    long padding[2];
    struct item *item;
};
struct small_result {
    struct item *item;
    long status;
};

static struct item last_item, *last;

__attribute__((constructor)) static void start(void) {
    last = &last_item;
}

static struct large_result large(const struct holder *holder) {
    return (struct large_result){.item = holder->returned};
}

static struct small_result small(const struct holder *holder) {
    struct small_result result = {holder->beside, 7};
    return result;
}

bool repOK_holder(const struct holder *holder) {
    return holder->gone == GONE && (!holder->value || holder->value == holder->gone) &&
           (!holder->returned || large(holder).item == GONE) &&
           (!holder->late || holder->late == last) && small(holder).status == 7;
}

void marker_in_a_field(struct holder *holder) {
    assert(!holder->value);
}

void marker_in_a_result(struct holder *holder) {
    assert(!holder->returned);
}

void sentinel_from_constructor(struct holder *holder) {
    assert(!holder->late);
}

void results_stay_apart(struct holder *holder) {
    assert((uintptr_t)holder->beside != 7);
}

struct counted {
    struct item *item;
};

bool repOK_counted(const struct counted *counted) {
    return ((struct item *)((uintptr_t)counted->item << 16 >> 16))->key > 0;
}

void high_tag(struct counted *counted) {
    assert((uintptr_t)counted->item >> 48 == 0);
}

void wide_tag(struct counted *counted) {
    assert((uintptr_t)counted->item >> 48 != 1234);
}
