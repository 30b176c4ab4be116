"""The times of an exported table in microseconds, as pandas parses them when told nothing. Argument: CSV."""

import json
import sys

import pandas

times = pandas.to_datetime(pandas.read_csv(sys.argv[1])["time:timestamp"])
print(json.dumps([time.value // 1000 for time in times]))
