/* A pointer is an object and an offset, packed in 47 bits as a native one is, so that casts, tag
 * bits and container_of need no second model. Each object has a window of addresses, and starts
 * near its middle, at a multiple of 4096. Object 0 does not exist.
 *
 * There is no room to give millions of objects wide windows. So the first ones have them, and later
 * every 4096th; the others have narrow ones. A large object takes the next number with a wide one.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Address;

enum {
    MAX_OBJECTS = 1 << 24,
    MAX_OBJECT_SIZE = 1 << 28,
    MAX_NARROW_SIZE = 1 << 20,
    MAX_ALIGNMENT = 1 << 21,
    ADDRESS_BITS = 47,

    WIDE_BITS = 32,
    FIRST_WIDE_WINDOW = 1 << 13,
    WIDE_WINDOWS = 1 << 14,
    WIDE_START = 0x60000000,
    EARLY_OBJECTS = 12288,
    WIDE_PERIOD = MAX_OBJECTS / (WIDE_WINDOWS - EARLY_OBJECTS),
    NARROW_BITS = 21,
    NARROW_START = 1 << 19,
};

#define LOWEST_ADDRESS ((Address)FIRST_WIDE_WINDOW << WIDE_BITS)
#define LOWEST_NARROW_ADDRESS ((Address)(FIRST_WIDE_WINDOW + WIDE_WINDOWS) << WIDE_BITS)
#define HIGHEST_ADDRESS (((Address)1 << ADDRESS_BITS) - 1)

static inline bool has_wide_window(uint32_t object) {
    return object < EARLY_OBJECTS || object % WIDE_PERIOD == 0;
}

/* The low halves differ too, so that addresses cut to 32 bits still do. */
static inline uint32_t wide_start(uint32_t window) {
    return WIDE_START + (window << 12);
}

static inline Address object_address(uint32_t object) {
    if (!has_wide_window(object))
        return LOWEST_NARROW_ADDRESS + ((Address)object << NARROW_BITS) + NARROW_START;
    uint32_t window = object < EARLY_OBJECTS ? object : EARLY_OBJECTS + object / WIDE_PERIOD;
    return LOWEST_ADDRESS + ((Address)window << WIDE_BITS) + wide_start(window);
}

/* If it is below EARLY_OBJECTS, it is the object's number too. */
static inline uint32_t wide_window(Address address) {
    return (uint32_t)(address >> WIDE_BITS) - FIRST_WIDE_WINDOW;
}

/* The object's number, or MAX_OBJECTS if the bits are no address. */
static inline uint32_t address_object(Address address) {
    uint32_t window = wide_window(address);
    if (__builtin_expect(window < EARLY_OBJECTS, 1))
        return window;
    if (window < WIDE_WINDOWS) {
        uint32_t object = (window - EARLY_OBJECTS) * WIDE_PERIOD;
        return object < EARLY_OBJECTS ? MAX_OBJECTS : object;
    }
    uint64_t object = (address - LOWEST_NARROW_ADDRESS) >> NARROW_BITS;
    return object >= MAX_OBJECTS || has_wide_window((uint32_t)object) ? MAX_OBJECTS
                                                                      : (uint32_t)object;
}

static inline bool is_address(uint64_t bits) {
    return address_object(bits) < MAX_OBJECTS;
}

static inline int64_t address_offset(Address address) {
    return (int64_t)(address - object_address(address_object(address)));
}

/* Where an input's dangling pointers point: no object is ever there. */
static inline Address dangling_address(void) {
    return object_address(0);
}

/* Within the object's window, and past the end of any object that can have it. */
static inline Address address_past_object(uint32_t object) {
    return object_address(object) +
           (has_wide_window(object) ? 2 * MAX_OBJECT_SIZE : MAX_NARROW_SIZE + MAX_NARROW_SIZE / 4);
}
