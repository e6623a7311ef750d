/* Linked into a program that holds its mutants. The input starts with the number of the one that runs.
   See `header` in switch.rs. */
#include "common.h"

int counterspell_on;

/* This comes after the hosts and before the program's own start-up code, which may have an edit too. */
AT_START(102) static void counterspell_read_switch(void) {
    char digits[24];
    size_t index;
    /* A rewound run cannot ask the system for a heap, so it must have one by now. */
    void* volatile first_block = malloc(1);
    free(first_block);
    if (read(0, digits, sizeof digits) != sizeof digits) return;
    for (index = 0; index < sizeof digits; index++) counterspell_on = 2 * counterspell_on + (digits[index] == '\t');
}
