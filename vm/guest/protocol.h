/*
 * What the collector and the host say to each other, over a virtio serial port. A message is a
 * header and then its fields, each but the last ended by a NUL.
 *
 * The guest says HELLO, and the host answers with JOB. For each test the guest then sends BEGIN,
 * a GCDA for each object, END, and VERDICT. It ends with FINISH or ABORT.
 */
#pragma once

#include <stdint.h>

enum {
	MESSAGE_HELLO = 1,
	MESSAGE_JOB,	 /* a shell script that sets the job's variables */
	MESSAGE_BEGIN,	 /* the test's name */
	MESSAGE_GCDA,	 /* the file's path; its contents */
	MESSAGE_END,	 /* the seconds that the test took */
	MESSAGE_VERDICT, /* pass, fail or skip; the reason; the log */
	MESSAGE_FINISH,
	MESSAGE_ABORT, /* why the run cannot go on */
};

typedef struct {
	uint32_t type, size;
} MessageHeader;

#define MAX_MESSAGE (64 << 20)
