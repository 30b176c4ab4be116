"""Times what Rust4PM and PM4Py offer of the sweep's features, under the sweep's names. Reads a job as JSON."""

import json
import os
import re
import sys
import time

import pandas
import pm4py
import r4pm

job = json.load(sys.stdin)
is_table = job["log"].endswith(".csv")
if is_table:
    # Only the map is compared on the large table: the others would take minutes.
    frame = pandas.read_csv(job["log"], dtype={"case:concept:name": str})
    frame["time:timestamp"] = pandas.to_datetime(frame["time:timestamp"], utc=True, format="ISO8601")
else:
    frame = pm4py.read_xes(job["log"])
    log = r4pm.import_item("EventLog", job["log"])
first, then = frame["concept:name"].value_counts().index[:2]
out = os.path.join(job["folder"], "peer")


def align():
    variants = r4pm.bindings.log_to_activity_projection(log)
    costs = {"log_move_cost": 1, "model_move_cost": 1, "silent_move_cost": 0, "sync_move_cost": 0}
    r4pm.bindings.align_variants(r4pm.petri_net.import_pnml(job["net"]), variants, {"cost_fn": costs, "max_states": None})


features = {
    "read": ("Rust4PM", lambda: r4pm.df.import_xes(job["log"])),
    "check": ("Rust4PM", align),
    "inspect": ("PM4Py", lambda: pm4py.get_variants(frame)),
    "mine heuristics": ("PM4Py", lambda: pm4py.discover_petri_net_heuristics(frame)),
    "filter": ("PM4Py", lambda: pm4py.filter_eventually_follows_relation(frame, [(first, then)])),
    "map": ("PM4Py", lambda: pm4py.discover_performance_dfg(frame)),
    "times": ("PM4Py", lambda: pm4py.discover_performance_dfg(frame)),
    "export csv": ("pandas", lambda: frame.to_csv(f"{out}.csv")),
    "export xes": ("Rust4PM", lambda: r4pm.export_item(log, f"{out}.xes")),
}
times = {}
for feature, (name, work) in features.items():
    if re.search(job["feature"], feature) and (feature == "map" or not is_table):
        started = time.perf_counter()
        work()
        times[feature] = {"name": name, "seconds": time.perf_counter() - started}
print(json.dumps(times))
