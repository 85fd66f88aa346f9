#include "machine/input/part.h"

#include "support/fingerprint.h"

PartPlace part_place(InputPart *part, const Input *input) {
    Outline *outline = &part->outline;
    outline_begin(outline, input);
    OutlineStep step = OUTLINE_OBJECT;
    for (uint32_t index = part->index, group = part->count, halving = 0; group > 1; halving++) {
        while (step == OUTLINE_OBJECT && outline->turns < part->turns[halving])
            step = outline_next(outline, input);
        if (step == OUTLINE_OPEN)
            return PART_OPEN;
        uint32_t lower = group / 2;
        bool is_lower = scramble(outline->hash, halving) % group < lower;
        if (is_lower != (index < lower))
            return PART_OUTSIDE;
        index -= is_lower ? 0 : lower;
        group = is_lower ? lower : group - lower;
    }
    return PART_INSIDE;
}

uint64_t part_division_hash(const InputPart *part, const Layout *layout) {
    uint64_t hash = 2U * part->outline.is_by_levels + part->outline.is_backwards;
    for (unsigned halving = 0; halving < MAX_HALVINGS; halving++)
        hash = scramble(hash + 1, part->turns[halving]);
    for (uint32_t slot = 0; slot < layout->slots.count; slot++)
        if (part->outline.has_field[slot])
            hash = scramble(hash + 1, slot);
    return hash;
}

void part_free(InputPart *part) {
    if (!part)
        return;
    outline_free(&part->outline);
    free(part);
}
