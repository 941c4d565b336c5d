#ifndef KABE_CLOCK_H
#define KABE_CLOCK_H

#include <stdint.h>

/* Seconds from some start. It never runs backwards. */
double clock_now(void);
void clock_sleep_until(double when);
/* Different in each run. */
uint32_t clock_seed(void);

#endif
