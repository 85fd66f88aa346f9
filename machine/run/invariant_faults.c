/* What going wrong means while the invariants judge an input.
 *
 * A fault rejects the input, and so hides it from the check. That is right only where the native
 * invariant would not go on to accept it. So arithmetic wraps, and an index may leave its array as
 * long as the access stays within the input object. What follows a bad access to the invariant's
 * own memory, or the use of an unset value, cannot be told: the run is then given up. */
#include "machine/run/internal.h"

bool is_input(const Machine *machine, Address address) {
    const Layout *layout = machine->options.input->layout;
    if (layout_object_at(layout, address) != NO_OBJECT)
        return true;
    FOR_EACH (shape, layout->space->shapes)
        if (shape->global && address_object(shape->global->address) == address_object(address))
            return true;
    return false;
}

bool fault_is_final(const Machine *machine, FaultKind fault, Address object) {
    if (!machine_judges_input(machine))
        return true;
    if (fault == FAULT_OUT_OF_BOUNDS || fault == FAULT_USE_AFTER_FREE)
        return is_input(machine, object);
    return fault != FAULT_UNINITIALIZED;
}

bool raise_fault_at(Machine *machine, FaultKind fault, Address object, const char *message) {
    if (fault_is_final(machine, fault, object))
        return raise_fault(machine, fault, message);
    if (fault == FAULT_OUT_OF_BOUNDS)
        message = "the invariant overruns an array of its own, so it cannot judge some inputs; "
                  "enlarge the array, or test the index first";
    else if (fault == FAULT_USE_AFTER_FREE)
        message = "the invariant uses memory of its own after its end, so it cannot judge some "
                  "inputs";
    else
        message = "the invariant uses an uninitialized value, so it cannot judge some inputs";
    return raise_unsupported(machine, message, NULL);
}

/* The operand from which the code after an index check reaches the element. */
static bool find_array(const Function *function, const Instruction *check, Operand *array) {
    const Instruction *use = check + 1, *end = function->code + function->length;
    while (use < end && use->opcode >= DO_ZEXT && use->opcode <= DO_TRUNCATE)
        use++;
    if (use == end || (use->opcode != DO_INDEX && use->opcode != DO_LOAD &&
                       use->opcode != DO_STORE && use->opcode != OP_ADD))
        return false;
    *array = use->a;
    while (--use > check)
        if (use->result == *array)
            return false;
    return true;
}

bool check_index_of_invariant(Machine *machine, const Instruction *check, const char *message) {
    Value is_fine = machine_operand(machine, check->a), array = concrete(0);
    if (is_fine.kind == VALUE_CONCRETE && is_fine.bits)
        return true;
    if (is_fine.kind != VALUE_CONCRETE && machine->speculation == SPECULATION_LOOKAHEAD)
        return true;
    Operand operand;
    if (find_array(machine_frame(machine)->function, check, &operand))
        array = machine_operand(machine, operand);
    else
        return check_that(machine, is_fine, FAULT_OUT_OF_BOUNDS, message);
    if (!require_defined(machine, &array, 64))
        return false;
    Address base =
        array.kind == VALUE_TERM ? machine_base_address(machine, (Term)array.bits) : array.bits;
    /* The access itself is judged, also where it goes through null. */
    return (array.kind == VALUE_CONCRETE && !is_address(base)) || is_input(machine, base) ||
           check_at(machine, is_fine, FAULT_OUT_OF_BOUNDS, base, message);
}
