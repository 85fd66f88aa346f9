/* What a recursive function takes and gives, apart from the subtree that it walks: its arguments,
 * the parts of its result, and each cell of memory outside the subtree that it has been seen to
 * use. Tabling finds the cells, and starts again whenever it finds one. */
#pragma once

#include "machine/program/program.h"

enum { MAX_PORTS = 32, NO_PORT = UINT8_MAX };

typedef enum {
    PORT_ARGUMENT,
    PORT_RESULT, /* The bytes at `offset` in the two result registers. */
    PORT_CELL,   /* The bytes at `offset` from the value of port `origin`, or from 0. */
    PORT_SET, /* An lh_set, placed like a cell. Its value is whether it holds the subtree's root. */
} PortKind;

typedef struct {
    PortKind kind;
    uint8_t origin, size;
    int64_t offset;
    bool is_read, is_written;
    bool is_no_counter; /* The function does more with its value than add to it. */
    bool is_widened;    /* Any positive result counts as any value, so that the table is finite. */
    bool is_unused;     /* The size of an lh_set, in a program that never asks for one. */
} Port;

typedef struct {
    const Function *function;
    bool is_known, is_skippable;
    bool returns_struct;
    uint8_t subject; /* The argument that is the subtree, or NO_PORT until a call shows it. */
    uint8_t count;
    uint32_t version; /* Goes up whenever a port is added or changed. */
    Port items[MAX_PORTS];
} Ports;

/* A cell that a call may only add to, so that one run serves for every starting value. */
static inline bool port_may_count(const Port *port) {
    return port->kind == PORT_CELL && port->is_read && port->is_written && port->size >= 4 &&
           !port->is_no_counter;
}

void ports_init(Ports *ports, const Program *program, const Function *function);
/* These make the function unskippable if it gets too many. */
void ports_add(Ports *ports, Port port);
/* Adds a cell for each scalar of the struct that the function returns through its first argument.
 */
void ports_add_result_cells(Ports *ports);
