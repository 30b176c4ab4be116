"""PM4Py's counts of cases and events for each object type of object-centric logs. Arguments: the files."""

import json
import sys

import pm4py


def counts(path):
    log = pm4py.read_ocel2(path) if "ocel20" in path else pm4py.read_ocel(path)
    flat = {kind: pm4py.ocel_flattening(log, kind) for kind in pm4py.ocel_get_object_types(log)}
    return {kind: [rows["case:concept:name"].nunique(), len(rows)] for kind, rows in flat.items() if len(rows)}


print(json.dumps([counts(path) for path in sys.argv[1:]]))
