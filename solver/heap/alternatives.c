/* What a fork chooses among. A link that could be any object met makes a list of n nodes cost n * n
 * candidates, so those that the very next steps would reject are not offered. */
#include "machine/run/watch.h"
#include "solver/heap/search_steps.h"

static bool is_fresh(const Input *input, Address value) {
    uint32_t object = layout_object_at(input->layout, value);
    return object != NO_OBJECT && input->position[object] == NO_OBJECT;
}

static void drop_members(Search *search, size_t first, uint32_t set) {
    ValueList *answers = &search->answers;
    Address *values = answers->items;
    size_t kept = first;
    for (size_t i = first; i < answers->count; i++)
        if (!memory_set_has(&search->machine->memory, set, values[i]))
            values[kept++] = values[i];
    answers->count = kept;
}

static bool surely_differs(const Search *search, Address field, Address wanted) {
    const Memory *memory = &search->machine->memory;
    uint32_t at;
    if (!memory_locate(memory, field, 8, false, &at) ||
        read_word(memory->tags + at) != whole_tags(TAG_LINK, 8))
        return false;
    const Value *link = &search->input->values[memory->refs[at]];
    return link->kind == VALUE_CONCRETE && link->bits != wanted;
}

/* What the instruction, which must not need the register `unset`, would load; or a havoc. */
static Value foresee_load(Machine *machine, const Instruction *load, Operand unset) {
    Value pointer = load->a == unset ? havoc() : machine_operand(machine, load->a), value;
    return pointer.kind == VALUE_CONCRETE &&
                   machine_peek(machine, pointer.bits + (uint64_t)load->offset, 8, &value)
               ? value
               : havoc();
}

static bool loads_pointer(const Instruction *instruction) {
    return instruction->opcode == DO_LOAD && instruction->width == 64;
}

/* As in `if (next->previous != node) return false`, where the machine stands on the load. The other
 * side may be loaded too. */
static void drop_wrong_back_links(Search *search, size_t first, uint32_t slot, const Site *site) {
    Machine *machine = search->machine;
    const Instruction *load = machine_frame(machine)->pc;
    if (!loads_pointer(load))
        return;
    const Instruction *second = loads_pointer(load + 1) && load[1].result != load->result ? load + 1
                                                                                          : NULL,
                      *test = (second ? second : load) + 1;
    if (test->opcode != DO_BRANCH_EQ || test->width != 64 ||
        !site_dooms(site + (test - load), false) ||
        (test->a == load->result) == (test->b == load->result))
        return;
    Value pointer = machine_operand(machine, load->a);
    Operand other = test->a == load->result ? test->b : test->a;
    Value wanted = second && second->result == other ? foresee_load(machine, second, load->result)
                                                     : machine_operand(machine, other);
    if (pointer.kind != VALUE_LINK || pointer.bits != slot || wanted.kind != VALUE_CONCRETE)
        return;
    ValueList *answers = &search->answers;
    Address *values = answers->items;
    size_t kept = first;
    for (size_t i = first; i < answers->count; i++)
        if (!surely_differs(search, values[i] + (uint64_t)load->offset, wanted.bits))
            values[kept++] = values[i];
    search->events += (answers->count - first) / 16;
    answers->count = kept;
}

void list_link_values(Search *search, uint32_t slot, const Site *site) {
    ValueList *answers = &search->answers;
    size_t first = answers->count;
    bool breaks_symmetry = uses(search->context, TECHNIQUE_SYMMETRY);
    input_alternatives(search->input, slot, !breaks_symmetry, answers);
    count_of(search->context, TECHNIQUE_SYMMETRY)->gain +=
        breaks_symmetry && answers->count > first && is_fresh(search->input, TOP(*answers));
    if (!site)
        return;
    if (site_dooms(site, false) && search->machine->event.set)
        drop_members(search, first, search->machine->event.set);
    else
        drop_wrong_back_links(search, first, slot, site);
}
