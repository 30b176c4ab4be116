"""Times PM4Py's Split Miner on a log, and has PM4Py align some traces with a net. Reads a job as JSON."""

import json
import sys
import time

import pm4py
from pm4py.objects.log.obj import Event, EventLog, Trace

job = json.load(sys.stdin)
log = pm4py.read_xes(job["log"])
started = time.perf_counter()
pm4py.discover_bpmn_split_miner(log)
seconds = time.perf_counter() - started

sample = EventLog(Trace(Event({"concept:name": name}) for name in trace) for trace in job["traces"])
fitness = pm4py.fitness_alignments(sample, *pm4py.read_pnml(job["model"]))["average_trace_fitness"]
print(json.dumps({"seconds": seconds, "fitness": fitness}))
