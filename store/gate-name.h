/* For store/. */
#pragma once

/*
 * Tells apart the gates of one line, in the table `gate` called g: "case cmd is FS_IOC_GETFSMAP".
 * Unlike a gate's number, it stays the same in other runs and kernels.
 */
#define GATE_NAME                                                                                  \
	"(g.kind || coalesce(' ' || coalesce(g.operand, g.condition), '') || "                     \
	"coalesce(' is ' || g.needs, ''))"
