"""Times the breakdown suite's queries in pandas, on a frame that is already read and sorted. Reads a job as JSON."""

import json
import sys
import time

import numpy as np
import pandas as pd

job = json.load(sys.stdin)
names = {"case:concept:name": "case", "concept:name": "activity", "org:resource": "person", "case:AMOUNT_REQ": "amount"}
log = pd.read_csv(job["log"], dtype={"case:concept:name": job["ids"]}).rename(columns=names)
log["time"] = pd.to_datetime(log["time:timestamp"].str[:23], format="ISO8601")
log = log[[*names.values(), "time"]]
MILLISECOND = np.timedelta64(1, "ms")


def clock(times):
    """Milliseconds since 1970, or with a calendar the working ones."""
    moments = times.to_numpy()
    if not is_working:
        return pd.Series((moments - np.datetime64(0, "ms")) / MILLISECOND, times.index)
    days, holidays = moments.astype("datetime64[D]"), job["calendar"]["holidays"]
    opens, closes = (pd.Timedelta(f"{hour}:00") / MILLISECOND for hour in job["calendar"]["hours"])
    today = ((moments - days) / MILLISECOND).clip(opens, closes) - opens
    before = np.busday_count(days.min(), days, holidays=holidays)
    return pd.Series(before * (closes - opens) + today * np.is_busday(days, holidays=holidays), times.index)


def elapsed(starts, ends):
    both = clock(pd.concat([starts, ends])).to_numpy()
    return pd.Series(both[len(starts) :] - both[: len(starts)], starts.index)


def spans():
    found = log.groupby("case").time.agg(["min", "max"])
    return found["min"], elapsed(found["min"], found["max"])


starts = lambda: log.groupby("case").time.min()
waits = lambda: clock(log.time).groupby(log.case).diff().fillna(0)
repeats = lambda: log.duplicated(["case", "activity"])
givers = lambda: log.groupby("case").person.shift().where(lambda giver: giver != log.person)


def by_events(amounts, *keys):
    return amounts.groupby([*keys, log.case]).sum().groupby(level=list(range(len(keys))))


def by_month():
    start, duration = spans()
    return duration.groupby(start.dt.to_period("M"))


def by_person():
    pairs = log[["case", "person"]].drop_duplicates()
    return pairs.case.map(spans()[1]).groupby(pairs.person)


def a_to_b():
    first = log[log.activity == job["between"]["first"]].groupby("case").time.first()
    later = log[log.activity == job["between"]["then"]]
    then = later[later.time > later.case.map(first)].groupby("case")[["time", "amount"]].first()
    ranges = pd.cut(then.amount, [0, 5e4, 1e5, 2e5, np.inf], right=False)
    return elapsed(first[then.index], then.time).groupby(ranges, observed=True)


QUERIES = {
    "duration by month": by_month,
    "duration by person": by_person,
    "duration by variant": lambda: spans()[1].groupby(log.groupby("case").activity.agg("|".join)),
    "A to B by amount": a_to_b,
    "waiting by activity": lambda: by_events(waits(), log.activity),
    "waiting by handover": lambda: by_events(waits(), givers(), log.person),
    "rework time by week": lambda: (waits() * repeats()).groupby(log.case).sum().groupby(starts().dt.to_period("W")),
    "rework by activity": lambda: by_events(repeats(), log.activity),
    "handovers by weekday": lambda: givers().groupby(log.case).count().groupby(starts().dt.weekday),
    "who does what": lambda: log.groupby(["person", "activity", "case"]).size().groupby(level=[0, 1]),
}

answers = []
for asked in job["results"]:
    is_working, started = asked["isWorking"], time.perf_counter()
    groups = QUERIES[asked["name"]]()
    figures = groups.agg(["count", "median", "mean", "sum"]).assign(p90=groups.quantile(0.9))
    answers.append({"seconds": time.perf_counter() - started, "medians": figures["median"].sum()})
print(json.dumps(answers))
