/* Residuals whose cases are the ways in which a sum may wrap. */
#pragma once

#include "solver/path/store.h"

/* Has the cases of the newest residual looked into, now and as its variables are narrowed. */
void watch_wraps(Store *store);

/* Of each residual in `touched`, posts the case that the others leave, if they leave just one.
 * Returns false on a conflict. */
bool post_forced_wraps(Store *store);
