"""Times the peer named by the argument on one thread. Reads a job as JSON."""

import json
import os
import signal
import statistics
import sys
import time

os.environ["RAYON_NUM_THREADS"] = "1"
job = json.load(sys.stdin)


def measure(align):
    """The median of up to five runs, or of as many as begin within a second. A run past the limit ends the process."""
    times = []
    while len(times) < 5 and sum(times) < 1000:
        signal.setitimer(signal.ITIMER_REAL, job["limitSeconds"])
        started = time.perf_counter()
        result = align()
        times.append(1000 * (time.perf_counter() - started))
    signal.setitimer(signal.ITIMER_REAL, 0)
    return statistics.median(times), result


def rust4pm():
    import r4pm

    variants = r4pm.bindings.log_to_activity_projection(r4pm.import_item("EventLog", job["log"]))
    net = r4pm.petri_net.import_pnml(job["model"])
    # By default it gives up on a trace after a number of states.
    costs = {"log_move_cost": 1, "model_move_cost": 1, "silent_move_cost": 0, "sync_move_cost": 0}
    options = {"cost_fn": costs, "max_states": None}
    milliseconds, aligned = measure(lambda: r4pm.bindings.align_variants(net, variants, options))
    return {"milliseconds": milliseconds, "cost": sum(v["frequency"] * v["result"]["Ok"]["cost"] for v in aligned)}


def ebi():
    import ebi

    lines = ["finite language", len(job["variants"])]
    for trace in job["variants"]:
        lines += [len(trace), *trace]
    language = "".join(f"{line}\n" for line in lines)
    with open(job["model"], encoding="utf-8") as file:
        net = file.read()
    return {"milliseconds": measure(lambda: ebi.conformance_non_stochastic_set_alignments(language, net))[0]}


print(json.dumps({"r4pm": rust4pm, "ebi": ebi}[sys.argv[1]]()))
