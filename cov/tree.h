/* A build tree: where the gcno files are, and how its source files are named and found. */
#pragma once

#include "cov/plan.h"

typedef struct {
	char *root;
	char *source_root; /* the same as @root, unless the build is out of tree */
	char *release;	   /* of the kernel, or NULL for any other program */
} BuildTree;

/* @source_root may be NULL: a kernel's build tree links to its own. */
BuildTree *build_tree_open(const char *root, const char *source_root, GError **error);
void build_tree_free(BuildTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildTree, build_tree_free)

/*
 * Compiles the gcno files below @directories, or with NULL all in the tree, into a plan. It leaves
 * out the objects whose gcda files @exclude matches, as for path_matches_any(). That may be NULL.
 */
Plan *build_tree_plan(const BuildTree *tree, const char *const *directories,
		      const char *const *exclude, GError **error);

/* Reads the source file that a plan calls @path into @text. False if the tree lacks it. */
bool build_tree_source(const BuildTree *tree, const char *path, GByteArray *text);
