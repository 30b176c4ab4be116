"""Each activity's events and cases, and each pair that follows directly with its waits in seconds, by pandas alone."""

import gzip
import json
import sys
import xml.etree.ElementTree as xml

import pandas as pd


def values(element):
    return {child.get("key"): child.get("value") for child in element if child.get("key")}


traces = xml.parse(gzip.open(sys.argv[1])).getroot().findall("{*}trace")
rows = pd.DataFrame(
    {**values(event), "case": case} for case, trace in enumerate(traces) for event in trace.findall("{*}event")
).rename(columns={"concept:name": "activity"})
rows["end"] = pd.to_datetime(rows["time:timestamp"], utc=True, format="ISO8601")
rows["start"] = rows["end"]

if sys.argv[2:] == ["pair"]:
    # The nth start of an activity in a case goes with its nth complete.
    rows["nth"] = rows.groupby(["case", "activity", "lifecycle:transition"]).cumcount()
    starts, ends = (rows[rows["lifecycle:transition"] == stage] for stage in ("start", "complete"))
    keys = ["case", "activity", "nth"]
    rows = starts[[*keys, "start"]].merge(ends[[*keys, "end"]], on=keys, validate="1:1")

cases = rows.groupby("case")
rows["before"] = cases.activity.shift()
rows["wait"] = (rows["start"] - cases["end"].shift()).dt.total_seconds().clip(lower=0)
activities = rows.groupby("activity").agg(events=("case", "size"), cases=("case", "nunique"))
pairs = rows.groupby(["before", "activity"]).agg(
    count=("case", "size"), cases=("case", "nunique"), median=("wait", "median"), total=("wait", "sum")
)
answer = {
    "cases": len(traces),
    "activities": activities.to_dict("index"),
    "pairs": {" → ".join(pair): figures for pair, figures in pairs.to_dict("index").items()},
    "traces": cases.activity.agg(list).tolist(),
}
print(json.dumps(answer))
