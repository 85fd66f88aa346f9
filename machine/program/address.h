/* A pointer is an object and an offset, packed in 64 bits so that casts, tag bits and container_of
 * need no second model: a fixed top byte, the object's number in 24 bits, and 32 bits that start
 * near the middle of their range. Object 0 does not exist. Addresses are 16-byte aligned and differ
 * in their low bits too, as malloc's do. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Address;

enum { ADDRESS_PREFIX = 0x5a, MAX_OBJECTS = 1 << 24, MAX_OBJECT_SIZE = 1 << 28 };

static inline Address object_address(uint32_t object) {
    return (Address)ADDRESS_PREFIX << 56 | (Address)object << 32 | (0x60000000U + object * 48U);
}

/* The object's number, or at least MAX_OBJECTS if the bits are no address. */
static inline uint32_t address_object(Address address) {
    return (uint32_t)(address >> 32) ^ (uint32_t)ADDRESS_PREFIX << 24;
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
