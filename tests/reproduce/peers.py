"""Mines with PM4Py at its defaults. Each line of the input is a job as JSON, and each line of the output its answer."""

import json
import os
import sys
import tempfile

# PM4Py and its solvers print as they go, so the answers get a channel of their own.
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

import pm4py  # noqa: E402
from pm4py.objects.log.obj import Event, EventLog, Trace  # noqa: E402

for line in sys.stdin:
    job = json.loads(line)
    log = EventLog(
        Trace(Event({"concept:name": name}) for name in variant["activities"])
        for variant in job["variants"]
        for _ in range(variant["count"])
    )
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "net.pnml")
        pm4py.write_pnml(*getattr(pm4py, f"discover_petri_net_{job['peer']}")(log), path)
        with open(path, encoding="utf-8") as pnml:
            print(json.dumps(pnml.read()), file=answers, flush=True)
