#include "classify/classify.h"

bool classify_if_stale(Store *store, Run *run, GError **error)
{
	return store_load_plan(store, run, error);
}
