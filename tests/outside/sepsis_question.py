"""Which patients wait over an hour for antibiotics after sepsis triage, by pandas alone. Durations are seconds."""

import gzip
import json
import sys
import xml.etree.ElementTree as xml

import pandas as pd


def values(element):
    return {child.get("key"): child.get("value") for child in element if child.get("key")}


traces = xml.parse(gzip.open(sys.argv[1])).getroot().findall("{*}trace")
events = pd.DataFrame(
    {**values(event), "case": values(trace)["concept:name"]} for trace in traces for event in trace.findall("{*}event")
).rename(columns={"concept:name": "activity"})
events["time"] = pd.to_datetime(events["time:timestamp"], utc=True, format="ISO8601")


def time_of(activity):
    return events[events.activity == activity].set_index("case", verify_integrity=True).time


wait = (time_of("IV Antibiotics") - time_of("ER Sepsis Triage")).dt.total_seconds().dropna()
late = wait[wait > 3600]


def figures(rows):
    cases = rows.groupby("case")
    share = lambda chosen: rows[chosen].case.nunique() / cases.ngroups
    return {
        "cases": cases.ngroups,
        "events": len(rows),
        "variants": cases.activity.agg(" → ".join).value_counts().to_dict(),
        "duration": (cases.time.max() - cases.time.min()).dt.total_seconds().median(),
        "features": {
            "Has Admission NC": share(rows.activity == "Admission NC"),
            "Has LacticAcid": share(rows.activity == "LacticAcid"),
            "Hypotensie is false": share(rows.Hypotensie == "false"),
            "Hypotensie is true": share(rows.Hypotensie == "true"),
        },
    }


is_late = events.case.isin(late.index)
answer = {
    "waits": late.to_dict(),
    "wait": {"median": late.median(), "mean": late.mean(), "p90": late.quantile(0.9)},
    "late": figures(events[is_late]),
    "rest": figures(events[~is_late]),
    "inTime": int(wait.between(0, 3600).sum()),
}
print(json.dumps(answer))
