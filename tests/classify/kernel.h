/*
 * Just enough of the kernel's idiom for the programs here. In those, a comment `=> KIND CAUSE` says
 * that its line is never run, and what fscov must find: the kind of its gate, and its cause.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

#define unlikely(x) __builtin_expect(!!(x), 0)
#define __init __attribute__((section(".init.text")))
#define noinline __attribute__((noinline))

/* Something to do that the compiler cannot take away. */
extern volatile int sink;
#define work() (sink++)
