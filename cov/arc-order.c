/*
 * The compiler puts no counter on the arcs of a spanning tree. A leaf of that tree has one unknown
 * arc, whose count follows from the others, since what enters a block leaves it. So peeling the
 * leaves gives an order in which one pass solves the graph.
 */
#include "cov/arc-order.h"

typedef struct {
	uint32_t n_unknown;
	uint32_t unknown_xor; /* of the unknown arcs' indexes: the last one, when one is left */
} Block;

static void toggle_unknown(Block *blocks, const NoteArc *arcs, uint32_t arc, int change)
{
	blocks[arcs[arc].src].n_unknown += change;
	blocks[arcs[arc].src].unknown_xor ^= arc;
	blocks[arcs[arc].dst].n_unknown += change;
	blocks[arcs[arc].dst].unknown_xor ^= arc;
}

static PlanArc plan_arc(const NoteArc *arc, bool solved_at_src)
{
	return (PlanArc){
		.src = arc->src, .dst = arc->dst, .fake = arc->fake, .solved_at_src = solved_at_src
	};
}

uint32_t arcs_order(const NoteFunction *function, const NoteArc *arcs, PlanArc *ordered,
		    uint32_t *position)
{
	g_autofree Block *blocks = g_new0(Block, function->n_blocks);
	uint32_t n = 0, n_measured;

	for (uint32_t i = 0; i < function->arcs.count; i++) {
		if (arcs[i].measured) {
			position[i] = n;
			ordered[n++] = plan_arc(&arcs[i], false);
		} else {
			toggle_unknown(blocks, arcs, i, 1);
		}
	}
	n_measured = n;
	/* Flow starts at the entry and ends at the exit, so neither can be a leaf. */
	for (uint32_t start = 1; start < function->n_blocks; start++) {
		uint32_t leaf = start;

		while (leaf != 0 && leaf != function->exit_block && blocks[leaf].n_unknown == 1) {
			uint32_t arc = blocks[leaf].unknown_xor;
			bool at_src = arcs[arc].src == leaf;

			position[arc] = n;
			ordered[n++] = plan_arc(&arcs[arc], at_src);
			toggle_unknown(blocks, arcs, arc, -1);
			leaf = at_src ? arcs[arc].dst : arcs[arc].src;
		}
	}
	return n == function->arcs.count ? n_measured : PLAN_NONE;
}
