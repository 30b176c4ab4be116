"""Reads one XES log into r4pm's data frame and prints what that took. Loading the code is not counted."""

import json
import resource
import sys
import time

import r4pm

import_xes = r4pm.df.import_xes
started, used = time.perf_counter(), time.process_time()
frame, _ = import_xes(sys.argv[1])
seconds, cpu = time.perf_counter() - started, time.process_time() - used
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps({"events": len(frame), "seconds": seconds, "cpu": cpu, "megabytes": megabytes}))
