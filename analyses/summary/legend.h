#pragma once

#include "analyses/summary/notation.h"
#include "analyses/summary/summary.h"

/* Lists each symbol and abbreviation that has been printed, and those that their meanings use. */
void list_symbols(Summary *summary, Printer *printer);
