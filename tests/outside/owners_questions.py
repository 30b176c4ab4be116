"""A process owner's questions about one log, by pandas alone: QUESTION FILE [ZONE]. Durations are seconds."""

import gzip
import json
import sys
import xml.etree.ElementTree as xml

import pandas as pd


def read_xes(path):
    values = lambda element: {child.get("key"): child.get("value") for child in element if child.get("key")}
    traces = xml.parse(gzip.open(path)).getroot().findall("{*}trace")
    rows = ({**values(e), "case": values(trace)["concept:name"]} for trace in traces for e in trace.findall("{*}event"))
    events = pd.DataFrame(rows).rename(columns={"concept:name": "activity", "org:resource": "person"})
    events["time"] = pd.to_datetime(events["time:timestamp"], utc=True, format="ISO8601")
    return events


def figures(groups, **more):
    """The columns of the page's table."""
    table = {"Cases": groups.count(), "Median": groups.median(), "Mean": groups.mean(), "Total": groups.sum()}
    return pd.DataFrame({**table, "90th percentile": groups.quantile(0.9), **more}).to_dict("index")


def working_seconds(start, end, zone, days, hours, holidays=()):
    """Day by day: the overlap of the span with each working day's hours, as moments in the zone."""
    total = 0
    for day in pd.date_range(start.tz_convert(zone).date(), end.tz_convert(zone).date()):
        if day.isoweekday() in days and str(day.date()) not in holidays:
            opens, closes = (pd.Timestamp(f"{day.date()} {hour}", tz=zone) for hour in hours)
            total += max(0, (min(end, closes) - max(start, opens)).total_seconds())
    return total


def purchasing(path):
    events = read_xes(path)
    done = events[events["lifecycle:transition"] == "complete"].reset_index()
    steps = (done[done.activity == name] for name in ["Release Supplier's Invoice", "Authorize Supplier's Invoice payment"])
    pairs = pd.merge(*steps, on=["case", "person"]).query("index_x < index_y")
    cases = events.groupby("case").agg(start=("time", "min"), end=("time", "max"))
    # The months that the file itself spells, in its own offsets.
    months = events.sort_values("time").groupby("case")["time:timestamp"].agg(["first", "last"]).map(lambda text: text[:7])
    duration = (cases.end - cases.start).dt.total_seconds()
    paid = duration.index.isin(events[events.activity == "Pay invoice"].case)
    flow = pd.DataFrame({"Arrivals": months["first"].value_counts(), "Completions": months["last"][paid].value_counts()})
    flow = flow.sort_index().fillna(0)
    return {
        "fourEyes": sorted(set(pairs.case)),
        "trend": figures(duration.groupby(months["first"])),
        "paidTrend": figures(duration[paid].groupby(months["first"]), **{"Still running": pd.Series(~paid, duration.index).groupby(months["first"]).sum()}),
        "flow": flow.assign(Open=(flow.Arrivals - flow.Completions).cumsum()).to_dict("index"),
    }


def calls(path, zone):
    events = pd.read_csv(path).rename(columns={"Service ID": "case"})
    for name in ["Start Date", "End Date"]:
        events[name] = pd.to_datetime(events[name], format="%d.%m.%y %H:%M").dt.tz_localize(zone)
    events["End Date"] = events[["Start Date", "End Date"]].max(axis=1)
    spans = events.groupby("case").agg(start=("Start Date", "min"), end=("End Date", "max"))

    def by(column, *calendar):
        worked = spans.apply(lambda case: working_seconds(case.start, case.end, zone, *calendar), axis=1)
        pairs = events[["case", column]].drop_duplicates()
        values = pairs.case.map(worked)
        return figures(values.groupby(pairs[column]), **{"Share over 8 h": (values > 8 * 3600).groupby(pairs[column]).mean()})

    office = [[1, 2, 3, 4, 5], ["09:00", "17:00"], ["2010-04-02", "2010-04-05"]]
    # Amsterdam's clocks went forward at two on Sunday, 28 March 2010, within these hours.
    nights = [[6, 7], ["00:30", "12:00"]]
    return {"Product": by("Product", *office), "Agent": by("Agent", *office), "nights": by("Product", *nights)}


def rework(path):
    events = read_xes(path)
    events["repeat"] = events.duplicated(["case", "activity"])
    events["lost"] = events.groupby("case").time.diff().dt.total_seconds().fillna(0) * events.repeat
    sums = events.groupby(["activity", "case"])[["repeat", "lost"]].sum()
    events["giver"] = events.groupby("case").person.shift()
    events["wait"] = events.groupby("case").time.diff().dt.total_seconds()
    handed = events[events.giver.notna() & (events.giver != events.person)]
    waits = handed.groupby([handed.giver + " → " + handed.person, "case"]).wait.sum()
    return {name: figures(values.groupby(level=0)) for name, values in [*sums.items(), ("handovers", waits)]}


def antibiotics(path):
    events = read_xes(path)
    first = lambda activity: events[events.activity == activity].groupby("case").time.first()
    wait = (first("IV Antibiotics") - first("ER Sepsis Triage")).dt.total_seconds().dropna()
    age = events.groupby("case").Age.first().astype(float)
    decades = age.map(lambda age: f"{age // 10 * 10:.0f} to under {age // 10 * 10 + 10:.0f}", na_action="ignore")
    stages = pd.cut(age, [0, 65, 80, 200], right=False, labels=["under 65", "65 to under 80", "80 or more"]).astype(object)
    return {name: figures(wait.groupby(groups.fillna("(none)"))) for name, groups in [("decades", decades), ("stages", stages)]}


answer = {"purchasing": purchasing, "calls": calls, "rework": rework, "antibiotics": antibiotics}[sys.argv[1]](*sys.argv[2:])
print(json.dumps(answer).replace("NaN", "null"))
