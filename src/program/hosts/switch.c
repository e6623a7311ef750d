/* Linked into a program that holds its mutants. The first eight bytes of the input say which of them runs. */
#include "common.h"

int counterspell_on;

/* This comes after the hosts and before the program's own start-up code, which may have an edit too. */
__attribute__((constructor(102))) static void counterspell_read_switch(void) {
    char number[9] = {0};
    /* A rewound run cannot ask the system for a heap, so it must have one by now. */
    void* volatile first_block = malloc(1);
    free(first_block);
    if (read(0, number, 8) == 8) counterspell_on = atoi(number);
}
